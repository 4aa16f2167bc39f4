"""What the judge tells a child: pickled commands. Only this direction is trusted."""

import io
import pickle
import types
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

Command = tuple[Any, ...]
"""The name of a method of the child, then its arguments."""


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
        self._buffer.seek(0)
        self._buffer.truncate()
        for command in commands:
            # A pickle each: a call that changes its argument must not change the next call's.
            self.clear_memo()
            self.dump(command)
        return self._buffer.getvalue()

    def reducer_override(self, value: Any) -> Any:
        kind = type(value)
        if kind is np.ndarray and value.dtype.kind in "biufc" and value.dtype.isnative:
            # A third of the cost of NumPy's own pickling, on both sides.
            return np.ndarray, (value.shape, value.dtype.char, bytearray(value.tobytes()))
        if kind is types.MethodType or (kind is types.FunctionType and _stays_here(value)):
            return stand_in, (("borrow", self._lend(value)),)
        return NotImplemented


def _stays_here(function: types.FunctionType) -> bool:
    """Libraries pickle their objects through functions that the child can import as well."""
    library = (function.__module__ or "").partition(".")[0]
    return function is not stand_in and library not in ("numpy", "pandas", "scipy", "copyreg")


class _Unpickler(pickle.Unpickler):
    run: Callable[[Command], Any]

    def find_class(self, module: str, name: str) -> Any:
        if name == "ndarray" and module == "numpy":
            return np.ndarray
        return self.run if module == __name__ else super().find_class(module, name)


def decode(message: bytes, run: Callable[[Command], Any]) -> Iterator[Command]:
    stream = io.BytesIO(message)
    while stream.tell() < len(message):
        unpickler = _Unpickler(stream)
        unpickler.run = run
        yield unpickler.load()
