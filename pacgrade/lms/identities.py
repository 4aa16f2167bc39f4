"""Gathers what downloads and rosters say of people into one record for each person."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations

from pacgrade.gradebook.students import IdKind, Student, comparable_id, name_words
from pacgrade.lms.records import Person
from pacgrade.submissions.files import printable

EMAIL = "email"
MAX_NAMESAKES = 20
"""A name that more people share matches nobody. This keeps matching linear."""

_PLATFORM_IDS = (IdKind.CANVAS.value, IdKind.BRIGHTSPACE.value)
_LASTING_IDS = (*_PLATFORM_IDS, IdKind.NUMBER.value, IdKind.LOGIN.value, EMAIL)
_MAX_KEY_LENGTH = 80


@dataclass(eq=False)
class Record:
    key: str = ""
    """Empty for someone new, until `Register.finish`."""
    name: str = ""
    section: str = ""
    ids: dict[str, str] = field(default_factory=dict)
    """With the e-mail address."""
    groups: dict[str, str] = field(default_factory=dict)
    rosters: set[int] = field(default_factory=set)
    """Two rows of one roster are two people."""
    position: int = 0
    merged_into: "Record | None" = None

    def resolved(self) -> "Record":
        return self.merged_into.resolved() if self.merged_into else self

    def compare(self, other: "Record") -> dict[str, bool]:
        """Whether they agree, for each kind of id that both have."""
        return {
            kind: _mark(kind, value) == _mark(kind, other.ids[kind])
            for kind, value in self.ids.items()
            if kind in other.ids
        }

    def could_be(self, other: "Record") -> bool:
        return not self.rosters & other.rosters and all(self.compare(other).values())

    def is_same(self, other: "Record") -> bool:
        """Of two that share an id. An address can change; a Moodle id can have been misplaced."""
        agreement = self.compare(other)
        if self.rosters & other.rosters or not all(agreement.get(k, True) for k in _PLATFORM_IDS):
            return False
        lasting = [agreement[kind] for kind in _LASTING_IDS if kind in agreement]
        # Students type their own number into Gradescope, and may type a classmate's.
        if lasting.count(True) == 1 and agreement.get(IdKind.NUMBER.value):
            return not (self.name and other.name) or shares_a_word(self.name, other.name)
        return any(lasting) or not lasting


def squash(text: str) -> str:
    return "".join(name_words(text))


def shares_a_word(name: str, other: str) -> bool:
    return not set(name_words(name)).isdisjoint(name_words(other))


def name_forms(name: str) -> set[str]:
    """Given name first or last, run together as in Canvas's "doejane"."""
    words = name_words(name)
    return {"".join(words[cut:] + words[:cut]) for cut in range(min(len(words), 8))}


class Register:
    def __init__(self, assignment: str, known: Iterable[Student]) -> None:
        self.assignment = assignment
        self.records: list[Record] = []
        self._holders: dict[tuple[str, str], Record] = {}
        self._by_label: dict[str, list[Record]] = {}
        self._labels: dict[Record, set[str]] = {}
        self._by_key: dict[str, Record] = {}
        for student in known:
            ids = student.ids | ({EMAIL: student.email} if student.email else {})
            rosters = {0} if student.on_roster else set()
            groups = dict(student.groups)
            record = Record(student.key, student.name, student.section, ids, groups, rosters)
            self._by_key[student.key] = record
            self._append(record)

    def holder(self, kind: IdKind, value: str) -> Record | None:
        return self._holder(kind.within(self.assignment), value)

    def _holder(self, kind: str, value: str) -> Record | None:
        """None too if the one who had this id has since been given another."""
        mark = _mark(kind, value)
        record = self._holders[mark].resolved() if mark in self._holders else None
        return record if record and _mark(kind, record.ids.get(kind, "")) == mark else None

    def add(self, person: Person, roster: int | None = None) -> Record:
        """Joins whoever has one of the same ids. A roster overrides; a download fills gaps."""
        ids = {kind.within(self.assignment): value for kind, value in person.ids.items()}
        new = Record("", person.name, person.section, ids)
        new.ids |= {EMAIL: person.email} if person.email else {}
        new.rosters = set() if roster is None else {roster}
        new.groups = {self.assignment: person.group} if person.group else {}
        holders = {mark: self._holder(*mark) for mark in new.ids.items()}
        same = [holder.resolved() for holder in holders.values() if holder]
        # With no roster, ada.ipynb is the "ada" of last week, even beside an Ada.ipynb.
        namesake = self._by_key.get(person.ids.get(IdKind.FILE, ""))
        if roster is None and not same and namesake and _is_only_a_file(namesake.resolved()):
            same.append(namesake.resolved())
        self._append(new, claim=False)
        for other in dict.fromkeys(same):
            mine, other = new.resolved(), other.resolved()
            if other is not mine and mine.is_same(other):
                self._merge(*((other, mine) if roster is None else (mine, other)))
        mine = new.resolved()
        for (kind, value), holder in holders.items():
            if holder and holder.resolved() is not mine and mine.ids.get(kind) == value:
                # The id has two claimants, and only a roster can take it from the first.
                (mine if roster is None else holder.resolved()).ids.pop(kind, None)
        self._claim(mine)
        return mine

    def link_by_name(self, records: Iterable[Record]) -> None:
        """Join those with no id in common where a name, login or address leaves no other choice."""
        for record in self._current():
            self._labels[record] = self._labels_of(record)
            for label in self._labels[record]:
                self._by_label.setdefault(label, []).append(record)
        options: dict[Record, list[Record]] = {}

        def options_of(record: Record) -> list[Record]:
            if record not in options:
                options[record] = self.options(record)
            return options[record]

        def is_clear(record: Record) -> bool:
            return all(one.could_be(other) for one, other in combinations(options_of(record), 2))

        def has_rival(record: Record, wanted: Record) -> bool:
            others = (other for other in options_of(wanted) if other is not record)
            return any(not other.could_be(record) and is_clear(other) for other in others)

        # All are decided before any is joined, so the order of files and rows changes nothing.
        pairs = [
            (record, other)
            for record in dict.fromkeys(record.resolved() for record in records)
            if is_clear(record)
            for other in options_of(record)
            if not has_rival(record, other) and (is_clear(other) or _is_settled(other, record))
        ]
        for pair in pairs:
            one, other = sorted((r.resolved() for r in pair), key=lambda r: not r.rosters)
            if one is not other and one.could_be(other):
                self._merge(one, other)

    def options(self, record: Record) -> list[Record]:
        """Who else this could be. Among namesakes, the login in an address decides."""
        # To have handed in one file does not rule out a second, as to have another id would.
        is_file = _is_only_a_file(record)
        possible = [
            r for r in self.namesakes(record) if r.could_be(record) or (is_file and r.rosters)
        ]
        closer = [r for r in possible if _is_address_of(r, record) or _is_address_of(record, r)]
        return closer or possible

    def namesakes(self, record: Record) -> list[Record]:
        """Others with the same name, login or address. For use after `link_by_name`."""
        lists = (self._by_label[label] for label in self._labels[record])
        found = {r.resolved() for same in lists if len(same) <= MAX_NAMESAKES for r in same}
        return sorted(found - {record}, key=lambda other: other.position)

    def finish(self) -> tuple[list[Student], dict[str, str]]:
        """Everyone, with keys for the new, and the keys that were merged away."""
        taken = {key.casefold() for key in self._by_key}
        counts: dict[str, int] = {}
        students = []
        for record in self._current():
            if not record.key:
                record.key = stem = self._key_for(record)
                while record.key.casefold() in taken:
                    counts[stem] = counts.get(stem, 1) + 1
                    record.key = f"{stem}-{counts[stem]}"
                taken.add(record.key.casefold())
            ids = {kind: value for kind, value in record.ids.items() if kind != EMAIL}
            email = record.ids.get(EMAIL, "")
            details = (record.name, email, record.section, ids, record.groups)
            students.append(Student(record.key, *details, on_roster=bool(record.rosters)))
        kept = {key: record.resolved().key for key, record in self._by_key.items()}
        return students, {old: new for old, new in kept.items() if old != new}

    def _current(self) -> list[Record]:
        return [record for record in self.records if not record.merged_into]

    def _append(self, record: Record, *, claim: bool = True) -> None:
        record.position = len(self.records)
        self.records.append(record)
        if claim:
            self._claim(record)

    def _claim(self, record: Record) -> None:
        self._holders |= {_mark(*mark): record for mark in record.ids.items()}

    def _merge(self, trusted: Record, other: Record) -> None:
        """The older record, and so its key, is kept, unless only the newer has a lasting id."""
        kept, gone = sorted((trusted, other), key=lambda r: (not r.key, r.position))
        if gone.key and _lasting(gone) and not _lasting(kept):
            kept, gone = gone, kept
        kept.name, kept.section = trusted.name or other.name, trusted.section or other.section
        kept.ids, kept.groups = other.ids | trusted.ids, other.groups | trusted.groups
        kept.rosters = trusted.rosters | other.rosters
        gone.merged_into = kept

    def _labels_of(self, record: Record) -> set[str]:
        login, email = record.ids.get(IdKind.LOGIN.value, ""), record.ids.get(EMAIL, "")
        number = comparable_id(record.ids.get(IdKind.NUMBER.value, ""))
        texts = [login, login.partition("@")[0], email, email.partition("@")[0], number]
        if login:
            texts.append(f"{login} {record.name}")  # As Brightspace can name a file.
        labels = name_forms(record.name) | set(map(squash, texts))
        if not record.name and not _lasting(record):
            for kind, value in record.ids.items():
                if kind.startswith(f"{IdKind.FILE}:"):
                    labels |= _file_labels(value, kind.partition(":")[2])
        return labels - {""}

    def _key_for(self, record: Record) -> str:
        def own(kind: IdKind) -> str:
            return record.ids.get(kind.within(self.assignment), "")

        choices = (
            "" if record.rosters else own(IdKind.FILE),
            own(IdKind.LOGIN),
            record.ids.get(EMAIL, ""),
            record.name,
            own(IdKind.NUMBER),
            *(f"{kind.partition(':')[0]} {value}" for kind, value in record.ids.items()),
        )
        key = printable(unicodedata.normalize("NFC", next(filter(str.strip, choices), "student")))
        return key[:_MAX_KEY_LENGTH].strip()


def _mark(kind: str, value: str) -> tuple[str, str]:
    # Two files may differ only in case.
    return kind, value if kind.startswith(f"{IdKind.FILE}:") else comparable_id(value)


def _lasting(record: Record) -> bool:
    return any(kind in record.ids for kind in _LASTING_IDS)


def _is_address_of(record: Record, other: Record) -> bool:
    login = other.ids.get(IdKind.LOGIN.value, "").casefold()
    email = record.ids.get(EMAIL, "").casefold()
    return bool(login) and login in (email, email.partition("@")[0])


def _is_settled(record: Record, suitor: Record) -> bool:
    """Whether its own ids say who it is, so that namesakes elsewhere cast no doubt on it."""
    return bool(record.rosters) and not suitor.rosters


def _is_only_a_file(record: Record) -> bool:
    return all(kind.startswith(f"{IdKind.FILE}:") for kind in record.ids)


def _file_labels(file: str, assignment: str) -> set[str]:
    """hw1_ada.ipynb and ada/hw1.ipynb are both Ada's, and hw1.ipynb is nobody's."""
    words = " ".join(name_words(file))
    rest = f" {words} ".replace(f" {' '.join(name_words(assignment))} ", " ").strip()
    login = squash(file.partition("@")[0]) if "@" in file else ""
    return name_forms(rest) | {comparable_id(rest), login}
