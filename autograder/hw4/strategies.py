"""The cases that the checks draw. Each carries its expected values, worked out once for a class.

Hypothesis draws the sizes, which it can shrink, and a seed from which NumPy fills the arrays.
"""

from functools import partial
from itertools import cycle, islice, product
from typing import NamedTuple

import numpy as np
from hypothesis import strategies as st

from pacgrade import theory

from .adversaries import AgainstExperts, AgainstHalving, AgainstPerceptron, AgainstWinnow, side

seeds = st.integers(0, 10**6)
betas = st.integers(1, 99).map(lambda hundredths: hundredths / 100)


def log_uniform(low, high):
    """Spread evenly over the orders of magnitude, with few enough digits to type."""
    return st.integers(0, 10**4).map(lambda k: float(f"{high * (low / high) ** (k / 10**4):.4g}"))


def whole_numbers(digits):
    return st.integers(0, digits).flatmap(lambda d: st.integers(max(1, 10**d // 10), 10**d))


class Lesson(NamedTuple):
    """Examples to send in one batch, and probes: points, each with the prediction due after."""

    arguments: tuple
    branches: list
    """Pairs (examples, probes). With a `tie`, one for each of its labels, which they open with."""
    tie: object = None
    """A point to predict first, whose label is then the other one."""


def closest_calls(points, lead, each_side=3):
    """The points nearest to a tie on either side, which a small fault tips over, and one tie."""
    groups = {0: [], 1: [], None: []}
    for value, x in sorted(((lead(x), x) for x in points), key=lambda pair: abs(pair[0])):
        groups[side(value)].append((x, side(value)))
    return groups[0][:each_side] + groups[1][:each_side] + groups[None][:1]


def bit_rows(rng, count, n):
    """Distinct rows of zeros and ones, from nearly empty to nearly full, in a random order."""
    rows = rng.random((count, n)) < rng.random((count, 1)) ** 2
    return rng.permutation(np.unique(rows.astype(int), axis=0))


# Halving


def table_of(*rows):
    return np.array([[int(bit) for bit in row] for row in rows])


def thresholds(points):
    return np.triu(np.ones((points + 1, points), dtype=int))


def singletons(points):
    return np.eye(points, dtype=int)


def all_labellings(points):
    return np.array(list(product([0, 1], repeat=points)))


def random_table(rows, points, seed):
    """Each column has a bias of its own, so that votes range from close to nearly unanimous."""
    rng = np.random.default_rng(seed)
    table = rng.random((4 * rows, points)) < rng.uniform(0.15, 0.85, points)
    return rng.permutation(np.unique(table.astype(int), axis=0))[:rows]


def halving_lesson(table, target, shown):
    learner = theory.Halving(table)
    examples = [(x, int(table[target, x])) for x in shown]
    for example in examples:
        learner.update(*example)
    probes = [(x, side(learner.lead(x))) for x in range(table.shape[1])]
    return Lesson((table,), [(examples, probes)])


def tables(most_rows, most_points):
    return st.builds(random_table, st.integers(3, most_rows), st.integers(3, most_points), seeds)


@st.composite
def halving_lessons(draw):
    table = draw(tables(20, 7))
    shown = draw(st.lists(st.integers(0, table.shape[1] - 1), min_size=1, max_size=3))
    return halving_lesson(table, draw(st.integers(0, len(table) - 1)), shown)


halving_games = tables(20, 7).map(AgainstHalving)


def with_dimension(table):
    return table, theory.littlestone_dimension(table)


# Weighted majority


def expert_lesson(n, beta, rounds, seed=0):
    """`rounds` is a list of (advice, label), or the number of random ones."""
    rng = np.random.default_rng(seed)
    if isinstance(rounds, int):
        rounds = [(rng.integers(0, 2, n), int(rng.integers(2))) for _ in range(rounds)]
    learner, examples = theory.WeightedMajority(n, beta), []
    for advice, label in rounds:
        examples.append((np.array(advice), label))
        learner.update(advice, label)
    return Lesson((n, beta), [(examples, closest_calls(bit_rows(rng, 100, n), learner.lead))])


expert_lessons = st.builds(expert_lesson, st.integers(3, 8), betas, st.integers(2, 6), seeds)
expert_games = st.builds(AgainstExperts, st.integers(3, 9), betas, st.integers(0, 3), st.just(7))


# Winnow and the perceptron


def linear_lesson(rule, examples, candidates, tie=None):
    """Examples that land on a tie are left out, since what they teach depends on the tie-break."""
    size, branches = candidates.shape[1], []
    for opening in [[]] if tie is None else [[(tie, 0)], [(tie, 1)]]:
        weights, kept = rule(size).weights, list(opening)
        for x, label in opening:
            weights = rule.corrected(weights, x, label)
        for x, label in examples:
            prediction = side(rule.lead(weights, x))
            if prediction is not None:
                kept.append((x, label))
            if prediction == 1 - label:
                weights = rule.corrected(weights, x, label)
        branches.append((kept, closest_calls(candidates, partial(rule.lead, weights))))
    return Lesson((size,), branches, tie)


def winnow_lesson(n, count, seed, opens_with_a_tie=False):
    rng = np.random.default_rng(seed)
    examples = [((rng.random(n) < 0.6).astype(int), int(rng.random() < 0.6)) for _ in range(count)]
    tie = np.ones(n, dtype=int) if opens_with_a_tie else None
    return linear_lesson(theory.Winnow, examples, 1 - bit_rows(rng, 150, n), tie)


def winnow_game(n, r, seed, rounds=80):
    rng = np.random.default_rng(seed)
    targets = rng.permuted(np.tile(np.arange(n) < r, (30, 1)).astype(int), axis=1)
    return AgainstWinnow(bit_rows(rng, 120, n), targets, rounds)


winnow_lessons = st.builds(winnow_lesson, st.integers(3, 10), st.integers(3, 8), seeds)
winnow_games = st.builds(winnow_game, st.integers(4, 10), st.integers(1, 2), seeds, st.just(8))


def grid_points(rng, count, d, reach=2):
    """Multiples of 1/4, whose sums and products floats hold exactly. None is the origin."""
    points = rng.integers(-4 * reach, 4 * reach + 1, (count, d)) / 4
    points[~points.any(axis=1), 0] = reach
    return points


def perceptron_lesson(d, count, seed, reach=2):
    rng = np.random.default_rng(seed)
    tie, *points = grid_points(rng, count + 1, d, reach)
    examples = [(x, int(rng.integers(2))) for x in points]
    return linear_lesson(theory.Perceptron, examples, grid_points(rng, 100, d), tie)


def separated(d, count, seed, margin, reach=2):
    """Points, and a separator that none is nearer to than `margin`. The first is along it."""
    rng = np.random.default_rng(seed)
    points = grid_points(rng, count, d, reach)
    separator = points[0].copy()
    is_clear = np.abs(points @ separator) >= margin * np.linalg.norm(separator)
    is_clear[0] = True
    return rng.permutation(points[is_clear]), separator


def perceptron_game(d, seed, margin=0.25, rounds=80):
    points, separator = separated(d, 80, seed, margin)
    return AgainstPerceptron(points, np.array([separator, -separator]), rounds)


def axes_game(d):
    """The bound is exactly d here, and the adversary forces that many mistakes."""
    return AgainstPerceptron(np.eye(d), 2.0 * all_labellings(d) - 1)


class Margin(NamedTuple):
    examples: list
    separator: np.ndarray
    bound: float


def margin_of(points, separator):
    separator = np.array(separator, dtype=float)
    examples = [(x, int(x @ separator > 0)) for x in np.array(points, dtype=float)]
    return Margin(examples, separator, theory.perceptron_bound(examples, separator))


def random_margin(d, count, seed, reach=2):
    return margin_of(*separated(d, count, seed, 0.01, reach))


perceptron_lessons = st.builds(perceptron_lesson, st.integers(2, 4), st.integers(2, 7), seeds)
perceptron_games = st.builds(perceptron_game, st.integers(2, 4), seeds, rounds=st.just(7))
margins = st.builds(random_margin, st.integers(1, 4), st.integers(2, 6), seeds)


# The conversion

settings_of_a_conversion = st.tuples(
    log_uniform(0.001, 0.5), log_uniform(1e-9, 0.5), whole_numbers(6).map(lambda m: m - 1)
)


class Run(NamedTuple):
    """Examples for the handout's threshold learner, whose target is the threshold 0 or 1."""

    examples: list
    epsilon: float
    delta: float
    mistake_bound: int


def run_of(epsilon, delta, mistake_bound, streaks, spare=True):
    """The learner is right `streaks[i]` times before its mistake i, and always after the last."""
    k = theory.survival_length(epsilon, delta, mistake_bound)
    target = min(1, mistake_bound - len(streaks))
    easy = cycle([mistake_bound, mistake_bound + 1, 0] if target else [mistake_bound])
    points = []
    for number, streak in enumerate(streaks, start=1):
        points += [*islice(easy, streak), mistake_bound - number]
    points += islice(easy, 2 * k + 2 if spare else k)
    return Run([(x, int(x >= target)) for x in points], epsilon, delta, mistake_bound)


@st.composite
def runs(draw):
    epsilon, delta = draw(log_uniform(0.35, 0.5)), draw(log_uniform(0.2, 0.5))
    mistake_bound = draw(st.integers(1, 4))
    k = theory.survival_length(epsilon, delta, mistake_bound)
    streaks = draw(st.lists(st.integers(0, k), min_size=1, max_size=min(3, mistake_bound)))
    return run_of(epsilon, delta, mistake_bound, streaks)
