"""What a child may tell the judge: plain data, bounded in bytes, items and depth.

A value travels as one flat msgpack array of tokens. A scalar is itself; a container is an
extension token that gives its length, followed by its items. Being flat, the whole message can be
counted before anything is built.
"""

import math
import numbers
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec.msgpack import Ext

from pacgrade.sandbox import frames

MAX_BYTES = 16 * 2**20
MAX_ITEMS = 500_000
MAX_DEPTH = 32
MAX_ARRAY_ELEMENTS = 2_000_000
MAX_INTEGER_BYTES = 2**14
# Keys that share a hash make a set quadratic to build.
MAX_EQUAL_HASHES = 32

LIST, TUPLE, SET, DICT, FRACTION, COMPLEX, OBJECT, INTEGER, BYTES, ARRAY, TABLE = range(11)

Token = None | bool | int | float | str | Ext
MakeHandle = Callable[[int, str, Any], object]

_FLOATS, _INTEGERS = {float, np.float64}, {int, np.int64}
_DTYPES = frozenset(np.dtype(code).str for code in "?bBhHiIlLqQefdFD")
_SIZE = Annotated[int, msgspec.Meta(ge=0, le=MAX_ARRAY_ELEMENTS)]
_SHAPE = Annotated[list[_SIZE], msgspec.Meta(min_length=1, max_length=8)]
_pack = msgspec.msgpack.Encoder().encode
_unpack = msgspec.msgpack.Decoder(Annotated[list[Token], msgspec.Meta(max_length=MAX_ITEMS)]).decode
_unpack_array = msgspec.msgpack.Decoder(tuple[str, _SHAPE, bytes]).decode


class ReplyTooLarge(Exception):
    """Raised in the child, for a value past the bounds."""

    def __init__(self) -> None:
        super().__init__(
            f"the value is larger than the grader accepts ({MAX_BYTES // 2**20} MB, "
            f"{MAX_ITEMS:,} items, {MAX_DEPTH} levels of nesting, 39,000 digits in a number)"
        )


class MalformedReply(Exception):
    """Raised in the judge, for bytes that no honest child sends."""


class Writer:
    """Builds one message, in the child. `keep` stores an object there and returns its number."""

    def __init__(self, keep: Callable[[object], int]) -> None:
        self.tokens: list[Token] = []
        self._keep = keep

    def finish(self) -> bytes:
        message = _pack(self.tokens)
        if len(message) > MAX_BYTES or len(self.tokens) > MAX_ITEMS:
            raise ReplyTooLarge
        return message

    def write(self, value: Any, depth: int = 0) -> None:
        kind = type(value)
        if value is None or kind is float or kind is bool:
            self.tokens.append(value)
        elif kind is int:
            self.tokens.append(value if -(2**63) <= value < 2**63 else _big_integer(value))
        elif kind is list or kind is set:
            self._plain_container(LIST if kind is list else SET, value, depth)
        elif kind is tuple:
            self._container(TUPLE, value, depth)
        elif isinstance(value, float):
            self.tokens.append(float.__float__(value))
        elif isinstance(value, np.bool_ | np.integer):
            self.write(value.item())
        elif isinstance(value, np.ndarray):
            self._array(np.asarray(value), depth)
        elif isinstance(value, str):
            self.tokens.append(str.encode(value, errors="replace").decode())
        elif isinstance(value, bytes | bytearray):
            self.tokens.append(Ext(BYTES, bytes(value)))
        elif isinstance(value, numbers.Complex | Decimal):
            self._number(value, depth)
        elif frames.is_table(value):
            self._container(TABLE, frames.take_apart(value), depth)
        elif kind.__module__ == "__main__" or not isinstance(value, Iterable):
            self._object(value, depth)
        else:
            self._collection(value, depth)

    def _number(self, value: Any, depth: int) -> None:
        if isinstance(value, numbers.Integral):
            self.write(int(value))
        # Exact arithmetic can run to any length, and no check needs more than a float of it.
        elif isinstance(value, numbers.Rational) and _is_short(value):
            self._container(FRACTION, (int(value.numerator), int(value.denominator)), depth)
        elif isinstance(value, numbers.Real | Decimal):
            self.tokens.append(float(value))
        else:
            self._container(COMPLEX, (float(value.real), float(value.imag)), depth)

    def _array(self, array: np.ndarray, depth: int) -> None:
        if array.size > MAX_ARRAY_ELEMENTS:
            raise ReplyTooLarge
        if array.ndim == 0 or array.dtype.str not in _DTYPES:
            self.write(array.tolist(), depth)
        else:
            self.tokens.append(Ext(ARRAY, _pack((array.dtype.str, array.shape, array.tobytes()))))

    def _collection(self, value: Any, depth: int) -> None:
        if isinstance(value, Mapping):
            self._container(DICT, (part for pair in value.items() for part in pair), depth)
        elif isinstance(value, set | frozenset):
            self._container(SET, value, depth)
        else:
            # A view of keys is a Set whose order may matter, so it travels as a list.
            self._container(TUPLE if isinstance(value, tuple) else LIST, value, depth)

    def _object(self, value: object, depth: int) -> None:
        """Send a handle, and with it the contents where the object is also a collection.

        A class of the student's may be a learner that inherits from `set`, or a set with a
        method of its own. Only the check knows which it wants.
        """
        self.tokens += (Ext(OBJECT, b"\x03"), self._keep(value))
        self.write(type(value).__name__[:100])
        mark = len(self.tokens)
        try:
            if isinstance(value, Iterable) or hasattr(value, "__getitem__"):
                return self._collection(value, depth + 1)
        except Exception:
            del self.tokens[mark:]
        self.tokens.append(None)

    def _plain_container(self, tag: int, items: list[Any] | set[Any], depth: int) -> None:
        """Long runs of plain numbers are most of what is sent, and go without a call for each."""
        kinds = set(map(type, items)) if depth < MAX_DEPTH and len(items) < MAX_ITEMS else {None}
        if len(self.tokens) > MAX_ITEMS:
            raise ReplyTooLarge
        if kinds <= _FLOATS:
            self.tokens += (Ext(tag, len(items).to_bytes(3)), *map(float, items))
        elif kinds <= _INTEGERS and min(items) >= -(2**63) and max(items) < 2**63:
            self.tokens += (Ext(tag, len(items).to_bytes(3)), *map(int, items))
        else:
            self._container(tag, items, depth)

    def _container(self, tag: int, items: Iterable[Any], depth: int) -> None:
        tokens, count = self.tokens, 0
        head = len(tokens)
        tokens.append(None)
        # Each item is read whole before the next is asked for: a generator may reuse it.
        for item in items:
            if depth >= MAX_DEPTH or len(tokens) > MAX_ITEMS:
                raise ReplyTooLarge
            count += 1
            self.write(item, depth + 1)
        tokens[head] = Ext(tag, count.to_bytes(3))


def _is_short(fraction: numbers.Rational) -> bool:
    return max(abs(int(fraction.numerator)), int(fraction.denominator)).bit_length() < 4000


def _big_integer(value: int) -> Ext:
    size = value.bit_length() // 8 + 1
    if size > MAX_INTEGER_BYTES:
        raise ReplyTooLarge
    return Ext(INTEGER, value.to_bytes(size, signed=True))


def decode(message: bytes, make_handle: MakeHandle) -> tuple[list[Any], int]:
    """Return the values in an untrusted message, and how many items they hold in all."""
    try:
        tokens = _unpack(message)
        if Ext not in map(type, tokens):
            return tokens, len(tokens)
        stream = iter(tokens)
        return _read(stream, sys.maxsize, 0, make_handle), len(tokens)
    except (ValueError, TypeError, ArithmeticError, ImportError, msgspec.DecodeError) as error:
        raise MalformedReply(type(error).__name__) from None


def _read(stream: Iterator[Token], count: int, depth: int, make_handle: MakeHandle) -> list[Any]:
    return [
        _build(token, stream, depth, make_handle) if type(token) is Ext else token
        for token in islice(stream, count)
    ]


def _build(token: Ext, stream: Iterator[Token], depth: int, make_handle: MakeHandle) -> Any:
    tag, data = token.code, bytes(token.data)
    if tag == ARRAY:
        return _build_array(data)
    if tag == BYTES:
        return data
    if tag == INTEGER and len(data) <= MAX_INTEGER_BYTES:
        return int.from_bytes(data, signed=True)
    if depth > MAX_DEPTH + 1 or len(data) > 3:
        raise ValueError
    count = int.from_bytes(data)
    items = _read(stream, count, depth + 1, make_handle)
    if len(items) != count:
        raise ValueError
    if tag == LIST:
        return items
    if tag == TUPLE:
        return tuple(items)
    if tag == SET:
        return set(_keys(items))
    if tag == DICT:
        return dict(zip(_keys(items[::2]), items[1::2], strict=True))
    if tag == TABLE:
        return frames.put_together(*items)
    kinds = tuple(map(type, items[:4]))
    if tag == FRACTION and kinds == (int, int):
        return Fraction(*items)
    if tag == COMPLEX and kinds == (float, float):
        return complex(*items)
    if tag == OBJECT and count == 3 and kinds[:2] == (int, str):
        return make_handle(*items)
    raise ValueError


def _build_array(data: bytes) -> np.ndarray:
    dtype, shape, content = _unpack_array(data)
    # An empty array costs no bytes, however many rows it claims.
    most = MAX_ARRAY_ELEMENTS if content else 1000
    if dtype not in _DTYPES or math.prod(size or 1 for size in shape) > most:
        raise ValueError
    return np.frombuffer(content, dtype).reshape(shape).copy()


def _keys(items: list[Any]) -> list[Any]:
    keys = [_frozen(item) for item in items]
    if len(keys) > MAX_EQUAL_HASHES and max(Counter(map(hash, keys)).values()) > MAX_EQUAL_HASHES:
        raise ValueError
    return keys


def _frozen(value: Any) -> Any:
    """A frozenset or a range was hashable in the child, and arrives as a set or a list."""
    kind = type(value)
    if kind is set:
        return frozenset(value)
    return tuple(map(_frozen, value)) if kind is tuple or kind is list else value
