"""A course folder: where its files are and what its settings say."""

import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal, Self, TypeVar

import msgspec

from pacgrade.errors import CourseError, PacgradeError
from pacgrade.files import decode_text, files_under
from pacgrade.sandbox.limits import Limits

COURSE_FOLDERS = ("solutions", "assignments", "autograder")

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
    limits: Limits = Limits()
    policy: Policy = msgspec.field(default_factory=Policy)
    feedback: Visibility = "visible"
    """When students see their scores and hints, where they submit to the grader themselves."""


@dataclass(frozen=True)
class Course:
    root: Path
    settings: CourseSettings

    @classmethod
    def load(cls, root: Path) -> Self:
        root = root.resolve()
        settings = root / "autograder" / "course.toml"
        if not settings.is_file():
            raise CourseError(
                f"{root} is not a course: it has no autograder/course.toml. "
                "Name one with --course, or make one with `pacgrade init`."
            )
        return cls(root, read_settings(settings, CourseSettings))

    @classmethod
    def shipped(cls) -> Self:
        """The course that comes with pacgrade: inside a wheel, or beside a checkout's package."""
        package = Path(__file__).parent
        return cls.load(package / "shipped" if (package / "shipped").is_dir() else package.parent)

    def assignment_names(self) -> list[str]:
        return sorted(path.parent.name for path in self.root.glob("autograder/*/assignment.toml"))

    def assignment(self, name: str) -> "Assignment":
        names = self.assignment_names()
        if name not in names:
            raise CourseError(
                f"{self.root} has no assignment {name!r}. It has: {', '.join(names) or 'none'}."
            )
        settings = self.root / "autograder" / name / "assignment.toml"
        assignment = Assignment(self, name, read_settings(settings, AssignmentSettings))
        for file in map(Path, assignment.settings.files):
            if file.is_absolute() or ".." in file.parts or file.suffix.lower() == ".ipynb":
                raise CourseError(f"{settings}: {file} is not a data file in solutions/{name}.")
        return assignment


@dataclass(frozen=True)
class Assignment:
    course: Course
    name: str
    settings: AssignmentSettings

    @property
    def master(self) -> Path:
        return self.course.root / "solutions" / self.name / f"{self.name}.ipynb"

    @property
    def student_copy(self) -> Path:
        return self.course.root / "assignments" / self.name / f"{self.name}.ipynb"

    @property
    def checks_folder(self) -> Path:
        return self.course.root / "autograder" / self.name

    def data_beside(self, notebook: Path) -> dict[str, Path]:
        """The data files of the master, or of the student copy."""
        paths = {name: notebook.parent / name for name in self.settings.files}
        for path in paths.values():
            if not path.is_file():
                advice = "" if notebook == self.master else f" Run `pacgrade build {self.name}`."
                raise CourseError(f"{path} is no file, though assignment.toml lists it.{advice}")
        return paths

    def files_for_grading(self) -> dict[str, bytes]:
        """A course with only this assignment, by path. The hints are made with the master."""
        root, copy = self.course.root, self.student_copy
        paths = [root / "autograder" / "course.toml", self.master, copy]
        paths += [*self.data_beside(copy).values(), *files_under(self.checks_folder)]
        return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}

    def require_packages(self) -> None:
        from importlib import metadata

        from packaging.requirements import InvalidRequirement, Requirement

        for text in self.settings.packages:
            try:
                wanted = Requirement(text)
                if wanted.specifier.contains(metadata.version(wanted.name), prereleases=True):
                    continue
            except InvalidRequirement:
                raise CourseError(f"{self.checks_folder}: {text!r} names no package.") from None
            except metadata.PackageNotFoundError:
                pass
            raise CourseError(f"{self.name} needs a package. Run: pip install '{text}'")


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
    try:
        settings = msgspec.toml.decode(decode_text(path.read_bytes()))
        if isinstance(policy := settings.get("policy"), dict) and "due" in policy:
            policy["due"] = read_time(str(policy["due"]))
        return msgspec.convert(settings, kind, strict=False)
    except (msgspec.DecodeError, PacgradeError) as error:
        raise CourseError(f"{path}: {error}") from None
