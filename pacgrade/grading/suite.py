"""An assignment's checks with their cases, which are the same for everyone."""

import os
import random
from functools import partial

from pacgrade.checks.cases import DrawnCase, draw_cases
from pacgrade.checks.collection import Check, collect_checks
from pacgrade.checks.statistics import FALSE_ALARM_BUDGET
from pacgrade.course import Assignment
from pacgrade.grading.store import Store, checks_version
from pacgrade.results import Question, add_points
from pacgrade.sandbox.transcripts import Transcripts


class Suite:
    def __init__(self, assignment: Assignment) -> None:
        self.seed = str(assignment.course.settings.seed)
        self.version = checks_version(assignment)
        self.checks = collect_checks(assignment)
        self.store = Store(self.version)
        self.transcripts = Transcripts() if assignment.settings.pure_checks else None
        self.questions = [
            Question(name, title, add_points([check.points for check in self.of(name)]) or 0)
            for name, title in assignment.settings.questions.items()
        ]
        # Each worker takes its own order, so that on a first run they share the drawing.
        shuffled = random.Random(os.getpid()).sample(self.checks, len(self.checks))
        self._cases = {
            check: self.store.get(f"cases {check.id}", partial(draw_cases, check, self.seed))
            for check in shuffled
        }

    def of(self, question: str) -> list[Check]:
        return [check for check in self.checks if check.question == question]

    def cases(self, check: Check) -> list[DrawnCase]:
        return self._cases[check]

    def false_alarm_share(self, check: Check) -> float:
        """One case's part of the budget: equal for each statistical check, then for each case."""
        statistical = sum(other.is_statistical for other in self.checks)
        return FALSE_ALARM_BUDGET / statistical / len(self.cases(check))
