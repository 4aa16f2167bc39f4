"""The ways in which a call into student code fails to return."""

import enum
import zlib
from functools import cache
from typing import NamedTuple

_SANDBOX_RULES = (
    ". While it is graded, a notebook has no network, starts no other process (which rules out"
    " multiprocessing) and keeps to its own folder."
)


class Frame(NamedTuple):
    """A place in the student's code, as the child reported it."""

    file: str
    line: int
    function: str


def file_name(source: str) -> str:
    """Name a cell by its text, so that one compiled copy serves wherever the cell stands."""
    return f"<cell {zlib.crc32(source.encode(errors='replace')):08x}>"


class Cause(enum.Enum):
    TIME = enum.auto()
    MEMORY = enum.auto()
    RESOURCES = enum.auto()
    CRASH = enum.auto()


class Stopped(BaseException):
    """The child is gone. Not an `Exception`, so that no check swallows it by accident."""

    def __init__(self, cause: Cause, message: str, frames: list[Frame]) -> None:
        super().__init__(message)
        self.cause = cause
        self.frames = frames


class Missing(BaseException):
    """The notebook does not define a name, or an object lacks an attribute."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.name = name


class Raised(Exception):
    """Student code raised an exception; the child lives on."""

    def __init__(self, kind: str, message: str, frames: list[Frame]) -> None:
        super().__init__(message)
        self.kind = kind
        self.frames = frames

    @property
    def is_refusal(self) -> bool:
        """Whether the sandbox is what stopped it."""
        return (
            self.kind in ("PermissionError", "gaierror", "URLError") or "'pacgrade" in self.args[0]
        )

    def __str__(self) -> str:
        text = f"{self.kind}: {self.args[0]}" if self.args[0] else self.kind
        return text + _SANDBOX_RULES * self.is_refusal


_CATCHABLE = {
    kind.__name__: kind
    for kind in (ValueError, TypeError, KeyError, IndexError, ZeroDivisionError, RuntimeError)
}


def raised(kind: str, message: str, frames: list[Frame]) -> Raised:
    """Common errors keep their type, so that `pytest.raises(ValueError)` works in a check."""
    return (_also(_CATCHABLE[kind]) if kind in _CATCHABLE else Raised)(kind, message, frames)


@cache
def _also(builtin: type[Exception]) -> type[Raised]:
    return type(builtin.__name__, (Raised, builtin), {})
