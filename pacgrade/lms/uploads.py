"""The rules that every platform's upload follows."""

import html
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pacgrade.errors import PacgradeError
from pacgrade.gradebook.students import Student
from pacgrade.lms.records import Grade, Rescale, Target
from pacgrade.tables.cells import format_number, parse_number
from pacgrade.tables.reading import Row


class Line(NamedTuple):
    student: Student
    points: float
    comment: str
    row: Row
    """The student's row of the instructor's sheet; empty where there is no sheet."""


@dataclass
class Draft:
    """An upload in the making. It holds only students who have points, so it blanks nobody."""

    target: Target
    lines: list[Line]
    left_out: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    maximum: float = math.inf
    """The LMS's, once `fit_to` has found it."""

    @property
    def wanted_titles(self) -> tuple[str, ...]:
        target = self.target
        return (target.column,) if target.column else (target.assignment, target.title)

    @property
    def title(self) -> str:
        return self.target.column or self.target.title or self.target.assignment

    def leave_out(self, line: Line, reason: str) -> None:
        self.left_out[line.student.key] = reason

    def remaining(self) -> Iterator[Line]:
        return (line for line in self.lines if line.student.key not in self.left_out)

    def fit_to(self, maximum: str) -> None:
        """Bring the points into line with the LMS's maximum, as its sheet spells it."""
        ours, theirs = self.target.max_points, number_or_none(maximum)
        self.maximum = ours if theirs is None else theirs
        if theirs is None:
            self.notes.append(f"Check that the assignment is out of {ours:g} in the LMS.")
            return
        if abs(theirs - ours) < 0.005:
            return
        difference = f"{self.target.assignment} is out of {ours:g} here and {theirs:g} in the LMS"
        if self.target.rescale is Rescale.KEEP:
            self.notes.append(f"{difference}. The points are written as they are.")
        elif self.target.rescale is Rescale.SCALE and ours > 0 and theirs > 0:
            self.notes.append(f"{difference}. The points are scaled to match.")
            self.lines = [line._replace(points=line.points * theirs / ours) for line in self.lines]
        else:
            scale = "--rescale scale to convert the points or " if ours > 0 and theirs > 0 else ""
            raise PacgradeError(
                f"{difference}. Change it there and export the sheet again, "
                f"or give {scale}--rescale keep to write them as they are."
            )

    def note_replaced(self, column: int) -> None:
        replaced = [
            line.student.key
            for line in self.remaining()
            if line.row.at(column)
            and number_or_none(line.row.at(column)) != float(points_text(line.points))
        ]
        if replaced:
            self.notes.append(f"This replaces a different grade for {some(replaced)}.")


def scored(grades: Sequence[Grade]) -> Iterator[Line]:
    for student, points, comment in grades:
        if points is not None:
            yield Line(student, points, comment.strip(), Row(0, []))


def points_text(points: float) -> str:
    return format_number(round(points, 2))


def number_or_none(text: str) -> float | None:
    try:
        return parse_number(text)
    except ValueError:
        return None


def some(names: Sequence[str], most: int = 8) -> str:
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def add_comment(existing: str, comment: str) -> str:
    """The HTML of a comment cell: what was there, and then ours unless it is there already."""
    ours = "<br>".join(html.escape(comment, quote=False).splitlines())
    plain_existing = " ".join(html.unescape(re.sub(r"<[^<>]*>", " ", existing)).split())
    is_there = f" {' '.join(comment.split())} " in f" {plain_existing} "
    both = "<br>".join(filter(None, (existing, "" if is_there else ours)))
    # As an entity, a leading sign is no formula, and needs no apostrophe that students would see.
    return re.sub(r"^[-=+@]", lambda sign: f"&#{ord(sign[0])};", both)
