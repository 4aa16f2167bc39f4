"""A grade as its student is told it. Reasons and authors of changes are for staff, and stay out."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from msgspec.structs import replace

from pacgrade.gradebook.policy import Flag, Standing, describe_outcome
from pacgrade.gradebook.records import TOTAL
from pacgrade.gradebook.rules import Rules
from pacgrade.gradebook.times import format_duration
from pacgrade.reports.text import format_points
from pacgrade.results import Result, WrittenQuestion


class Mark(NamedTuple):
    question: WrittenQuestion
    points: float | None
    comment: str


class Statement(NamedTuple):
    total: float | None
    max_points: float
    remarks: Sequence[str] = ()
    """Why the total is not just the sum of the checks."""
    marks: Sequence[Mark] = ()
    rules: Rules | None = None

    @classmethod
    def of(cls, standing: Standing, rules: Rules) -> Self:
        comments: Mapping[str, str] = {name: e.comment for name, e in standing.marks.items()}
        marks = [
            Mark(question, standing.questions[question.name], comments.get(question.name, ""))
            for question in rules.written
        ]
        return cls(standing.so_far, standing.max_points, _remarks(standing), marks, rules)

    def reweighted(self, result: Result) -> Result:
        """With each check worth what the policy says."""
        if self.rules is None or not (self.rules.policy.drop or self.rules.policy.points):
            return result
        worth, maxima = self.rules.worth, self.rules.maxima
        return replace(
            result,
            questions=[replace(q, max_points=maxima[q.name]) for q in result.questions],
            checks=[replace(c, max_points=worth[c.question][c.id]) for c in result.checks],
        )

    @property
    def comment(self) -> str:
        """For an LMS's comment box."""
        comments = (f"{mark.question.name}: {mark.comment}" for mark in self.marks if mark.comment)
        return "\n".join([*self.remarks, *comments])


def _remarks(standing: Standing) -> list[str]:
    remarks, counted, attempts = [], standing.counted, standing.attempts
    if counted and len(attempts) > 1:
        remarks.append(f"Attempt {counted.number} of {len(attempts)} counts: {standing.why}.")
        if Flag.PASSED_OVER in standing.flags:
            remarks += (
                f"Attempt {attempt.number} has no score ({describe_outcome(attempt)})."
                for attempt in attempts
                if attempt.points is None
            )
    if counted and counted.late_by and standing.penalty:
        lateness, cost = format_duration(counted.late_by), format_points(standing.penalty)
        remarks.append(f"It was late by {lateness}. Points deducted: {cost}.")
    for name, entry in standing.overrides.items():
        what = "the total" if name == TOTAL else name
        change = f"Your instructor set {what} to {format_points(entry.points)}."
        remarks.append(f"{change} {entry.comment}".strip())
    if standing.outstanding:
        remarks.append(f"This total leaves out {', '.join(standing.outstanding)}: not marked yet.")
    return remarks
