"""Moodle: the "Download all submissions" zip, the offline grading worksheet and feedback files."""

import re
from contextlib import suppress
from datetime import datetime
from functools import partial

from pacgrade.errors import PacgradeError
from pacgrade.gradebook.students import IdKind
from pacgrade.lms.listings import Listing
from pacgrade.lms.records import Attempt, Found, Person, Platform
from pacgrade.lms.sheets import Roster, Sheet
from pacgrade.lms.uploads import Draft, Line, add_comment, points_text, some
from pacgrade.tables.reading import Table, heading_key
from pacgrade.tables.writing import csv_bytes

# A folder, with or without a last underscore, or a flat file. The default group has no number.
_ENTRY = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z0-9]+(?:_.*)?", re.DOTALL)
_MODIFIED = "Last modified (grade)"
_TIME_FORMS = [
    f"%A, {day}, {time}" for day in ("%B %d, %Y", "%d %B %Y") for time in ("%I:%M %p", "%H:%M")
] + ["%Y-%m-%d %H:%M:%S"]  # As it reads once a spreadsheet has saved it as xlsx.


def is_entry(name: str) -> bool:
    return bool(_ENTRY.fullmatch(name))


def find_attempts(listing: Listing) -> Found:
    owners: dict[tuple[str, str], list[str]] = {}
    for entry in listing.names:
        if match := _ENTRY.fullmatch(entry):
            owners.setdefault((match["name"], match["id"] or ""), []).append(entry)
    # "Participant" is translated, but is the same word for everyone.
    words = {name for name, _ in owners}
    is_one_word = len(words) == 1 and len(next(iter(words)).split()) == 1
    is_anonymous = is_one_word and (len(owners) > 1 or words == {"Participant"})
    attempts = []
    for (name, number), entries in owners.items():
        ids = {IdKind.MOODLE: number} if number else {IdKind.MOODLE_GROUP: name}
        label = " ".join(re.findall(r"[^\W_]+", name))[:50] or "Participant"
        attempts.append(
            Attempt(
                f"moodle/{number or name}",
                Platform.MOODLE,
                (Person("" if is_anonymous else name, ids=ids),),
                partial(listing.read, entries),
                # With the last underscore, old and new versions both take it.
                feedback_name=number and f"{label}_{number}_assignsubmission_file_/feedback.html",
            )
        )
    return Found(attempts, {entry for entries in owners.values() for entry in entries})


def is_sheet(table: Table) -> bool:
    return {"identifier", "grade"} <= set(map(heading_key, table.headings))


def participant_id(identifier: str) -> str:
    """Of "Participant 123", in any language."""
    match = re.fullmatch(r"\D*(\d+)", identifier)
    return match[1] if match else ""


def submission_times(worksheet: Roster) -> dict[str, datetime]:
    """By `Attempt.id`. The zip has no times, and the worksheet's are read only in English."""
    column, times = worksheet.sheet.table.column("Last modified (submission)"), {}
    for person, row in zip(worksheet.people, worksheet.rows, strict=True):
        for form in _TIME_FORMS:
            with suppress(ValueError):
                moment = datetime.strptime(row.at(column), form)
                times[f"moodle/{person.ids[IdKind.MOODLE]}"] = moment
    return times


def write_upload(draft: Draft, sheet: Sheet | None) -> bytes:
    if sheet is None:
        return _without_worksheet(draft)
    table = sheet.table
    grade, comments = table.require("Grade"), table.column("Feedback comments")
    table.require(_MODIFIED)
    if table.column("Scale") is not None:
        raise PacgradeError(f"{table.path} is graded by a scale. Set it to points in Moodle.")
    maximum = table.rows[0].at(table.column("Maximum grade"))
    draft.fit_to(maximum)
    can_change = table.column("Grade can be changed")
    for line in draft.remaining():
        if line.row.at(can_change).casefold() == "no":
            draft.leave_out(line, "has a grade that is locked in Moodle")
    _cap(draft)
    draft.note_replaced(grade)

    has_comments = any(line.comment for line in draft.remaining())
    if has_comments and comments is None:
        draft.notes.append(
            "The worksheet has no Feedback comments column, so comments are left out."
        )
    # An empty comment cell erases a comment, so the column goes only where it is needed.
    unwanted = (table.column("Online text"), None if has_comments else comments)
    columns = [column for column in range(len(table.headings)) if column not in unwanted]
    # Moodle reads numbers in the locale in which it wrote them.
    decimal_mark = "," if re.search(r",\d+$", maximum) else "."
    rows = [[sheet.own_headings[column] for column in columns]]
    for line in draft.remaining():
        cells = list(line.row.cells)
        cells[grade] = points_text(line.points).replace(".", decimal_mark)
        if comments is not None:
            cells[comments] = add_comment(cells[comments], line.comment)
        rows.append([cells[column] for column in columns])
    draft.notes.append(
        "Upload it as UTF-8 with commas. Moodle skips grades changed since the worksheet was "
        "downloaded, so download it afresh before each upload."
    )
    return csv_bytes(rows)


def _cap(draft: Draft) -> None:
    """Moodle silently skips a grade that is negative or above the maximum."""

    def within(line: Line) -> Line:
        return line._replace(points=max(0, min(line.points, draft.maximum)))

    if changed := [
        line.student.key
        for line in draft.remaining()
        if points_text(within(line).points) != points_text(line.points)
    ]:
        draft.notes.append(f"Moodle takes only 0 to the maximum, so {some(changed)} got the limit.")
    draft.lines = [within(line) for line in draft.lines]


def _without_worksheet(draft: Draft) -> bytes:
    draft.fit_to("")
    _cap(draft)
    draft.notes.append(
        "Without its own worksheet (--sheet), this suits only Moodle in English, holds no "
        "comments, and sets no grade that Moodle already has."
    )
    rows = [["Identifier", "Full name", "Grade", _MODIFIED]]
    for line in draft.remaining():
        if number := line.student.id(IdKind.MOODLE, draft.target.assignment):
            rows.append([f"Participant {number}", line.student.name, points_text(line.points), "-"])
        else:
            draft.leave_out(line, "has no participant id; give the grading worksheet as --sheet")
    return csv_bytes(rows)
