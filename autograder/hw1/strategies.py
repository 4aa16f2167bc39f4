"""The cases that the checks draw. Each carries its expected values, worked out once for a class.

Points are drawn as bit masks: one draw a point, and Hypothesis can still shrink them.
"""

from typing import NamedTuple

import numpy as np
from hypothesis import strategies as st

from pacgrade import theory

MOST_VARIABLES = 40


def point(mask, n):
    return np.array([mask >> i & 1 for i in range(n)])


def indices(mask):
    return {i for i in range(mask.bit_length()) if mask >> i & 1}


def holds(conjunction, x):
    return int(all(x[i] for i in conjunction if 0 <= i < len(x)))


def masks(n):
    return st.integers(0, 2**n - 1)


# Small widths give counterexamples that can be read; wide ones catch fixed-width tricks.
widths = st.integers(1, 6) | st.integers(1, MOST_VARIABLES)


def log_uniform(low, high):
    """Spread evenly over the orders of magnitude, with few enough digits to type."""
    return st.integers(0, 10**4).map(lambda k: float(f"{high * (low / high) ** (k / 10**4):.4g}"))


def whole_numbers(digits):
    return st.integers(0, digits).flatmap(lambda d: st.integers(max(1, 10**d // 10), 10**d))


epsilons = log_uniform(0.001, 0.5)
deltas = log_uniform(1e-9, 0.5)


class Sample(NamedTuple):
    """Examples that a monotone conjunction fits, and the most specific one that does."""

    n: int
    examples: list
    conjunction: set


def sample_of(n, labelled_masks):
    examples = [(point(mask, n), label) for mask, label in labelled_masks]
    return Sample(n, examples, theory.most_specific_conjunction(examples, n))


@st.composite
def near_misses(draw, n, ones, zeros=0, most=10):
    """Points with the given bits set and cleared, but for one bit, or several, in some of them.

    Uniform points would nearly all be negative, and far from any boundary.
    """
    everything = 2**n - 1
    kinds = st.sampled_from(["fits", "fits closely", "one bit off", "any"])
    points = []
    for kind, noise, bit in draw(
        st.lists(st.tuples(kinds, masks(n), st.integers(0, n - 1)), max_size=most)
    ):
        mask = everything ^ 1 << bit if kind == "fits closely" else noise
        if kind != "any":
            mask = (mask | ones) & ~zeros
        points.append(mask ^ 1 << bit if kind == "one bit off" else mask)
    return points


@st.composite
def samples(draw, n=None):
    n = n or draw(widths)
    target = draw(masks(n))
    return sample_of(n, [(x, int(x & target == target)) for x in draw(near_misses(n, target))])


def long_sample(n, positives_at):
    """500 examples, of which only the few given are positive, and each of those matters."""
    everything = 2**n - 1
    rows = [(everything ^ 1, 0)] * 500
    for bit, position in enumerate(positives_at, start=1):
        rows[position] = (everything ^ 1 << bit, 1)
    return sample_of(n, rows)


def probes_around(conjunction, n, most=6):
    """Points that tell this conjunction from its neighbours: the ends, and a spread between."""
    least, everything = sum(1 << i for i in conjunction), 2**n - 1
    one_off = [everything ^ 1 << i for i in spread(n, most)]
    return [point(mask, n) for mask in dict.fromkeys([least, everything, 0, *one_off])]


def spread(n, most):
    return sorted({round(k * (n - 1) / (most - 1)) for k in range(most)})


class Stream(NamedTuple):
    """Examples that a conjunction of literals fits, and what Find-S does on them."""

    n: int
    examples: list
    predictions: list
    """Before each example's label is seen."""
    probes: list
    """Points near the final hypothesis, each with its prediction."""

    @property
    def mistakes(self):
        return count_differences(self.predictions, self.examples)


def count_differences(predictions, examples):
    return sum(guess != label for guess, (_, label) in zip(predictions, examples, strict=True))


def stream_of(n, labelled_masks, most_probes=5):
    examples = [(point(mask, n), label) for mask, label in labelled_masks]
    learner, predictions = theory.FindS(n), []
    for x, label in examples:
        predictions.append(learner.predict(x))
        learner.update(x, label)
    anchor = next((mask for mask, label in reversed(labelled_masks) if label), 0)
    nearby = [anchor, 0, 2**n - 1, *(anchor ^ 1 << i for i in spread(n, most_probes))]
    probes = [point(mask, n) for mask in dict.fromkeys(nearby)]
    return Stream(n, examples, predictions, [(x, learner.predict(x)) for x in probes])


@st.composite
def streams(draw, n=None):
    n = n or draw(widths)
    used, signs = draw(masks(n)), draw(masks(n))
    ones, zeros = used & signs, used & ~signs
    points = draw(near_misses(n, ones, zeros))
    return stream_of(n, [(x, int(x & used == ones)) for x in points])


def one_bit_at_a_time(n):
    """Every example is positive, and Find-S gets each one wrong."""
    return [(2**k - 1, 1) for k in range(n + 1)]


def long_stream(n):
    """500 examples of `not x0`, with a mistake at the very end. x1 is 1 in just 256 positives."""
    rows = [(0, 1), *[(2, 1)] * 255, *[(3, 0), (0, 1)] * 121, (1, 0), (2**n - 2, 1)]
    return stream_of(n, rows)


class Pair(NamedTuple):
    hypothesis: set
    concept: set
    n: int


@st.composite
def pairs(draw):
    n = draw(st.integers(1, 10))
    return Pair(indices(draw(masks(n))), indices(draw(masks(n))), n)
