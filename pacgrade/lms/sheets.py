"""The columns that say who someone is, in any platform's sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from pacgrade.errors import PacgradeError
from pacgrade.gradebook.students import IdKind
from pacgrade.lms.records import Person, Platform
from pacgrade.tables.reading import Row, Table, heading_key, read_table

NAME = ("Full name", "Name", "Student Name", "Student", "Display Name", "Sortable Name")
GIVEN_NAME = ("First Name", "Given Name", "Given Names", "Forename", "First")
FAMILY_NAME = ("Last Name", "Surname", "Family Name", "Last")
EMAIL = ("Email", "Email address", "Student Email", "Mail")
SECTION = ("Section", "Sections", "Section Name")
GROUP = ("Group", "Group Name", "Team", "Team Name")
IDS = {
    IdKind.CANVAS: ("Canvas ID", "Canvas User ID"),
    IdKind.BRIGHTSPACE: ("Brightspace ID",),
    IdKind.MOODLE: ("Moodle ID", "Participant"),
    IdKind.FILE: ("File name", "File"),
    IdKind.LOGIN: ("Username", "SIS Login ID", "Login ID", "Login", "NetID"),
    IdKind.NUMBER: (
        *("SIS User ID", "OrgDefinedId", "Student ID", "SID", "ID number", "Student Number"),
        *("Student No", "User ID", "ID"),
    ),
}
_HEADINGS = (
    *(names[0] for names in (NAME, EMAIL, IDS[IdKind.LOGIN])),
    "Student ID",
    *(name for names in (NAME, GIVEN_NAME, FAMILY_NAME, EMAIL, SECTION, GROUP) for name in names),
    *(name for names in IDS.values() for name in names),
    *("Identifier", "Grade"),
)


@dataclass(frozen=True)
class Sheet:
    """A table whose headings have been put into English."""

    table: Table
    own_headings: list[str]


@dataclass(frozen=True)
class Roster:
    platform: Platform
    sheet: Sheet
    people: list[Person]
    rows: list[Row]
    """One for each of `people`."""


def read_sheet(path: Path, headings: Mapping[str, str]) -> Sheet:
    table = read_table(path, (*_HEADINGS, *headings.values()))
    english = {heading_key(theirs): ours for ours, theirs in headings.items()}
    translated = [english.get(heading_key(heading), heading) for heading in table.headings]
    return Sheet(replace(table, headings=translated), table.headings)


def choose_column(table: Table, titles: Mapping[int, str], wanted: tuple[str, ...]) -> int:
    """The assignment's column. Never the only or the nearest one: that could overwrite grades."""
    for key in filter(None, map(heading_key, wanted)):
        found = [
            column
            for column, title in titles.items()
            if key in (heading_key(title), heading_key(table.headings[column]))
        ]
        # "Quiz 1.1" and "Quiz 11" have one key.
        exact = [c for c in found if {titles[c], table.headings[c]}.intersection(wanted)]
        if len(exact or found) == 1:
            return (exact or found)[0]
        if found:
            choices = " or ".join(repr(table.headings[column]) for column in found)
            raise PacgradeError(f"In {table.path}, choose {choices} with --column.")
    choices = ", ".join(map(repr, titles.values())) or "none"
    raise PacgradeError(
        f"{table.path} has no column for {wanted[0]!r}. Its assignments are: {choices}. "
        "Name one with --column, or create the assignment in the LMS and export the sheet again."
    )
