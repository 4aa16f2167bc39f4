from collections import OrderedDict
from fractions import Fraction

import numpy as np
import pytest

from pacgrade import checks
from pacgrade.checks.mismatch import Mismatch, compare

FORMS = [
    (checks.as_count, 3, [3, 3.0, np.int8(3), np.float32(3), Fraction(3)], [3.5, "3", None, [3]]),
    (checks.as_label, 1, [1, True, np.bool_(1), 1.0], [2, -1, "1", None]),
    (checks.as_real, 0.5, [Fraction(1, 2), np.array(0.5)], [np.nan, np.inf, 1j, 10**400, [0.5]]),
    (checks.as_index_set, {0, 1}, [[1, 0], range(2), np.arange(2), {0: 5, 1: 6}], ["01", 1, [0.5]]),
    (checks.as_sequence, [1, 2], [(1, 2), np.array([1, 2]), range(1, 3)], [{1, 2}, {1: 2}, "12"]),
    (checks.as_mapping, {1: 2}, [OrderedDict({1: 2})], [[(1, 2)], None]),
]


@pytest.mark.parametrize(("read", "meaning", "taken", "refused"), FORMS)
def test_form_costs_nothing_and_nonsense_fails(read, meaning, taken, refused):
    assert [read(value) for value in taken] == [meaning] * len(taken)
    for value in refused:
        with pytest.raises(Mismatch):
            read(value)


def test_tolerances():
    candidates = [1 + 9e-7, 1 + 2e-6, "1", None]
    assert [value == checks.close_to(1) for value in candidates] == [True, False, False, False]
    assert [m for m in range(9, 13) if m == checks.ceiling_of(10 + 1e-12)] == [10, 11]
    assert [m for m in range(9, 13) if m == checks.ceiling_of(10 + 1e-9)] == [11]


def test_one_number_does_not_pass_for_an_array_of_them():
    compare(np.ones(3), "Eq", np.ones(3), str)
    for expected in (np.ones(3), checks.close_to(np.ones(3))):
        with pytest.raises(Mismatch):
            compare(1.0, "Eq", expected, str)
