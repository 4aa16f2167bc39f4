"""What the platforms' modules have in common."""

import enum
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import NamedTuple, Protocol

from pacgrade.gradebook.students import IdKind, Student
from pacgrade.submissions.files import File


class Platform(enum.StrEnum):
    CANVAS = "canvas"
    MOODLE = "moodle"
    BLACKBOARD = "blackboard"
    BRIGHTSPACE = "brightspace"
    GRADESCOPE = "gradescope"
    PLAIN = "plain"


@dataclass(frozen=True)
class Person:
    """What one download or roster says of someone. In a download it may be a group."""

    name: str = ""
    email: str = ""
    section: str = ""
    group: str = ""
    ids: Mapping[IdKind, str] = field(default_factory=dict)


class Enrolment(Protocol):
    """A roster from a file, or from an LMS's API."""

    @property
    def people(self) -> list[Person]: ...


@dataclass(frozen=True)
class Attempt:
    id: str
    """Unique within the assignment, and the same in a later download, with or without a roster.

    Moodle and plain files do not tell attempts apart: new bytes under a known id are a new attempt.
    """
    platform: Platform
    people: tuple[Person, ...]
    read: Callable[[], list[File]]
    """Raises `Refusal`. Works in any thread while the download is open; cannot be pickled."""
    submitted_at: datetime | None = None
    """None if unknown. Naive where the format has no zone: read it in the course's zone."""
    due_at: datetime | None = None
    """This student's own, where the platform says."""
    is_late: bool | None = None
    """The LMS's own flag. Only Canvas has one."""
    sequence: int | None = None
    """Higher for a later attempt, where the platform gives an order but no time."""
    feedback_name: str = ""
    """Store this with `platform` for `write_feedback_zip`. Empty if none can be uploaded."""


class Grade(NamedTuple):
    student: Student
    points: float | None
    """None where the score is unknown. That student is left out of an upload."""
    comment: str = ""
    """Plain text. Only Moodle's and Blackboard's sheets have a place for it."""


class Rescale(enum.StrEnum):
    """What to do where the LMS's maximum is not ours. Its maximum is never changed."""

    REFUSE = "refuse"
    SCALE = "scale"
    KEEP = "keep"


@dataclass(frozen=True)
class Target:
    """Where in the LMS the grades go."""

    assignment: str
    title: str
    max_points: float
    sheet: Path | None = None
    """The instructor's gradebook export or Moodle worksheet. It is only read."""
    column: str = ""
    """The assignment's name in the LMS, where that is neither `assignment` nor `title`."""
    rescale: Rescale = Rescale.REFUSE
    """Messages call these last three --sheet, --column and --rescale."""
    headings: Mapping[str, str] = field(default_factory=dict)
    """For a sheet in another language: {"Grade": "Bewertung", ...}."""


class Upload(NamedTuple):
    data: bytes
    """A CSV file."""
    written: list[str]
    """The keys of the students in it."""
    left_out: dict[str, str]
    """Why, by key, for each student who has points but is not in it."""
    notes: list[str]
    """For the instructor to read before uploading."""


class Found(NamedTuple):
    """What one platform's reader makes of a folder."""

    attempts: list[Attempt]
    used: set[str]
    """The names in the folder that it accounts for."""
