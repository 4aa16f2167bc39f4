"""Runs a notebook's top-level statements in a child, whatever they do. Judge side."""

import enum
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from pacgrade.sandbox.connection import Connection
from pacgrade.sandbox.faults import Frame, Raised, Stopped, file_name
from pacgrade.sandbox.launcher import Launcher
from pacgrade.sandbox.limits import MB
from pacgrade.sandbox.magics import TRANSFORMER_MODULE
from pacgrade.sandbox.replies import MakeHandle

# Slow to import and common in homework: the first submission to want one has the server load it.
_COMMON_IMPORTS = {
    TRANSFORMER_MODULE: re.compile(r"\n[ \t]*(?:[%!]|from IPython|import IPython)"),
    "scipy.stats": re.compile(r"scipy"),
    "pandas": re.compile(r"pandas"),
}
_IMPORT_TIME_FACTOR = 5
_GIVE_UP_FACTOR = 3
_MOST_RESTARTS = 30
_COMPILING = -1
_OUTLINE = list[tuple[int, bool]]


class Mishap(enum.Enum):
    SYNTAX = enum.auto()
    ERROR = enum.auto()
    REFUSAL = enum.auto()
    STOPPED = enum.auto()
    SHELL = enum.auto()


class Incident(NamedTuple):
    """Something that went wrong at top level, which by itself costs nothing."""

    mishap: Mishap
    cell: int
    """An index into the sources."""
    line: int
    message: str
    frames: list[Frame]


class _StartOver(Exception):
    pass


class Loader:
    def __init__(self, launcher: Launcher, sources: Sequence[str], seed: int) -> None:
        self._launcher = launcher
        self._limits = launcher.limits
        self._sources = sources
        self._seed = seed
        text = "\n".join(["", *sources])
        self._imports = [name for name, sign in _COMMON_IMPORTS.items() if sign.search(text)]
        self._incidents: dict[tuple[int, int], Incident] = {}
        # Each by cell and statement.
        self._finished: set[tuple[int, int]] = set()
        self._never_again: set[tuple[int, int]] = set()
        self._slow_functions: set[str] = set()
        self._spent_seconds = 0.0
        self._restarts = 0
        self.slowest_seconds = 0.0

    @property
    def incidents(self) -> list[Incident]:
        return [self._incidents[step] for step in sorted(self._incidents)]

    def load(self, make_handle: MakeHandle) -> Connection:
        """Return a new child that has run every statement that can be run."""
        while True:
            child = Connection(self._launcher, self._imports, make_handle)
            child.defer("seed", self._seed)
            try:
                for cell in range(len(self._sources)):
                    self._run_cell(child, cell)
            except _StartOver:
                child.process.close()
                self._restarts += 1
            except BaseException:
                child.process.close()
                raise
            else:
                return child

    def _run_cell(self, child: Connection, cell: int) -> None:
        outline = self._step(child, (cell, _COMPILING), 1, "compile", self._sources[cell])
        for index, (line, is_import) in enumerate(outline or []):
            step = (cell, index)
            if self._step(child, step, line, "execute", index, is_import=is_import):
                self._note(Mishap.SHELL, step, line, "A shell command was skipped.", [])

    def _step(
        self,
        child: Connection,
        step: tuple[int, int],
        line: int,
        *command: object,
        is_import: bool = False,
    ) -> Any:
        if step in self._never_again or (step not in self._finished and self._give_up(step, line)):
            return None
        process, is_compiling = child.process, step[1] == _COMPILING
        process.allow(self._allowance(step, is_import), self._slow_functions, gently=True)
        value = None
        try:
            value = child.typed(child.ask_one(*command), _OUTLINE if is_compiling else bool)
        except Raised as error:
            mishap = Mishap.REFUSAL if error.is_refusal else Mishap.ERROR
            self._note(
                Mishap.SYNTAX if is_compiling else mishap, step, line, str(error), error.frames
            )
        except Stopped as stop:
            self._abandon(step, line, str(stop), stop.frames)
            raise _StartOver from None
        finally:
            if step not in self._finished:
                self._spent_seconds += process.spent_seconds
            if not is_import:
                self.slowest_seconds = max(self.slowest_seconds, process.spent_seconds)
        if process.interrupted_at is not None:
            self._abandon(step, line, process.describe_timeout(), process.interrupted_at)
            # What it left behind must not starve the answers.
            if process.grown_bytes() > self._limits.memory_mb * MB // 4:
                raise _StartOver
        self._finished.add(step)
        return value

    def _allowance(self, step: tuple[int, int], is_import: bool) -> float:
        limits = self._limits
        if is_import or step[1] == _COMPILING:
            return _IMPORT_TIME_FACTOR * limits.statement_seconds
        if step in self._finished:
            return 2 * limits.statement_seconds
        if self._spent_seconds > limits.notebook_seconds:
            return limits.retry_seconds
        return limits.statement_seconds

    def _give_up(self, step: tuple[int, int], line: int) -> bool:
        is_hopeless = (
            self._spent_seconds > _GIVE_UP_FACTOR * self._limits.notebook_seconds
            or self._restarts > _MOST_RESTARTS
        )
        if is_hopeless:
            message = "It was not run: too many statements above it had to be stopped."
            self._note(Mishap.STOPPED, step, line, message, [])
        return is_hopeless

    def _abandon(self, step: tuple[int, int], line: int, message: str, frames: list[Frame]) -> None:
        self._never_again.add(step)
        self._slow_functions |= {f.function for f in frames if f.function.isidentifier()}
        self._note(Mishap.STOPPED, step, line, message, frames)

    def _note(
        self, mishap: Mishap, step: tuple[int, int], line: int, message: str, frames: list[Frame]
    ) -> None:
        frames = frames or [Frame(file_name(self._sources[step[0]]), line, "<module>")]
        self._incidents[step] = Incident(mishap, step[0], line, message, frames)
