"""Canvas: the "Download Submissions" zip, the gradebook's CSV file and feedback re-upload."""

import re
from collections import Counter
from functools import partial
from typing import NamedTuple

from pacgrade.gradebook.students import IdKind
from pacgrade.lms.listings import Listing
from pacgrade.lms.records import Attempt, Found, Person, Platform
from pacgrade.lms.sheets import Sheet, choose_column
from pacgrade.lms.uploads import Draft, points_text
from pacgrade.tables.reading import Table, heading_key
from pacgrade.tables.writing import csv_bytes

_END = r"(?:(?P<attachment>[1-9]\d*)_.+|(?:text|link)\.html)"
_NAMED = re.compile(rf"(?P<name>[^\sA-Z.]*?)_(?P<late>LATE_|late_)?(?P<user>[1-9]\d*)_{_END}")
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?anon_(?P<user>[A-Za-z0-9]{{5}})_{_END}")
# As in otter's hw1_2027_10_15T09_30_00_123456.zip.
_DATED = re.compile(r"\D*\d?\d?_(19|20)\d\d_\d\d?_\d\d?(?!\d)")
_ASSIGNMENT = re.compile(r"(.*) \(\d+\)", re.DOTALL)
_IDENTITY = ("ID", "SIS User ID", "SIS Login ID", "Section")
_DROPPED_TITLES = re.compile(r"(Current|Final) (Score|Points|Grade)")


class _Name(NamedTuple):
    name: str
    user: str
    attachment: str
    is_late: bool
    is_anonymous: bool = False


def _parse(name: str) -> _Name | None:
    if match := _ANONYMOUS.fullmatch(name):
        return _Name("", match["user"], match["attachment"] or "", bool(match["late"]), True)
    if (match := _NAMED.fullmatch(name)) and not _DATED.match(name):
        return _Name(match["name"], match["user"], match["attachment"] or "", bool(match["late"]))
    return None


def is_entry(name: str) -> bool:
    return _parse(name) is not None


def find_attempts(listing: Listing) -> Found:
    parsed = {name: parts for name in listing.names if (parts := _parse(name))}
    _mend_numbered_groups(parsed)
    # hw_1_2_ada.ipynb and hw_1_2_bob.ipynb are not Canvas's: it gives each file its own number.
    uses = Counter((parts.user, parts.attachment) for parts in parsed.values() if parts.attachment)
    if len(uses) * 2 <= uses.total() and uses:
        return Found([], set())
    users: dict[str, list[str]] = {}
    for name, parts in parsed.items():
        users.setdefault(parts.user, []).append(name)
    attempts = []
    for user, names in users.items():
        first = max((parsed[name] for name in names), key=lambda parts: bool(parts.attachment))
        kind = IdKind.CANVAS_ANONYMOUS if first.is_anonymous else IdKind.CANVAS
        attachments = [parsed[name].attachment for name in names]
        attempts.append(
            Attempt(
                attempt_id(user, attachments),
                Platform.CANVAS,
                (Person(first.name, ids={kind: user}),),
                partial(listing.read, names),
                is_late=first.is_late,
                sequence=max(int(number or 0) for number in attachments),
                feedback_name=_feedback_name(first),
            )
        )
    return Found(attempts, set(parsed))


def attempt_id(user: str, attachments: list[str]) -> str:
    """The same from the zip and from the API."""
    return f"canvas/{user}/{'+'.join(sorted(attachments))}"


def _mend_numbered_groups(parsed: dict[str, _Name]) -> None:
    """In team_1_4021_998877_hw1.ipynb the user is 4021; in doe_4021_998877_1_hw.ipynb, too.

    Attachments of one assignment have ids of about one length, which tells the two apart.
    """
    runs = {
        name: run.groups()
        for name, parts in parsed.items()
        if not parts.is_anonymous
        and (run := re.match(r"_(\d+)_(\d+)_(\d+)_.", name[len(parts.name) :]))
    }
    usual = {len(parts.attachment) for name, parts in parsed.items() if name not in runs} - {0}
    for name, (first, second, third) in runs.items():
        is_group = len(first) <= 3 and len(second) <= len(third) > 4
        if (len(second) in usual) != (len(third) in usual):
            is_group = len(third) in usual
        if is_group:
            parsed[name] = _Name(f"{parsed[name].name}_{first}", second, third, is_late=False)


def _feedback_name(parts: _Name) -> str:
    if not parts.attachment:
        return ""
    # Canvas takes the first two parts that are all digits for the user and the attachment.
    name = "anon" if parts.is_anonymous else re.sub(r"[\W_]", "", parts.name)[:50]
    name = f"student{name}" if name.isdigit() or not name else name
    return f"{name}_{parts.user}_{parts.attachment}_feedback.html"


def is_sheet(table: Table) -> bool:
    keys = set(map(heading_key, table.headings))
    has_points_row = any(_is_points_row(row.cells) for row in table.rows[:3])
    return "id" in keys and (has_points_row or bool(keys & {"sisloginid", "sisuserid"}))


def _is_points_row(cells: list[str]) -> bool:
    return "pointspossible" in map(heading_key, cells)


def is_student(person: Person) -> bool:
    """Not the rows of points and posting policy, nor the test student."""
    return IdKind.CANVAS in person.ids and not is_test_login(person.ids.get(IdKind.LOGIN, ""))


def is_test_login(login: str) -> bool:
    return bool(re.fullmatch(r"[0-9a-f]{40}", login))


def write_upload(draft: Draft, sheet: Sheet | None) -> bytes:
    """Without the Points Possible row, which would change the assignment's points."""
    heading = _fit_to_sheet(draft, sheet.table) if sheet else draft.title
    if sheet is None:
        draft.fit_to("")
        draft.notes.append(
            f"Unless one is named exactly {heading!r}, Canvas makes a new assignment."
        )
    if _DROPPED_TITLES.search(heading):
        draft.notes.append(f"Canvas takes {heading!r} for a total and ignores it. Rename it there.")
    rows = [["Student", *_IDENTITY, heading]]
    for line in draft.remaining():
        student = line.student
        if not student.id(IdKind.CANVAS):
            draft.leave_out(line, "has no Canvas id; give the gradebook's export as --sheet")
            continue
        # The other ids may come from elsewhere, and Canvas looks no further than its own.
        identity = [student.id(IdKind.CANVAS), "", "", student.section]
        if sheet:
            identity[1:] = (line.row.at(sheet.table.column(name)) for name in _IDENTITY[1:])
        rows.append([student.name or student.key, *identity, points_text(line.points)])
    return csv_bytes(rows, bom=False)


def _fit_to_sheet(draft: Draft, table: Table) -> str:
    titles = {
        column: match[1]
        for column, heading in enumerate(table.headings)
        if (match := _ASSIGNMENT.fullmatch(heading))
    }
    column = choose_column(table, titles, draft.wanted_titles)
    draft.fit_to(next((row.at(column) for row in table.rows[:3] if _is_points_row(row.cells)), ""))
    for line in draft.remaining():
        if line.row.at(column).upper() == "EX":
            draft.leave_out(line, "is excused in Canvas")
        elif line.row.at(column).upper() == "N/A":
            draft.leave_out(line, "is marked N/A in Canvas: not assigned, or still anonymous")
    draft.note_replaced(column)
    return table.headings[column]
