"""D2L Brightspace: an assignment's download and the grades import."""

import re
from contextlib import suppress
from datetime import datetime
from functools import partial

from pacgrade.gradebook.students import IdKind, given_name_first
from pacgrade.lms.listings import Listing
from pacgrade.lms.records import Attempt, Found, Person, Platform
from pacgrade.lms.sheets import Sheet, choose_column
from pacgrade.lms.uploads import Draft, points_text
from pacgrade.tables.reading import Table, heading_key
from pacgrade.tables.writing import csv_bytes

_ENTRY = re.compile(
    r"(?P<first>\d+)-(?P<second>\d+) - (?P<name>.+?) - "
    r"(?P<date>(?:(?! - ).){0,25}?\d{4}(?:-\d\d-\d\d)?),?\s"
    r"(?P<hour>\d\d?)[_:.h]?(?P<minute>\d\d)(?:\s?(?P<half>[AaPp])\.?[Mm]\.?)?(?: ?- .+)?",
    re.DOTALL,
)
_DATE_FORMATS = ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y", "%Y-%m-%d")
_ASSIGNMENT = re.compile(r"(?P<title>.*) Points Grade(?:\s*<(?P<details>.*)>)?", re.I | re.DOTALL)
_END = "End-of-Line Indicator"


def is_entry(name: str) -> bool:
    return bool(_ENTRY.fullmatch(name))


def find_attempts(listing: Listing) -> Found:
    matches = [match for name in listing.names if (match := _ENTRY.fullmatch(name))]
    # One number is the student's and the other the assignment's. The vendor does not say which.
    firsts, seconds = ({match[part] for match in matches} for part in ("first", "second"))
    user = "second" if len(firsts) == 1 < len(seconds) else "first"
    uploads: dict[tuple[str, str, str], list[re.Match[str]]] = {}
    for match in matches:
        time = f"{match['date']} {match['hour']}{match['minute']}{match['half'] or ''}"
        uploads.setdefault((match[user], match["name"], time), []).append(match)
    attempts = []
    for (number, who, time), same in uploads.items():
        login, _, name = who.partition(" - ")
        if not name or " " in login:  # "Team 1 - Lab A" has no username in it.
            login, name = "", who
        ids = {IdKind.BRIGHTSPACE: number} | ({IdKind.LOGIN: login} if login else {})
        attempts.append(
            Attempt(
                f"brightspace/{number}/{who}/{time}",
                Platform.BRIGHTSPACE,
                (Person(given_name_first(name), ids=ids),),
                partial(listing.read, [match.string for match in same]),
                _time(same[0]),
            )
        )
    used = {match.string for match in matches}
    return Found(attempts, used and used | ({"index.html"} & set(listing.names)))


def _time(match: re.Match[str]) -> datetime | None:
    hour = int(match["hour"])
    if match["half"]:
        hour = hour % 12 + (12 if match["half"] in "Pp" else 0)
    date = re.sub(r"[.,]", "", match["date"]).replace("Sept ", "Sep ")
    for form in _DATE_FORMATS:
        with suppress(ValueError):
            return datetime.strptime(date, form).replace(hour=hour, minute=int(match["minute"]))
    return None


def is_sheet(table: Table) -> bool:
    return bool({"orgdefinedid", heading_key(_END)} & set(map(heading_key, table.headings)))


def write_upload(draft: Draft, sheet: Sheet | None) -> bytes:
    if sheet:
        title = _fit_to_sheet(draft, sheet.table)
        ids = [
            name for name in ("OrgDefinedId", "Username") if sheet.table.column(name) is not None
        ]
        columns = [sheet.table.column(name) for name in ids]
    else:
        title, ids = draft.title, ["OrgDefinedId", "Username"]
        draft.fit_to("")
        draft.notes.append(f"Brightspace needs a grade item named exactly {title!r}.")
    if any(line.points > draft.maximum for line in draft.remaining()):
        draft.notes.append('Brightspace caps scores at the maximum unless "Can Exceed" is set.')
    rows = [[*ids, f"{title} Points Grade", _END]]
    for line in draft.remaining():
        known = [line.student.id(IdKind.NUMBER), line.student.id(IdKind.LOGIN)]
        identity = [line.row.at(column) for column in columns] if sheet else known
        if any(cell.strip("#") for cell in identity):
            rows.append([*identity, points_text(line.points), "#"])
        else:
            draft.leave_out(
                line, "has no OrgDefinedId or username; give an export with one as --sheet"
            )
    return csv_bytes(rows, bom=False)


def _fit_to_sheet(draft: Draft, table: Table) -> str:
    matches = {c: m for c, text in enumerate(table.headings) if (m := _ASSIGNMENT.fullmatch(text))}
    column = choose_column(table, {c: m["title"] for c, m in matches.items()}, draft.wanted_titles)
    maximum = re.search(r"MaxPoints:\s*([\d.,]+)", matches[column]["details"] or "", re.I)
    draft.fit_to(maximum[1] if maximum else "")
    for line in draft.remaining():
        if line.row.at(column).casefold().startswith("exempt"):
            draft.leave_out(line, "is exempt in Brightspace")
    draft.note_replaced(column)
    return matches[column]["title"]
