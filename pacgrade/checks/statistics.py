"""Assertions about random answers, with a bounded chance of failing a right one.

Every test uses an exact tail, and the levels add up by the union bound. docs/guarantees.md has
the argument.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pacgrade.checks.mismatch import StatisticalMismatch
from pacgrade.checks.tails import binomial_is_extreme, overlap_is_extreme
from pacgrade.checks.tolerances import ABSOLUTE, RELATIVE
from pacgrade.results import Plot

FALSE_ALARM_BUDGET = 1e-6
"""The most that the chance can be of a right submission losing a point on an assignment."""

Floats = NDArray[np.float64]
Law = tuple[ArrayLike, ArrayLike]
"""The possible values, and the probability of each."""

_BINS = 12


class Statistics:
    """The `stats` of a check. Each case gets a new one, with its share of the budget."""

    def __init__(self, budget: float) -> None:
        self._budget = budget
        self._assertions = 0

    def assert_distribution(self, values: ArrayLike, law: Law) -> None:
        """The values are independent draws from a discrete law."""
        level = self._next_level()
        sample = np.asarray(values, dtype=float)
        support, chances = _sorted_law(law)
        nearest = np.searchsorted((support[1:] + support[:-1]) / 2, sample)
        slack = np.maximum(RELATIVE * np.abs(support[nearest]), ABSOLUTE)
        impossible = sample[~(np.abs(sample - support[nearest]) <= slack)]
        if impossible.size:
            is_negative = impossible.min() < -ABSOLUTE <= support[0]
            value = impossible.min() if is_negative else impossible[0]
            neighbours = np.sort(support[np.argsort(np.abs(support - value))[:3]])
            raise StatisticalMismatch(
                "negative" if is_negative else "impossible",
                f"The value {value:.8g} cannot occur.",
                "only possible values; the nearest are "
                + ", ".join(f"{v:.8g}" for v in neighbours),
                _plot(sample, support, chances),
            )
        if _has_unlikely_counts(np.bincount(nearest, minlength=len(support)), chances, level):
            is_constant = len(sample) > 1 and nearest.min() == nearest.max()
            raise StatisticalMismatch(
                "constant" if is_constant else "frequencies",
                f"All {len(sample)} values are the same, which chance cannot explain."
                if is_constant
                else f"The values are possible, but chance cannot explain how often each comes up "
                f"(their mean is {sample.mean():.4g}).",
                f"the shares below, with a mean near {support @ chances:.4g}",
                _plot(sample, support, chances),
            )

    def assert_independent(self, values: ArrayLike, others: ArrayLike | None = None) -> None:
        """Trials from one law do not depend on each other, or, pair by pair, on `others`."""
        level = self._next_level()
        sample = np.asarray(values, dtype=float)
        if others is not None:
            if _are_related(sample, np.asarray(others, dtype=float), level):
                message = "The two series rise and fall together more than chance can explain."
                raise StatisticalMismatch("related series", message, "independent series")
            return
        if len(sample) < 4:
            return
        # The likeliest lag is picked from the data, so it pays for every lag that it might be.
        for lag, share in (1, level / 2), (_likeliest_lag(sample), level / 2 / len(sample)):
            starts = np.arange(len(sample) - lag)
            starts = starts[starts // lag % 2 == 0]  # No trial may be in two pairs.
            if _are_related(sample[starts], sample[starts + lag], share):
                message = f"Each trial's value depends on that of the trial {lag} before it."
                raise StatisticalMismatch("related trials", message, "independent trials")

    def assert_failure_rate(self, failures: int, trials: int, delta: float) -> None:
        """Independent trials fail with probability at most `delta`."""
        level = self._next_level()
        if failures > trials * delta and binomial_is_extreme(failures, trials, delta, level):
            raise StatisticalMismatch(
                "failure rate",
                f"It failed in {failures} of {trials} trials, more than chance can explain.",
                f"a failure rate of at most {delta:g}",
            )

    def _next_level(self) -> float:
        # 1/2 + 1/6 + 1/12 + ... = 1, however many assertions a case makes.
        self._assertions += 1
        return self._budget / (self._assertions * (self._assertions + 1))


def _sorted_law(law: Law) -> tuple[Floats, Floats]:
    support, chances = (np.asarray(part, dtype=float) for part in law)
    return _merged(support.tobytes(), chances.tobytes())


@lru_cache(maxsize=128)  # Every student meets the same laws.
def _merged(*law: bytes) -> tuple[Floats, Floats]:
    support, chances = map(np.frombuffer, law)
    if support.shape != chances.shape or abs(chances.sum() - 1) > 1e-6 or chances.min() < 0:
        raise ValueError("a law is (values, probabilities), and the probabilities add up to 1")
    order = np.argsort(support)
    support, chances = support[order], chances[order]
    # Values within rounding of each other cannot be told apart, so they are one outcome.
    slack = 2 * np.maximum(RELATIVE * np.abs(support[1:]), ABSOLUTE)
    starts = np.flatnonzero(np.append(True, np.diff(support) > slack))
    return support[starts], np.add.reduceat(chances, starts)


def _has_unlikely_counts(counts: NDArray[np.intp], chances: Floats, level: float) -> bool:
    """Test the count on each side of some quantiles, and of each value if there are few."""
    trials = int(counts.sum())
    # Beyond the outermost cuts, a single value is evidence enough.
    shares = [level / 64 / trials, 1e-4, 1e-2, 1 / 8, 1 / 4, 3 / 8, 1 / 2]
    from_left = np.searchsorted(np.cumsum(chances), shares)
    from_right = len(chances) - np.searchsorted(np.cumsum(chances[::-1]), shares)
    cuts = np.concatenate([from_left, from_right]).tolist()
    spans = {(0, cut) for cut in cuts if 0 < cut < len(chances)}
    if 2 < len(chances) <= _BINS:
        spans |= {(value, value + 1) for value in range(len(chances))}
    for start, stop in spans:
        count, inside = int(counts[start:stop].sum()), float(chances[start:stop].sum())
        if inside > 0.5:  # The small side keeps its digits; 1 - inside would not.
            count, inside = trials - count, float(chances[:start].sum() + chances[stop:].sum())
        if binomial_is_extreme(count, trials, inside, level / (2 * len(spans))):
            return True
    return False


def _are_related(first: Floats, second: Floats, level: float) -> bool:
    if first.shape != second.shape:
        raise ValueError("the two series must be of one length")
    high, also_high = _upper_part(first), _upper_part(second)
    both = int((high & also_high).sum())
    return overlap_is_extreme(both, int(high.sum()), int(also_high.sum()), len(first), level / 2)


def _upper_part(values: Floats) -> NDArray[np.bool_]:
    """Split as evenly as ties allow. The split ignores order, so the exact test stays exact."""
    middle = np.partition(values, len(values) // 2)[len(values) // 2]
    slack = max(RELATIVE * abs(middle), ABSOLUTE)
    splits: tuple[NDArray[np.bool_], ...] = (values > middle + slack, values >= middle - slack)
    return min(splits, key=lambda high: abs(high.mean() - 0.5))


def _likeliest_lag(values: Floats) -> int:
    high, size = _upper_part(values), len(values)
    spectrum = np.abs(np.fft.rfft(high - high.mean(), 2 * size)) ** 2
    lags = np.arange(1, size)
    return int(lags[np.argmax(np.abs(np.fft.irfft(spectrum)[1:size]) / np.sqrt(size - lags))])


def _plot(sample: Floats, support: Floats, chances: Floats) -> Plot:
    seen = np.clip(sample, -1e9, 1e9).round(9)
    points = np.unique(np.concatenate([seen, support[chances > 1e-4].round(9)]))
    centres = points if len(points) <= _BINS else np.linspace(points[0], points[-1], _BINS)
    borders = (centres[1:] + centres[:-1]) / 2
    observed = np.bincount(np.searchsorted(borders, seen), minlength=len(centres)) / len(seen)
    expected = np.bincount(np.searchsorted(borders, support), chances, minlength=len(centres))
    labels = [f"{centre:.3g}" for centre in centres]
    return Plot(labels, observed.round(4).tolist(), expected.round(4).tolist())
