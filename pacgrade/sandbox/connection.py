"""Sends commands to a child and turns its replies into values or faults. Judge side."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import msgspec

from pacgrade.sandbox import replies, requests
from pacgrade.sandbox.child import CALLBACK, DONE, MISSING, RAISED
from pacgrade.sandbox.faults import Cause, Frame, Missing, Raised, Stopped, raised
from pacgrade.sandbox.launcher import Launcher
from pacgrade.sandbox.process import Process
from pacgrade.sandbox.transcripts import Ending, Exchange, Step

# The judge's cost of reading a reply counts against the child's time, at fixed rates.
_SECONDS_AN_ITEM, _SECONDS_A_BYTE = 2e-6, 2e-8
# In a lent function: a failed assertion, or a bug that no argument of the student's explains.
_ENDS_THE_CHECK = (AssertionError, NameError, ImportError)


class Unrepeatable(BaseException):
    """A check that claims to be pure asked for something else after the same replies."""


class Answer(NamedTuple):
    """The values of the commands that ran, and the fault of the next one if there is one."""

    values: list[Any]
    fault: Raised | Missing | None


class Connection:
    def __init__(
        self, launcher: Launcher, imports: Iterable[str], make_handle: replies.MakeHandle
    ) -> None:
        self.process = Process(launcher, imports)
        self._make_handle = make_handle
        self._lent: list[Callable[..., Any]] = []
        self._recalled = 0
        self.called_back: list[tuple[Callable[..., Any], Any]] = []
        """Each lent function that was called, and what it returned. Whoever reads it clears it."""
        self._encoder = requests.Encoder(self._lend)
        self.deferred: tuple[requests.Command, ...] = ()
        self.transcript: list[Exchange] | None = None
        """Where exchanges are noted. It turns to None if one could not be replayed."""
        self.heard: deque[tuple[bytes, bytes | Stopped]] = deque()
        """Exchanges that `follow` has made, for the check to meet as if they were new."""

    def defer(self, *command: Any) -> None:
        """Send a command that returns nothing with the next request, to save a round trip."""
        self.deferred += (command,)

    def follow(self, step: Step | Ending | None) -> Ending | None:
        """Send a transcript's requests for as long as the replies are in it too."""
        while type(step) is Step:
            try:
                reply = self.process.exchange(step.request)
            except Stopped as stop:
                self.heard.append((step.request, stop))
                break
            self.heard.append((step.request, reply))
            step = step.after.get(reply)
        return step if type(step) is Ending else None

    def recall_functions(self) -> None:
        self._recalled += len(self._lent)
        self._lent.clear()

    def ask_one(self, *command: Any) -> Any:
        """For a command that looks up no name."""
        values, fault = self.ask([command], 1)
        if isinstance(fault, Missing):
            self.process.stop_garbled()
        if fault:
            raise fault
        return values[0]

    def ask(self, commands: list[requests.Command], count: int) -> Answer:
        """`count` is how many values the commands give."""
        deferred, self.deferred = self.deferred, ()
        request = self._encoder.encode([*deferred, *commands])
        failed_check: Exception | None = None
        while True:
            values, details, status = self._exchange(request)
            if status != CALLBACK:
                break
            self.transcript = None
            try:
                outcome = self._call_back(*self.typed(details, tuple[int, Any, dict[str, Any]]))
            except _ENDS_THE_CHECK as error:
                # The child must unwind its call before the check can end.
                failed_check, outcome = failed_check or error, (None, "the check has failed")
            request = self._encoder.encode([("resume", *outcome)])
        if failed_check:
            raise failed_check
        values = values[len(deferred) :]
        if status == DONE and len(values) == count:
            return Answer(values, None)
        if status == MISSING and len(values) < count:
            return Answer(values, Missing(""))
        if status == RAISED and len(values) < count:
            kind, message, frames = self.typed(details, tuple[str, str, list[Frame]])
            if kind == "MemoryError":
                self.process.stop_out_of_memory(frames[-50:])
            return Answer(values, raised(kind[:100], message[:1200], frames[-50:]))
        self.process.stop_garbled()

    def typed(self, value: Any, shape: Any) -> Any:
        """Hold a part of a reply to the shape that an honest child gives it."""
        try:
            return msgspec.convert(value, shape)
        except msgspec.ValidationError:
            self.process.stop_garbled()

    def _exchange(self, request: bytes) -> tuple[list[Any], Any, int]:
        message = self._repeat(request) if self.heard else self.process.exchange(request)
        try:
            values, items = replies.decode(message, self._make_handle)
        except replies.MalformedReply:
            self.process.stop_garbled()
        charge = items * _SECONDS_AN_ITEM + len(message) * _SECONDS_A_BYTE
        if not self.process.charge(charge):
            self.process.stop(Cause.RESOURCES, "It sent back more data than the grader accepts.")
        if self.transcript is not None:
            self.transcript.append(Exchange(request, message, charge))
        if len(values) < 2 or type(values[-1]) is not int:
            self.process.stop_garbled()
        return values[:-2], values[-2], values[-1]

    def _repeat(self, request: bytes) -> bytes:
        sent, reply = self.heard.popleft()
        if sent != request:
            raise Unrepeatable
        if isinstance(reply, Stopped):
            raise reply
        return reply

    def _lend(self, function: Callable[..., Any]) -> int:
        self.transcript = None  # The child may call it in a later case.
        self._lent.append(function)
        return self._recalled + len(self._lent) - 1

    def _call_back(self, number: int, args: Any, kwargs: dict[str, Any]) -> tuple[Any, str | None]:
        if not 0 <= number - self._recalled < len(self._lent):
            return None, "this function belonged to an earlier check"
        function = self._lent[number - self._recalled]
        try:
            value = function(*args, **kwargs)
        except _ENDS_THE_CHECK:
            raise
        except Exception as error:
            # Only the type: the message could quote the check.
            return None, f"the function given to you cannot take that ({type(error).__name__})"
        self.called_back.append((function, value))
        return value, None
