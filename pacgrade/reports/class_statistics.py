"""The score distribution, and how hard and how telling each check is."""

import math
import statistics
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from pacgrade.results import CheckResult

_BINS = 10
# With fewer students a correlation is noise.
_FEWEST_TO_CORRELATE = 10
_HARD = 0.4
_WEAK = 0.1


class Bin(NamedTuple):
    low: float
    high: float
    students: int


class Scores(NamedTuple):
    students: int
    max_points: float
    mean: float
    median: float
    deviation: float
    full_marks: int
    bins: list[Bin]


def describe_scores(scores: list[float], max_points: float) -> Scores | None:
    """A bin holds its lower edge. The two outer ones also hold whatever lies beyond them."""
    if not scores:
        return None
    width = (max_points or max(*scores, 1)) / _BINS
    counts = Counter(min(max(math.floor(round(s / width, 6)), 0), _BINS - 1) for s in scores)
    return Scores(
        len(scores),
        max_points,
        statistics.fmean(scores),
        statistics.median(scores),
        statistics.pstdev(scores),
        sum(score >= max_points for score in scores),
        [Bin(place * width, (place + 1) * width, counts[place]) for place in range(_BINS)],
    )


@dataclass
class CheckTally:
    title: str
    max_points: float
    students: int = 0
    passed: int = 0
    _outcomes: Counter[tuple[bool, float]] = field(default_factory=Counter)

    def add(self, check: CheckResult, total: float | None) -> None:
        """A grader error says nothing about the student, so it is left out."""
        if (points := check.points) is None:
            return
        has_passed = check.verdict.earns_points
        self.students += 1
        self.passed += has_passed
        if total is not None:
            self._outcomes[has_passed, round(total - points, 6)] += 1

    @property
    def pass_rate(self) -> float | None:
        return self.passed / self.students if self.students else None

    def discrimination(self) -> float | None:
        """The correlation of passing with the points from all other checks (point-biserial)."""
        if self._outcomes.total() < _FEWEST_TO_CORRELATE:
            return None
        passes, rests = zip(*self._outcomes.elements(), strict=True)
        if len(set(passes)) == 1 or len(set(rests)) == 1:
            return None
        return statistics.correlation(passes, rests)

    def remarks(self, discrimination: float | None) -> list[str]:
        is_hard = self.pass_rate is not None and self.pass_rate < _HARD
        is_weak = discrimination is not None and discrimination < _WEAK
        return ["hard"] * is_hard + ["weak"] * is_weak
