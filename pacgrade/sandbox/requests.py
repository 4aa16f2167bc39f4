"""What the judge tells a child: pickled commands. Only this direction is trusted."""

import functools
import io
import pickle
import sys
import types
from collections.abc import Callable, Iterable
from pickle import loads
from typing import Any

import msgspec
import numpy as np

Command = tuple[Any, ...]
"""The name of a method of the child, then its arguments."""

_UNCHANGEABLE = {type(None), bool, int, float, str}
_STAND_IN_SIGN = __name__.encode()
_join = msgspec.msgpack.Encoder().encode
split = msgspec.msgpack.Decoder(list[bytes]).decode
"""A request's commands, each still to be decoded."""


def stand_in(command: Command) -> Any:
    """Marks, in a pickle, a value that the child gets by running the command."""
    raise NotImplementedError("only a child resolves this")


class Encoder(pickle.Pickler):
    """`lend` registers a function that stays in the judge, and returns its number."""

    def __init__(self, lend: Callable[[Callable[..., Any]], int]) -> None:
        self._buffer = io.BytesIO()
        self._lend = lend
        super().__init__(self._buffer, protocol=5)

    def encode(self, commands: Iterable[Command]) -> bytes:
        # A pickle each: a call that changes its argument must not change the next call's.
        return _join([self._pickled(command) for command in commands])

    def _pickled(self, command: Command) -> bytes:
        self._buffer.seek(0)
        self._buffer.truncate()
        self.memo = {}  # clear_memo() would sweep a table as large as the largest yet.
        self.dump(command)
        return self._buffer.getvalue()

    def reducer_override(self, value: Any) -> Any:
        kind = type(value)
        if kind is np.ndarray and value.dtype.kind in "biufc" and value.dtype.isnative:
            # A third of the cost of NumPy's own pickling, on both sides.
            return np.ndarray, (value.shape, value.dtype.char, bytearray(value.tobytes()))
        if value is stand_in or value is np.ndarray:
            return NotImplemented
        if isinstance(value, type) and not _is_library(value.__module__):
            raise TypeError(f"student code cannot be sent a {value.__name__}; send plain data")
        if (
            kind is types.FunctionType
            and _is_library(value.__module__)
            and "<" not in value.__qualname__
        ):
            return NotImplemented  # Libraries pickle their objects through such functions.
        if kind in (types.FunctionType, types.MethodType, functools.partial):
            return stand_in, (("borrow", self._lend(value)),)
        return NotImplemented


def unshared(rows: list[tuple[Any, ...]]) -> list[list[tuple[Any, ...]]]:
    """The arguments of a batch of calls, in one pickle if no two can share a changeable value."""
    values = [value for row in rows for value in row if type(value) not in _UNCHANGEABLE]
    are_flat = all(type(value) is np.ndarray and not value.dtype.hasobject for value in values)
    return [rows] if are_flat and len(set(map(id, values))) == len(values) else [[r] for r in rows]


@functools.cache
def _is_library(module: str | None) -> bool:
    """Whether the child can import it too."""
    package = (module or "").partition(".")[0]
    file = getattr(sys.modules.get(package), "__file__", None) or ""
    return package in sys.stdlib_module_names or (package != "pacgrade" and "-packages" in file)


class _Unpickler(pickle.Unpickler):
    __slots__ = ("run",)
    run: Callable[[Command], Any]

    def find_class(self, module: str, name: str) -> Any:
        return self.run if module == __name__ else super().find_class(module, name)


def decode(pickled: bytes, run: Callable[[Command], Any]) -> Any:
    if _STAND_IN_SIGN not in pickled:
        return loads(pickled)
    unpickler = _Unpickler(io.BytesIO(pickled))
    unpickler.run = run
    return unpickler.load()
