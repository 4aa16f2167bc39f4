"""What a course's TOML files may say, and reading them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec

from pacgrade.errors import CourseError, PacgradeError
from pacgrade.files import decode_text
from pacgrade.sandbox.limits import Limits

Settings = TypeVar("Settings")
QuestionName = Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")]
Visibility = Literal["visible", "after_due_date", "after_published", "hidden"]


class CourseSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """autograder/course.toml"""

    title: str
    seed: str | int
    """Decides the hidden cases. Students must not learn it."""
    time_zone: str = ""
    """Such as America/Chicago. Due dates and submission times that name no zone are in it."""


Percent = Annotated[float, msgspec.Meta(ge=0, le=100)]
Amount = Annotated[float, msgspec.Meta(ge=0, le=100_000)]


class Policy(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """How raw scores become grades. A change needs no regrade."""

    due: datetime | None = None
    grace_minutes: Amount = 0
    """Work this late is on time. Past it, lateness counts from the due date."""
    late_percent: Percent = 0
    """Deducted for each `late_unit` begun."""
    late_unit: Literal["day", "hour"] = "day"
    late_percent_of: Literal["maximum", "score"] = "maximum"
    late_max_percent: Percent = 100
    late_limit_days: Amount | None = None
    """Work later than this earns nothing, and never replaces an earlier attempt."""
    lms_deducts: bool = False
    """The LMS has a late policy of its own, so lateness costs nothing here."""
    counts: Literal["latest", "best", "first"] = "latest"
    max_attempts: Annotated[int, msgspec.Meta(ge=1)] | None = None
    drop: tuple[str, ...] = ()
    """Checks, as QUESTION/FUNCTION, that count for nobody. The maximum falls by their points."""
    points: dict[str, Amount] = {}
    """What checks are worth, in place of what their code says."""


class AssignmentSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """autograder/NAME/assignment.toml"""

    title: str
    questions: Annotated[dict[QuestionName, str], msgspec.Meta(min_length=1)]
    """Each question's name and title, in order. Its checks are in test_NAME.py."""
    preload: tuple[str, ...] = ()
    """Modules imported once a worker, so that no submission pays for them."""
    packages: tuple[str, ...] = ()
    """Further packages that answers or checks import, named as pip takes them."""
    files: tuple[str, ...] = ()
    """Data files, as paths from the master's folder. Students get them beside the notebook."""
    pure_checks: bool = False
    """Each check depends only on its case and the student's answers, so it can be replayed."""
    limits: Limits = Limits()
    policy: Policy = msgspec.field(default_factory=Policy)
    feedback: Visibility = "visible"
    """When students see their scores and hints, where they submit to the grader themselves."""


def read_time(text: str) -> datetime:
    """ISO 8601, with or without a zone. A date alone means the end of that day."""
    text = text.strip()
    try:
        if not re.match(r"(19|2\d)\d\d-\d\d-\d\d", text):
            raise ValueError(text)
        return datetime.fromisoformat(text if ":" in text else f"{text}T23:59:59")
    except ValueError:
        raise PacgradeError(f"Write the time {text!r} as 2027-02-01 or 2027-02-01T23:59.") from None


def read_settings(path: Path, kind: type[Settings]) -> Settings:
    with _faults_named(path):
        return msgspec.convert(_read_table(path), kind, strict=False)


def read_assignment_settings(path: Path) -> AssignmentSettings:
    with _faults_named(path):
        table = _read_table(path)
        if isinstance(policy := table.get("policy"), dict) and "due" in policy:
            policy["due"] = read_time(str(policy["due"]))
        settings = msgspec.convert(table, AssignmentSettings, strict=False)
        for file in map(Path, settings.files):
            if file.is_absolute() or ".." in file.parts or file.suffix.lower() == ".ipynb":
                raise CourseError(f"{file} is not a data file in solutions/{path.parent.name}.")
        return settings


def _read_table(path: Path) -> Any:
    return msgspec.toml.decode(decode_text(path.read_bytes()))


@contextmanager
def _faults_named(path: Path) -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, PacgradeError) as error:
        raise CourseError(f"{path}: {error}") from None
