"""Writes grades as each LMS imports them."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from pacgrade.gradebook.students import Student
from pacgrade.lms.records import Grade, Platform, Target, Upload


def export_grades(platform: Platform, grades: Sequence[Grade], target: Target) -> Upload:
    """Give a grade for every student of the course, with None for those who have no score."""
    raise NotImplementedError


def export_course(
    path: Path, students: Sequence[Student], points: Mapping[str, Mapping[str, float | None]]
) -> None:
    """One row a student and one column an assignment, as CSV or xlsx by the path's ending.

    `points` is by assignment, then by key.
    """
    raise NotImplementedError
