"""A course folder: its assignments, and where their files are."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from pacgrade.errors import CourseError
from pacgrade.files import files_under
from pacgrade.settings import (
    AssignmentSettings,
    CourseSettings,
    read_assignment_settings,
    read_settings,
)

COURSE_FOLDERS = ("solutions", "assignments", "autograder")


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
        return Assignment(self, name, read_assignment_settings(settings))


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
