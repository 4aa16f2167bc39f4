"""Reads tables as people save them, and writes tables whose text stays text."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from functools import cache
from itertools import islice
from pathlib import Path

from charset_normalizer import from_bytes

from pacgrade.errors import PacgradeError
from pacgrade.files import write_atomically

MAX_BYTES = 100 * 2**20
MAX_UNPACKED_BYTES = 500 * 2**20
MAX_ROWS = 200_000
MAX_CELLS = 20_000_000
MAX_TITLE_ROWS = 50

Cell = str | float | None

_SEPARATORS = ",;\t|"
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
# A sign alone, or a signed number, is no formula.
_FORMULA = r"(?![-+][\d.,]*\Z)(?:\s*[-=+@＝＋－＠]|[\t\r])"
_NEEDS_QUOTE = re.compile(f"'*{_FORMULA}")
_HAS_QUOTE = re.compile(f"'+{_FORMULA}")
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@cache
def heading_key(heading: str) -> str:
    """Equal for "E-mail", "email" and " EMAIL "."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", heading).casefold())


@dataclass(frozen=True)
class Row:
    number: int
    """As a spreadsheet shows it."""
    cells: list[str]
    """Stripped, and at least as many as there are headings."""

    def at(self, column: int | None) -> str:
        return "" if column is None else self.cells[column]


@dataclass(frozen=True)
class Table:
    path: Path
    headings: list[str]
    rows: list[Row]
    """Those under the headings that are not empty."""

    def column(self, *names: str) -> int | None:
        """The column with the first of these names that there is, for `Row.at`."""
        keys = [heading_key(heading) for heading in self.headings]
        for key in map(heading_key, names):
            if keys.count(key) > 1:
                heading = self.headings[keys.index(key)]
                raise PacgradeError(f"{self.path} has two columns named {heading!r}. Remove one.")
            if key in keys:
                return keys.index(key)
        return None

    def require(self, *names: str) -> int:
        column = self.column(*names)
        if column is None:
            raise PacgradeError(f"{self.path} has no column named {names[0]!r}.")
        return column

    def error(self, row: Row, message: str) -> PacgradeError:
        return PacgradeError(f"{self.path}, row {row.number}: {message}")


def read_table(path: Path, headings: Collection[str]) -> Table:
    """Read CSV, TSV or xlsx. The header is the early row that has the most of `headings`.

    Every cell is text. A date in an xlsx file reads as 2027-01-31, or 2027-01-31 23:59:00.
    """
    wanted = set(map(heading_key, headings))
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise PacgradeError(f"{path} cannot be read: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise PacgradeError(f"{path} is over the limit of {MAX_BYTES // 2**20} MB for a table.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise PacgradeError(f"{path} is an old or locked Excel file. Save it as xlsx or CSV.")

    readings = _sheets(path, data) if data.startswith(b"PK\x03\x04") else _texts(path, data)
    best: tuple[int, int, list[list[str]], Iterator[list[str]]] = (0, 0, [], iter([]))
    for rows in readings:
        top = list(islice(rows, MAX_TITLE_ROWS + 1))
        for index, cells in enumerate(top):
            found = len(wanted.intersection(map(heading_key, cells)))
            if found > best[0]:
                best = (found, index, top, rows)
    found, index, top, rest = best
    if not found:
        examples = ", ".join(map(repr, islice(headings, 4)))
        raise PacgradeError(f"{path} has no row of column names, such as {examples}.")
    return _table(path, index + 1, (cells for part in (top[index:], rest) for cells in part))


def _table(path: Path, first: int, lines: Iterator[list[str]]) -> Table:
    table = Table(path, [_tidy(cell) for cell in next(lines)], [])
    width, size = len(table.headings), 0
    for number, line in enumerate(lines, first + 1):
        if not any(line):
            continue
        size += max(width, len(line))
        if len(table.rows) == MAX_ROWS or size > MAX_CELLS:
            raise PacgradeError(f"{path} has over {MAX_ROWS:,} rows or {MAX_CELLS:,} cells.")
        row = Row(number, [_tidy(cell) for cell in line] + [""] * (width - len(line)))
        if any(row.cells[width:]):
            raise table.error(row, "it has more cells than there are column names.")
        del row.cells[width:]
        if any(row.cells) and row.cells != table.headings:
            table.rows.append(row)
    return table


def _tidy(cell: str) -> str:
    cell = unicodedata.normalize("NFC", cell).strip().strip("\ufeff\u200b")
    return cell[1:].strip() if _HAS_QUOTE.match(cell) else cell


def _texts(path: Path, data: bytes) -> list[Iterator[list[str]]]:
    text = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1).best()
    if text is None:
        raise PacgradeError(f"{path} is not text in a known encoding. Save it as CSV UTF-8.")
    return [_split(path, str(text), separator) for separator in _SEPARATORS]


def _split(path: Path, text: str, separator: str) -> Iterator[list[str]]:
    # A Moodle worksheet holds whole essays. The limit is the process's, so it is only raised.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    yield from csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)


def _sheets(path: Path, data: bytes) -> list[Iterator[list[str]]]:
    raise NotImplementedError


def parse_number(text: str) -> float:
    """7.5 or 7,5. Raises `ValueError`, with a message for the user, for anything else."""
    raise NotImplementedError


def csv_bytes(rows: Iterable[Sequence[Cell]], *, bom: bool = True, quote_all: bool = False) -> bytes:
    """UTF-8. Text that a spreadsheet would run gets a leading ', which `read_table` takes off."""
    raise NotImplementedError


def write_table(path: Path, rows: Iterable[Sequence[Cell]]) -> None:
    """Write xlsx if the path ends so, or else CSV. The first row is the header; None is empty."""
    raise NotImplementedError
