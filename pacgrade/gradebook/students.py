"""One person in a course, and the ids that each platform knows them by."""

import enum
import re
import unicodedata
from collections.abc import Iterable

from msgspec import Struct

from pacgrade.errors import PacgradeError


class IdKind(enum.StrEnum):
    CANVAS = "canvas"
    BRIGHTSPACE = "brightspace"
    NUMBER = "number"
    """The institution's own: SIS User ID, OrgDefinedId, SID, Student ID."""
    LOGIN = "login"
    LTI = "lti"
    """The `sub` of a launch."""
    LISTED = "listed"
    """The name on a roster that gives nothing else."""
    MOODLE = "moodle"
    """The participant id, which differs by assignment, as do all below."""
    MOODLE_GROUP = "moodle group"
    CANVAS_ANONYMOUS = "canvas anonymous"
    FILE = "file"

    def within(self, assignment: str) -> str:
        """The entry of `Student.ids` that holds this kind of id."""
        return self.value if self in _COURSE_WIDE else f"{self.value}:{assignment}"


_COURSE_WIDE = (
    IdKind.CANVAS,
    IdKind.BRIGHTSPACE,
    IdKind.NUMBER,
    IdKind.LOGIN,
    IdKind.LTI,
    IdKind.LISTED,
)


class Student(Struct, frozen=True, omit_defaults=True):
    """Made and kept up to date by `lms.matching.match_students`. Store it whole, as JSON."""

    key: str
    """The `student` column of grades.csv. It is given once, and is unique whatever the case.

    It is the first there is of file name, login, e-mail, name and id: any printable text.
    """
    name: str = ""
    email: str = ""
    section: str = ""
    ids: dict[str, str] = {}
    groups: dict[str, str] = {}
    """By assignment."""
    on_roster: bool = False
    """On the latest roster. False for everyone in a course that has had none."""

    def id(self, kind: IdKind, assignment: str = "") -> str:
        return self.ids.get(kind.within(assignment), "")


def name_words(name: str) -> list[str]:
    """The words of a name, without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    return re.findall(r"[^\W_]+", re.sub(r"[\u0300-\u036f'’]", "", letters))


def given_name_first(name: str) -> str:
    family, comma, given = name.partition(",")
    return " ".join((f"{given} {family}" if comma and "," not in given else name).split())


def comparable_id(value: str) -> str:
    """Spreadsheets drop leading zeros, and people vary the case."""
    return (value.lstrip("0") or "0") if value.isdecimal() else value.casefold()


class StudentFinder:
    """Finds whom a person means, on the command line or in a sheet, in constant time."""

    def __init__(self, students: Iterable[Student]) -> None:
        self._by_key: dict[str, Student] = {}
        self._by_text: dict[str, dict[str, Student]] = {}
        for student in students:
            self._by_key[student.key.casefold()] = student
            ids = [student.id(kind) for kind in (IdKind.LOGIN, IdKind.NUMBER, IdKind.CANVAS)]
            for text in (*map(comparable_id, (student.email, *ids)), _sorted_words(student.name)):
                if text:
                    self._by_text.setdefault(text, {})[student.key] = student

    def find(self, text: str) -> Student:
        """By key, or else by e-mail, login, id or whole name. Raises unless just one fits."""
        text = unicodedata.normalize("NFC", text.strip())
        if student := self._by_key.get(text.casefold()):
            return student
        found = self._by_text.get(comparable_id(text)) or self._by_text.get(_sorted_words(text))
        if not found:
            raise PacgradeError(f"There is no student {text!r}.")
        if len(found) > 1:
            raise PacgradeError(f"{text!r} could be {' or '.join(found)}. Use one of these.")
        return next(iter(found.values()))


def _sorted_words(name: str) -> str:
    return " ".join(sorted(name_words(name)))
