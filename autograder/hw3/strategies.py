"""What the questions share. A case carries its expected value, worked out once for a class."""

from typing import Any, NamedTuple

import numpy as np
from hypothesis import example
from hypothesis import strategies as st


class Case(NamedTuple):
    arguments: tuple
    expected: Any


def examples(cases):
    """An `@example` for each case."""

    def decorate(test):
        for case in cases:
            test = example(case=case)(test)
        return test

    return decorate


def results(student, function, cases):
    """Each result with what was expected of it, in one round trip."""
    returned = student.each(function, [case.arguments for case in cases])
    return zip(returned, [case.expected for case in cases], strict=True)


def floats(values):
    return np.array(values, dtype=float)


def bits(labels):
    """Labels as an array, from a list or from text such as "0110"."""
    return np.array([int(label) for label in labels], dtype=int)


def scattered(count, step, modulus):
    """Whole numbers below `modulus` in no order, for long cases that no seed changes."""
    return np.arange(1, count + 1) ** 2 * step % modulus


def labels_for(m):
    return st.integers(0, 2**m - 1).map(lambda mask: [mask >> i & 1 for i in range(m)])


def log_uniform(low, high):
    """Spread evenly over the orders of magnitude, with few enough digits to type."""
    return st.integers(0, 10**4).map(lambda k: float(f"{high * (low / high) ** (k / 10**4):.4g}"))


def sizes(digits):
    return log_uniform(1, 10**digits).map(round)


# A coarse scale gives ties and counterexamples that can be read; a fine one defeats a grid.
scales = st.sampled_from(
    [
        st.integers(0, 5).map(float),
        st.integers(-6, 6).map(lambda k: k / 2),
        st.integers(-(10**6), 10**6).map(lambda k: k / 1000),
    ]
)
