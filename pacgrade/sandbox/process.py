"""One child as the judge sees it: messages in and out, under a watch on what it uses."""

import contextlib
import os
import re
import select
import signal
import time
from collections.abc import Iterable, Set
from typing import NoReturn

import psutil

from pacgrade.sandbox.child import HEADER_BYTES, framed
from pacgrade.sandbox.faults import Cause, Frame, Stopped
from pacgrade.sandbox.launcher import Launcher
from pacgrade.sandbox.limits import MB
from pacgrade.sandbox.replies import MAX_BYTES
from pacgrade.sandbox.scratch import is_overfull

_TICK_MS = 50
# Catches a child that naps between ticks; far more than a busy machine needs.
_WALL_CLOCK_FACTOR, _WALL_CLOCK_FLOOR = 30, 30.0
_INTERRUPT_GRACE_SECONDS = 0.2
_STACK_LINE = re.compile(r'File "(<cell \w+>)", line (\d{1,9}) in (.{1,100})')


class Process:
    def __init__(self, launcher: Launcher, imports: Iterable[str]) -> None:
        self._launcher = launcher
        self._limits = launcher.limits
        incoming, self._requests = os.pipe()
        self._replies, outgoing = os.pipe()
        self._stacks, stacks = os.pipe()
        try:
            self._pid = launcher.start_child([incoming, outgoing, stacks], imports)
        finally:
            for pipe in (incoming, outgoing, stacks):
                os.close(pipe)
        self.is_alive = True
        self._usage = psutil.Process(self._pid)
        self._baseline_bytes = psutil.Process(launcher.server_pid).memory_info().rss
        os.set_blocking(self._requests, False)
        self._can_write = _poller(self._requests, select.POLLOUT)
        self._can_read = _poller(self._replies, select.POLLIN)
        self._has_stack = _poller(self._stacks, select.POLLIN)
        self._cpu_seconds = 0.0
        self.allow(self._limits.statement_seconds)

    def allow(self, seconds: float, suspects: Set[str] = frozenset(), gently: bool = False) -> None:
        """Start a new allowance of time.

        It shrinks to the retry limit if the child is then found in one of the `suspects`
        functions. Run out `gently`, it first interrupts the child as Jupyter's stop button does.
        """
        self._allowed = seconds
        self._suspects = suspects
        self._gently = gently
        self.interrupted_at: list[Frame] | None = None
        # Reading the clock waits for the first tick, which most allowances never reach.
        self._cpu_at_start: float | None = None
        self._surcharge = 0.0
        self._started = time.monotonic()
        self._next_tick = self._started + _TICK_MS / 1000

    def shorten(self) -> None:
        self._allowed = min(self._allowed, self._limits.retry_seconds)
        self._suspects = frozenset()

    @property
    def spent_seconds(self) -> float:
        """To within a tick."""
        if self._cpu_at_start is None:
            return self._surcharge
        return self._cpu_seconds - self._cpu_at_start + self._surcharge

    def charge(self, seconds: float) -> bool:
        """Count work of the judge's against the allowance. Return whether it still holds."""
        self._surcharge += seconds
        return self._surcharge <= self._allowed

    def grown_bytes(self) -> int:
        return self._usage.memory_info().rss - self._baseline_bytes

    def exchange(self, request: bytes) -> bytes:
        self._send(framed(request))
        reply = self._read()
        if int.from_bytes(reply[:HEADER_BYTES]) == len(reply) - HEADER_BYTES:
            return reply[HEADER_BYTES:]
        while len(reply) < HEADER_BYTES:
            reply += self._read()
        size = int.from_bytes(reply[:HEADER_BYTES])
        missing = HEADER_BYTES + size - len(reply)
        parts = [reply[HEADER_BYTES:]]
        while missing > 0 and size <= MAX_BYTES:
            parts.append(self._read())
            missing -= len(parts[-1])
        if missing:
            self.stop_garbled()
        return b"".join(parts)

    def stop_garbled(self) -> NoReturn:
        self.stop(Cause.CRASH, "It garbled its connection to the grader.", [])

    def stop(self, cause: Cause, message: str, frames: list[Frame] | None = None) -> NoReturn:
        frames = self._look_at_stack() if frames is None else frames
        self.close()
        raise Stopped(cause, message, frames)

    def close(self) -> int:
        if not self.is_alive:
            return 0
        self.is_alive = False
        try:
            return self._launcher.end_child()
        finally:
            for pipe in (self._requests, self._replies, self._stacks):
                os.close(pipe)

    def _send(self, rest: bytes | memoryview) -> None:
        while True:
            try:
                if (sent := os.write(self._requests, rest)) == len(rest):
                    return
                rest = memoryview(rest)[sent:]
            except BlockingIOError:
                pass
            except BrokenPipeError:
                self._report_exit()
            self._wait(self._can_write)

    def _read(self) -> bytes:
        self._wait(self._can_read)
        return os.read(self._replies, 2**16) or self._report_exit()

    def _wait(self, poller: "select.poll") -> None:
        while True:
            ready = poller.poll(_TICK_MS)
            if not ready or time.monotonic() > self._next_tick:
                # A child that has just exited is reported by the read that follows.
                with contextlib.suppress(psutil.NoSuchProcess):
                    self._watch(was_silent=not ready)
            if ready:
                return

    def _watch(self, was_silent: bool) -> None:
        now = time.monotonic()
        self._next_tick = now + _TICK_MS / 1000
        with self._usage.oneshot():
            times, status = self._usage.cpu_times(), self._usage.status()
            threads, grown = self._usage.num_threads(), self.grown_bytes()
        before, self._cpu_seconds = self._cpu_seconds, times.user + times.system
        if self._cpu_at_start is None:
            self._cpu_at_start = self._cpu_seconds
        elif was_silent and self._cpu_seconds == before and status == psutil.STATUS_SLEEPING:
            # Asleep by choice counts. Waiting for a busy machine does not.
            self._surcharge += _TICK_MS / 1000

        limits = self._limits
        if grown > limits.memory_mb * MB:
            self.stop_out_of_memory()
        if threads > limits.threads:
            self.stop(Cause.RESOURCES, f"It started more than {limits.threads} threads.")
        if is_overfull(self._launcher.scratch, limits.disk_mb * MB):
            self.stop(Cause.RESOURCES, f"It wrote too many files, or over {limits.disk_mb} MB.")
        if self._suspects and self.spent_seconds > limits.retry_seconds:
            if any(frame.function in self._suspects for frame in self._look_at_stack()):
                self.shorten()
            self._suspects = frozenset()
        wall_limit = max(_WALL_CLOCK_FLOOR, _WALL_CLOCK_FACTOR * self._allowed)
        if self.spent_seconds > self._allowed or now - self._started > wall_limit:
            self._run_out()

    def stop_out_of_memory(self, frames: list[Frame] | None = None) -> NoReturn:
        self.stop(
            Cause.MEMORY, f"It needed more than {self._limits.memory_mb} MB of memory.", frames
        )

    def _run_out(self) -> None:
        if self._gently and self.interrupted_at is None:
            self.interrupted_at = self._look_at_stack()
            os.kill(self._pid, signal.SIGINT)
            self._surcharge -= _INTERRUPT_GRACE_SECONDS
        else:
            self.stop(Cause.TIME, self.describe_timeout(), self.interrupted_at)

    def describe_timeout(self) -> str:
        return f"It was still running after {self._allowed:g} s, and was stopped."

    def _report_exit(self) -> NoReturn:
        frames = self._read_stack(wait_ms=0)
        code = self.close()
        how = f"exit code {code}" if code >= 0 else (signal.strsignal(-code) or "a signal").lower()
        raise Stopped(Cause.CRASH, f"Python itself stopped ({how}).", frames)

    def _look_at_stack(self) -> list[Frame]:
        # The server reaps only when asked, so the pid cannot have passed to another process.
        os.kill(self._pid, signal.SIGUSR1)
        return self._read_stack(wait_ms=500)

    def _read_stack(self, wait_ms: int) -> list[Frame]:
        dump = b""
        deadline = time.monotonic() + 1
        while len(dump) < 2**16 and time.monotonic() < deadline and self._has_stack.poll(wait_ms):
            if not (part := os.read(self._stacks, 2**16)):
                break
            dump += part
            wait_ms = min(wait_ms, 15)
        found = _STACK_LINE.findall(dump.decode(errors="replace"))
        return [Frame(file, int(line), function) for file, line, function in reversed(found)]


def _poller(pipe: int, event: int) -> "select.poll":
    poller = select.poll()
    poller.register(pipe, event)
    return poller
