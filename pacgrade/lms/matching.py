"""Works out whose each attempt is, so that a person keeps one key all term."""

import enum
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct

from pacgrade.gradebook.students import Student
from pacgrade.lms.records import Attempt
from pacgrade.lms.rosters import Roster


class Doubt(enum.StrEnum):
    UNMATCHED = "unmatched"
    AMBIGUOUS = "ambiguous"
    GROUP = "perhaps a group"


class Problem(Struct, frozen=True):
    doubt: Doubt
    student: str
    """The key that the work is kept under meanwhile."""
    message: str


class Matching(NamedTuple):
    students: list[Student]
    """Everyone known, brought up to date. Store these in place of `known`.

    One who is not on the roster and owns no attempt needs no row in any report.
    """
    merged: dict[str, str]
    """Old key to kept key, where two records proved to be one person. Move what the old one has."""
    owners: dict[str, list[str]]
    """Keys by `Attempt.id`: several for a group, and never none.

    A better roster can change them, so store work by attempt and replace its owners on each run.
    """
    missing: list[str]
    """The keys of those on the roster who own none of these attempts."""
    problems: list[Problem]


def match_students(
    assignment: str,
    attempts: Sequence[Attempt],
    rosters: Sequence[Roster] = (),
    known: Iterable[Student] = (),
) -> Matching:
    """`known` is every student stored for the course. With no `rosters`, the last ones still hold.

    Work that cannot be matched gets a student of its own and a `Problem`, so it is still graded.
    """
    raise NotImplementedError
