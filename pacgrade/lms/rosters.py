"""Reads who is in the class, from an LMS's own export or a plain table."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from pacgrade.errors import PacgradeError
from pacgrade.gradebook.students import IdKind, comparable_id, given_name_first, name_words
from pacgrade.lms import blackboard, brightspace, canvas, moodle, sheets
from pacgrade.lms.records import Person, Platform
from pacgrade.lms.sheets import Roster
from pacgrade.submissions.discovery import student_name
from pacgrade.submissions.files import printable
from pacgrade.tables.reading import Row, Table

__all__ = ["Roster", "read_roster"]

_IS_SHEET_OF = {
    Platform.MOODLE: moodle.is_sheet,
    Platform.CANVAS: canvas.is_sheet,
    Platform.BRIGHTSPACE: brightspace.is_sheet,
    Platform.BLACKBOARD: blackboard.is_sheet,
}
_NO_ID = frozenset({"-", "--", "?", "n/a", "#n/a", "none", "null", "unknown", "tbd"})
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
_SUMMARY = re.compile(r"(grand )?total( students)?:?( \d+)?|average|mean|count", re.IGNORECASE)


def read_roster(path: Path, *, headings: Mapping[str, str] | None = None) -> Roster:
    """`headings` is for a sheet in another language: {"Full name": "Vollständiger Name", ...}."""
    sheet = sheets.read_sheet(path, headings or {})
    table = sheet.table
    platform = next((p for p, fits in _IS_SHEET_OF.items() if fits(table)), Platform.PLAIN)
    listed = _without_repeats(table, list(_people(table, platform)))
    if not listed:
        raise PacgradeError(f"{path} lists no students by name, e-mail, login or id.")
    return Roster(platform, sheet, [person for _, person in listed], [row for row, _ in listed])


def _people(table: Table, platform: Platform) -> Iterator[tuple[Row, Person]]:
    id_names = dict(sheets.IDS)
    if platform is Platform.CANVAS:
        id_names |= {IdKind.CANVAS: ("ID",), IdKind.NUMBER: ("SIS User ID",)}
    elif platform is Platform.MOODLE:
        id_names |= {IdKind.MOODLE: ("Identifier",)}
    id_columns = {kind: table.column(*names) for kind, names in id_names.items()}
    full, given, family, email, section, group = (
        table.column(*names)
        for names in (
            *(sheets.NAME, sheets.GIVEN_NAME, sheets.FAMILY_NAME),
            *(sheets.EMAIL, sheets.SECTION, sheets.GROUP),
        )
    )
    if given is None and family is not None and table.column("Name") == full:
        given, full = full, None  # "Name" beside "Surname".
    for row in table.rows:
        name = given_name_first(row.at(full)) or f"{row.at(given)} {row.at(family)}"
        ids = {kind: _id(table, row, kind, row.at(column)) for kind, column in id_columns.items()}
        address = re.search(r"[^\s<>:,;]{1,99}@[^\s<>,;]+", row.at(email))
        person = Person(
            _one_line(name),
            printable(address[0]) if address else "",
            _one_line(row.at(section)),
            _one_line(row.at(group)),
            {kind: value for kind, value in ids.items() if value},
        )
        if _is_student(person, row, platform):
            yield row, person


def _one_line(text: str) -> str:
    # Joiners belong in Persian and Indic names, so only control characters go.
    return " ".join(re.sub(r"[\0-\x1f\x7f-\x9f]", " ", text).split())


def _id(table: Table, row: Row, kind: IdKind, text: str) -> str:
    text = _one_line(text).removeprefix("#")
    if text.casefold() in _NO_ID:
        return ""
    if kind is IdKind.FILE:
        return student_name(text, is_folder=not re.search(r"\.(ipynb|py|zip)$", text))
    if kind is IdKind.MOODLE:
        return moodle.participant_id(text)
    if _ROUNDED.fullmatch(text):
        raise table.error(row, f"a spreadsheet rounded the id to {text}. Use the original file.")
    if re.fullmatch(r"\d+[.,]00?|\d{1,3}([,. ]\d{3})+", text) and kind is not IdKind.LOGIN:
        return re.sub(r"[.,]00?$|\D", "", text)  # Formatted as a number.
    return text


def _is_student(person: Person, row: Row, platform: Platform) -> bool:
    if platform is Platform.CANVAS:
        return canvas.is_student(person)
    if platform is Platform.MOODLE:
        return IdKind.MOODLE in person.ids
    if platform is Platform.BLACKBOARD and blackboard.is_preview_user(person):
        return False
    is_summary = not person.email and _SUMMARY.fullmatch(next(filter(None, row.cells)))
    return not is_summary and bool(name_words(person.name) or person.email or person.ids)


def _without_repeats(table: Table, listed: list[tuple[Row, Person]]) -> list[tuple[Row, Person]]:
    """Someone in two sections is listed twice. Two people with one id are a mistake."""
    kept: list[tuple[Row, Person]] = []
    places: dict[tuple[str, str], int] = {}
    names: Counter[str] = Counter()
    for row, person in listed:
        marks = [(kind.value, comparable_id(value)) for kind, value in person.ids.items()]
        if not marks and person.email:
            marks = [("e-mail", person.email.casefold())]
        elif not marks:
            name = " ".join(name_words(person.name))
            names[name] += 1
            person = replace(person, ids={IdKind.LISTED: f"{name} {names[name]}"})
        repeated = next((mark for mark in marks if mark in places), None)
        if repeated is None:
            places |= dict.fromkeys(marks, len(kept))
            kept.append((row, person))
            continue
        first_row, first = kept[places[repeated]]
        if (name_words(first.name), first.ids) != (name_words(person.name), person.ids):
            kind, value = repeated
            raise table.error(row, f"row {first_row.number} has the same id ({kind} {value}).")
        sections = dict.fromkeys(filter(None, (*first.section.split(" and "), person.section)))
        kept[places[repeated]] = (first_row, replace(first, section=" and ".join(sections)))
    # An address that several share, such as a placeholder, tells nobody apart.
    uses = Counter(person.email.casefold() for _, person in kept)
    return [(r, replace(p, email="") if uses[p.email.casefold()] > 1 else p) for r, p in kept]
