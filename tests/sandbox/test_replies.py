"""The decoder of the child's messages: it returns plain data or refuses, whatever the bytes."""

import contextlib
import tracemalloc

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from msgspec.msgpack import Ext

from pacgrade.sandbox import replies
from pacgrade.sandbox.replies import MalformedReply, Writer

pack = msgspec.msgpack.encode
scalars = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
keys = scalars | st.fractions() | st.binary() | st.tuples(scalars, st.frozensets(scalars))
values = st.recursive(
    keys | st.sets(keys),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(keys, inner),
    max_leaves=12,
)
array_parts = st.tuples(
    st.sampled_from(["<i8", "|b1", "<f8", "|O", "<U9", "V8", ""]),
    st.lists(st.integers(-1, 4) | st.integers(0, 2**40), max_size=3),
    st.binary(max_size=16),
)
tokens = st.one_of(
    st.integers(-3, 3) | st.floats() | st.text(max_size=2) | st.none(),
    st.builds(
        Ext, st.integers(-1, 13), st.integers(0, 4).map(int.to_bytes) | st.binary(max_size=5)
    ),
    array_parts.map(lambda parts: Ext(replies.ARRAY, pack(parts))),
)


def encode(value):
    writer = Writer(id)
    writer.write(value)
    return writer.finish()


def decode(message):
    return replies.decode(message, lambda *details: object())[0]


def assert_plain_or_refused(message):
    with contextlib.suppress(MalformedReply):
        pending = decode(message)
        while pending:
            value = pending.pop()
            assert type(value).__module__ in ("builtins", "fractions", "numpy")
            assert not isinstance(value, np.ndarray) or value.dtype.kind in "biufc"
            pending += value if isinstance(value, list | tuple | set | dict) else []


@given(values)
def test_values_come_back_equal(value):
    assert decode(encode(value)) == [value]


@given(arrays.arrays(arrays.integer_dtypes() | arrays.floating_dtypes(), arrays.array_shapes()))
def test_arrays_come_back_equal(array):
    np.testing.assert_array_equal(decode(encode(array))[0], array)


@settings(max_examples=500)
@given(st.lists(tokens, max_size=12).map(pack) | st.binary())
def test_any_tokens_give_plain_data_or_a_refusal(message):
    assert_plain_or_refused(message)


@given(values, st.integers(0), st.binary(max_size=3))
def test_a_damaged_message_gives_plain_data_or_a_refusal(value, position, damage):
    message = encode(value)
    position %= len(message)
    assert_plain_or_refused(message[:position] + damage + message[position + 1 :])


COLLIDING = [replies._big_integer(k * (2**61 - 1)) for k in range(1000)]
BOMBS = {
    "millions of empty lists": b"\xdd" + (8 * 10**6).to_bytes(4) + b"\x90" * 8 * 10**6,
    "millions of numbers": b"\xdd" + (8 * 10**6).to_bytes(4) + b"\x01" * 8 * 10**6,
    "deep nesting": pack([Ext(replies.LIST, b"\1")] * 10**4 + [0]),
    "an empty array of many rows": pack([Ext(replies.ARRAY, pack(("<i8", [10**6, 0], b"")))]),
    "an array of objects": pack([Ext(replies.ARRAY, pack(("|O", [1], bytes(8))))]),
    "keys with one hash": pack([Ext(replies.SET, (1000).to_bytes(3)), *COLLIDING]),
    "a fraction over zero": pack([Ext(replies.FRACTION, b"\2"), 1, 0]),
}


@pytest.mark.parametrize("name", BOMBS)
def test_a_bomb_is_refused_in_little_memory(name):
    tracemalloc.start()
    try:
        with pytest.raises(MalformedReply):
            decode(BOMBS[name])
        assert tracemalloc.get_traced_memory()[1] < 5 * 2**20
    finally:
        tracemalloc.stop()
