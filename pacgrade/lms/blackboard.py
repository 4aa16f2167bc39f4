"""Blackboard Learn: the assignment file download and the Grade Center's offline sheet."""

import os
import re
from contextlib import suppress
from datetime import datetime
from functools import partial

from pacgrade.errors import PacgradeError
from pacgrade.files import decode_text
from pacgrade.gradebook.students import IdKind
from pacgrade.lms.listings import Listing, read_small_file
from pacgrade.lms.records import Attempt, Found, Person, Platform
from pacgrade.lms.sheets import Sheet, choose_column
from pacgrade.lms.uploads import Draft, add_comment, points_text
from pacgrade.tables.reading import Table, heading_key
from pacgrade.tables.writing import csv_bytes

# The title and the username may both hold underscores, and the word "attempt" may be translated.
_ENTRY = re.compile(
    r"(?P<owner>.+?_.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?P<rest>\.txt|_.+)", re.DOTALL
)
# A receipt's first line, in any language: "Name: Jane Doe (jdoe)".
_RECEIPT_NAME = re.compile(r"[^:\n]{1,40}:\s*(?P<name>.{0,200}) \((?P<login>[^()\n]+)\)\s*$", re.M)
_ASSIGNMENT = re.compile(r"(?P<title>.*?)\s*(?:\[(?P<details>[^\[\]]*)\])?\s*\|\d+", re.DOTALL)
_FEEDBACK = ("Grading Notes", "Notes Format", "Feedback to Learner", "Feedback Format")


def is_entry(name: str) -> bool:
    return bool(_ENTRY.fullmatch(name))


def find_attempts(listing: Listing) -> Found:
    files: dict[tuple[str, str], list[str]] = {}
    receipts: dict[tuple[str, str], str] = {}
    used = set()
    for name in listing.names:
        if match := _ENTRY.fullmatch(name):
            used.add(name)
            attempt = (match["owner"], match["time"])
            files.setdefault(attempt, [])
            if match["rest"] == ".txt":
                receipts[attempt] = name
            else:
                files[attempt].append(name)

    strays = set(listing.names) - used
    claims: dict[str, list[tuple[str, str]]] = {}
    people: dict[str, Person] = {}
    for attempt, name in receipts.items():
        receipt = decode_text(read_small_file(listing, name))
        if (who := _RECEIPT_NAME.match(receipt)) and attempt[0].endswith(f"_{who['login']}"):
            people[attempt[0]] = Person(who["name"].strip(), ids={IdKind.LOGIN: who["login"]})
        # Only the receipt links a mangled file name to its student.
        for stray in strays & {line.partition(":")[2].strip() for line in receipt.splitlines()}:
            claims.setdefault(stray, []).append(attempt)
    for stray, claimants in sorted(claims.items()):
        if len(claimants) == 1:
            files[claimants[0]].append(stray)
            used.add(stray)

    title = _title([owner for owner, _ in files], people)
    attempts = []
    for (owner, time), names in files.items():
        login = owner.removeprefix(title) if title else owner.rpartition("_")[2]
        person = people.get(owner) or Person(ids={IdKind.LOGIN: login})
        attempts.append(
            Attempt(
                f"blackboard/{person.ids[IdKind.LOGIN]}/{time}",
                Platform.BLACKBOARD,
                (person,),
                partial(listing.read, names),
                _time(time),
            )
        )
    return Found(attempts, used)


def _title(owners: list[str], people: dict[str, Person]) -> str:
    """What comes before the username, with its underscore."""
    for owner, person in people.items():
        return owner.removesuffix(person.ids[IdKind.LOGIN])
    shared = os.path.commonprefix(owners)  # noqa: RUF071 (these are not paths)
    return shared[: shared.rfind("_") + 1]


def _time(text: str) -> datetime | None:
    with suppress(ValueError):
        return datetime.strptime(text, "%Y-%m-%d-%H-%M-%S")
    return None


def is_sheet(table: Table) -> bool:
    keys = set(map(heading_key, table.headings))
    has_columns = any(map(_ASSIGNMENT.fullmatch, table.headings)) or "lastaccess" in keys
    return "username" in keys and has_columns


def is_preview_user(person: Person) -> bool:
    return person.ids.get(IdKind.LOGIN, "").endswith("_previewuser")


def write_upload(draft: Draft, sheet: Sheet | None) -> bytes:
    if sheet is None:
        raise PacgradeError(
            "Blackboard finds a column by an id that only its own sheet has. "
            "Download the Grade Center (Work Offline) and give it as --sheet."
        )
    table = sheet.table
    matches = {c: m for c, text in enumerate(table.headings) if (m := _ASSIGNMENT.fullmatch(text))}
    column = choose_column(table, {c: m["title"] for c, m in matches.items()}, draft.wanted_titles)
    details = matches[column]["details"] or ""
    if re.search(r"Percentage|Letter|Complete|Text", details):
        raise PacgradeError(
            f"Blackboard shows {table.headings[column]!r} as something other than points. "
            "Set its primary display to Score and download the sheet again."
        )
    maximum = re.search(r"\d[\d.,]*", details)
    draft.fit_to(maximum[0] if maximum else "")
    for line in draft.remaining():
        if line.row.at(column).casefold().startswith("exempt"):
            draft.leave_out(line, "is exempt in Blackboard")
    draft.note_replaced(column)

    # The feedback columns belong to the grade column just before them.
    after = table.headings[column + 1 : column + 1 + len(_FEEDBACK)]
    has_place = list(map(heading_key, after)) == list(map(heading_key, _FEEDBACK))
    has_comments = any(line.comment for line in draft.remaining())
    if has_comments and not has_place:
        draft.notes.append("Comments are left out: download this one column with its comments.")
    identity = (table.column("Last Name"), table.column("First Name"), table.require("Username"))
    before = [place for place in identity if place is not None]
    feedback = range(column + 1, column + 1 + len(_FEEDBACK)) if has_comments and has_place else []
    rows = [[sheet.own_headings[place] for place in (*before, column, *feedback)]]
    for line in draft.remaining():
        cells = [line.row.at(place) for place in feedback]
        if cells:
            cells[2] = add_comment(cells[2], line.comment)
            cells[3] = "HTML" if line.comment else cells[3]
        rows.append([*map(line.row.at, before), points_text(line.points), *cells])
    return csv_bytes(rows, quote_all=True)
