"""The cases that the checks draw. Each carries its expected value, worked out once for a class."""

from typing import Any, NamedTuple

import numpy as np
import pytest
from hypothesis import strategies as st

from pacgrade.checks import as_real


class Row(NamedTuple):
    arguments: tuple
    expected: Any


def rows(reference, inputs):
    return [Row(arguments, reference(*arguments)) for arguments in inputs]


def drawn_rows(reference, arguments):
    return arguments.map(lambda drawn: Row(drawn, reference(*drawn)))


def answers(student, function, table):
    """Each of the student's values beside the expected one, from one round trip."""
    values = student.each(function, [row.arguments for row in table])
    return zip(values, (row.expected for row in table), strict=True)


def own_chances(own, m, p):
    """P(K = 0), ..., P(K = m), as the student's own heads_probability has them."""
    values = own.each(own.heads_probability, [(m, p, k) for k in range(m + 1)])
    chances = np.array([as_real(value) for value in values])
    if chances.min() < 0 or chances.max() > 1:
        pytest.skip("nothing can be built on such probabilities")
    return chances


def point(mask, n):
    return np.array([mask >> i & 1 for i in range(n)])


def log_uniform(low, high):
    """Spread evenly over the orders of magnitude, with few enough digits to type."""
    return st.integers(0, 10**4).map(lambda k: float(f"{high * (low / high) ** (k / 10**4):.4g}"))


def whole_numbers(digits):
    return st.integers(0, digits).flatmap(lambda d: st.integers(max(1, 10**d // 10), 10**d))


def hundredths(low, high):
    return st.integers(low, high).map(lambda k: k / 100)


epsilons = log_uniform(0.001, 0.5)
deltas = log_uniform(1e-9, 0.5)
