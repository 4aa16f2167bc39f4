"""Moves a class from one version of the checks to another, all at once or not at all."""

from typing import NamedTuple

from pacgrade.course import Assignment
from pacgrade.errors import PacgradeError
from pacgrade.gradebook.policy import Standing
from pacgrade.gradebook.records import Entry, Kind
from pacgrade.gradebook.standings import Standings
from pacgrade.gradebook.store import AUTOMATIC, Gradebook
from pacgrade.results import Status
from pacgrade.tables.cells import format_number


class Move(NamedTuple):
    student: str
    before: Standing
    after: Standing

    @property
    def change(self) -> float:
        return round((self.after.so_far or 0) - (self.before.so_far or 0), 6)

    @property
    def is_lost(self) -> bool:
        """Whether the attempt that had the score has a grader error now, or no result."""
        counted = self.before.counted
        if counted is None or counted.points is None:
            return False
        again = next(a for a in self.after.attempts if a.attempt.id == counted.attempt.id)
        scorecard = again.attempt.scorecard
        return again.points is None and (not scorecard or scorecard.status is Status.GRADER_ERROR)

    def describe(self) -> str:
        before, after = self.before.questions, self.after.questions
        parts = [
            f"{name} {_shown(before.get(name))} to {_shown(after.get(name))}"
            for name in before | after
            if before.get(name) != after.get(name)
        ]
        totals = f"{_shown(self.before.so_far)} to {_shown(self.after.so_far)}"
        if self.after.so_far is None:
            return f"{totals}: {self.after.status}"
        return f"{totals} ({self.change:+g}){': ' if parts else ''}{', '.join(parts)}"


class Regrade(NamedTuple):
    moves: list[Move]
    """Of those who had a score, the largest loss first."""
    newly_scored: int
    max_before: float
    max_after: float

    @property
    def moves_anyone(self) -> bool:
        return bool(self.moves) or self.max_before != self.max_after


def compare(book: Gradebook, assignment: Assignment, version: str) -> Regrade:
    """What adopting the version would do. Grade all that is `waiting` for it first."""
    old = Standings.load(book, assignment, strict=False)
    new = Standings.load(book, assignment, version)
    with book.transaction(writing=False):
        pairs = zip(old.rows(), new.rows(), strict=True)
    everyone = [Move(student.key, before, after) for (student, before), (_, after) in pairs]
    moves = [
        move
        for move in everyone
        if (
            move.before.so_far is not None
            and (move.before.so_far, move.before.questions)
            != (move.after.so_far, move.after.questions)
        )
        or move.is_lost
    ]
    moves.sort(key=lambda move: move.change)
    newly_scored = sum(m.before.so_far is None and m.after.so_far is not None for m in everyone)
    return Regrade(moves, newly_scored, old.rules.max_points, new.rules.max_points)


def apply(book: Gradebook, assignment: Assignment, version: str, author: str, reason: str) -> None:
    with book.transaction():
        moves = compare(book, assignment, version).moves
        if lost := [move.student for move in moves if move.is_lost]:
            raise PacgradeError(
                f"The changed checks give no score to {len(lost):,} who had one, such as "
                f"{lost[0]}, so no grade has changed. Mend the checks and run this again."
            )
        book.adopt(assignment.name, version, author, reason)
        for move in moves:
            entry = Entry(Kind.REGRADE, author, reason, comment=move.describe())
            book.record(assignment.name, move.student, entry)


def adopt_if_harmless(book: Gradebook, assignment: Assignment, version: str) -> Regrade | None:
    """Changed checks count at once only if they move nobody. Otherwise, returns who would move."""
    if book.version(assignment.name) in (version, None):
        return None
    if (regrade := compare(book, assignment, version)).moves_anyone:
        return regrade
    apply(book, assignment, version, AUTOMATIC, "the checks changed, and moved nobody")
    return None


def _shown(points: float | None) -> str:
    return "none" if points is None else format_number(points)
