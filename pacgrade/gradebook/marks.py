"""Reads markers' sheets into the gradebook. A mark in dispute is reported, and not recorded."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from pacgrade.errors import PacgradeError
from pacgrade.gradebook.policy import in_force
from pacgrade.gradebook.records import Entry, Kind
from pacgrade.gradebook.standings import Standings
from pacgrade.gradebook.students import StudentFinder
from pacgrade.tables.cells import format_number, parse_number
from pacgrade.tables.reading import Row, Table, read_table

COLUMNS = ("student", "question", "max_points", "points", "comment", "marker", "attempt")


class Merge(NamedTuple):
    recorded: int
    problems: list[str]


class _Claim(NamedTuple):
    entry: Entry
    owners: list[str]
    place: str

    def describe(self) -> str:
        return f"{self.entry.author} gives {format_number(self.entry.points or 0)} ({self.place})"


def merge_sheets(standings: Standings, paths: Iterable[Path], *, replace: bool = False) -> Merge:
    """A marker may change their own mark. Another's gives way only if told to `replace` it."""
    book, name = standings.book, standings.assignment.name
    claims: dict[tuple[int | None, str], list[_Claim]] = {}
    problems: list[str] = []
    for claim in _read(standings, paths, problems):
        claims.setdefault((claim.entry.attempt, claim.entry.question), []).append(claim)
    recorded = 0
    with book.transaction():
        for (attempt, question), rivals in claims.items():
            entry, owners, _ = rivals[0]
            held = {
                key: in_force(book.entries(name, key)).get((Kind.MARK, question, attempt))
                for key in owners
            }
            if not replace:
                authors = {rival.entry.author for rival in rivals}
                others = [old for old in held.values() if old and old.author not in authors]
                rivals += [_Claim(old, owners, "merged earlier") for old in others[:1]]
            if len({rival.entry.points for rival in rivals}) > 1:
                dispute = "; ".join(rival.describe() for rival in rivals)
                problems.append(f"Conflict on {question} of {owners[0]}: {dispute}.")
                continue
            entry = _with_all_comments(entry, rivals)
            changed = [
                key
                for key, old in held.items()
                if not old or (old.points, old.comment) != (entry.points, entry.comment)
            ]
            for key in changed:
                book.record(name, key, entry)
            recorded += bool(changed)
    return Merge(recorded, problems)


def _with_all_comments(entry: Entry, agreeing: list[_Claim]) -> Entry:
    lines = (line for claim in agreeing for line in claim.entry.comment.splitlines())
    comment = "\n".join(dict.fromkeys(lines)) if agreeing[1:] else entry.comment
    return structs.replace(entry, comment=comment)


def _read(standings: Standings, paths: Iterable[Path], problems: list[str]) -> Iterator[_Claim]:
    finder = StudentFinder(standings.book.students())
    for path in paths:
        table = read_table(path, COLUMNS)
        for name in ("question", "points", "attempt"):
            table.require(name)
        columns = {name: table.column(name) for name in COLUMNS}
        for row in table.rows:
            cells = {name: row.at(column) for name, column in columns.items()}
            try:
                if cells["points"] or cells["comment"]:
                    yield _claim(standings, finder, table, row, cells)
            except ValueError as error:
                problems.append(str(table.error(row, f"{error}.")))


def _claim(
    standings: Standings, finder: StudentFinder, table: Table, row: Row, cells: dict[str, str]
) -> _Claim:
    name = standings.assignment.name
    questions = {question.name.casefold(): question for question in standings.rules.written}
    if (question := questions.get(cells["question"].casefold())) is None:
        raise ValueError(f"{name} has no written question {cells['question']!r}")
    if not cells["points"]:
        raise ValueError("it has a comment but no points")
    earned, _, out_of = cells["points"].partition("/")
    points = parse_number(earned)
    if not 0 <= points <= question.max_points or (
        out_of and parse_number(out_of) != question.max_points
    ):
        raise ValueError(f"{cells['points']} is not a mark out of {question.max_points:g}")
    attempt = int(parse_number(cells["attempt"]))
    if not (owners := standings.book.owners(name, attempt)):
        raise ValueError(f"{name} has no attempt {attempt}")
    named = owners[0]
    with suppress(PacgradeError):  # A spreadsheet may have respelt the key; the attempt decides.
        named = finder.find(cells["student"]).key
    if named not in owners:
        raise ValueError(f"attempt {attempt} is not {named}'s. Was one column sorted alone?")
    entry = Entry(
        Kind.MARK,
        cells["marker"] or table.path.stem,
        f"from {table.path.name}",
        question=question.name,
        attempt=attempt,
        points=points,
        comment=cells["comment"],
    )
    return _Claim(entry, owners, f"{table.path.name}, row {row.number}")
