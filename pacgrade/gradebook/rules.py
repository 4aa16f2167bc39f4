"""An assignment's policy, with what each of its checks and questions is worth under it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import tzinfo
from functools import cached_property
from typing import Self

from msgspec import structs

from pacgrade.course import Assignment
from pacgrade.errors import CourseError
from pacgrade.gradebook.times import course_zone
from pacgrade.results import Outline, WrittenQuestion, add_points
from pacgrade.settings import Policy
from pacgrade.submissions.handout import Handout
from pacgrade.submissions.written import written_questions


@dataclass(frozen=True)
class Rules:
    policy: Policy
    zone: tzinfo
    outline: Outline
    written: Sequence[WrittenQuestion] = ()

    @classmethod
    def load(cls, assignment: Assignment, outline: Outline, *, strict: bool = True) -> Self:
        """If `strict`, every check that the policy names must be in the outline."""
        policy = assignment.settings.policy
        unknown = [name for name in (*policy.drop, *policy.points) if name not in outline.checks]
        if strict and unknown and outline.checks:
            raise CourseError(
                f"{assignment.checks_folder / 'assignment.toml'}: the policy names {unknown[0]!r}, "
                f"which is not among the checks that scored the class: {', '.join(outline.checks)}."
            )
        zone = course_zone(assignment.course, required=policy.due is not None)
        return cls(policy, zone, outline, written_questions(Handout.load(assignment).notebook))

    def without_lateness(self) -> Self:
        return replace(self, policy=structs.replace(self.policy, lms_deducts=True))

    @cached_property
    def worth(self) -> dict[str, dict[str, float]]:
        """By question, then by check."""
        worth: dict[str, dict[str, float]] = {q.name: {} for q in self.outline.questions}
        for check, points in self.outline.checks.items():
            points = 0 if check in self.policy.drop else self.policy.points.get(check, points)
            worth[check.partition("/")[0]][check] = points
        return worth

    @cached_property
    def maxima(self) -> dict[str, float]:
        """By question, the written ones last."""
        maxima = {}
        for question in self.outline.questions:
            points = add_points([*self.worth[question.name].values()])
            maxima[question.name] = question.max_points if points is None else points
        return maxima | {question.name: question.max_points for question in self.written}

    @cached_property
    def max_points(self) -> float:
        return add_points([*self.maxima.values()]) or 0
