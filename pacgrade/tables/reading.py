"""Reads tables as people save them."""

import csv
import io
import math
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

from pacgrade.errors import PacgradeError
from pacgrade.tables.cells import cell_text, unquoted

MAX_BYTES = 100 * 2**20
MAX_UNPACKED_BYTES = 500 * 2**20
MAX_ROWS = 200_000
MAX_CELLS = 20_000_000
MAX_TITLE_ROWS = 50

# The rows of one sheet, or of a text under one separator. If told to, it refuses stray quotes.
_Reading = Callable[[bool], Iterator[list[str]]]

_SEPARATORS = ",;\t|"
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


@lru_cache(maxsize=1024)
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

    with warnings.catch_warnings():
        # openpyxl warns of every style and extension that it does not keep.
        warnings.filterwarnings("ignore", module="openpyxl")
        readings = _sheets(path, data) if data.startswith(b"PK\x03\x04") else _texts(path, data)
        most, best = 0, None
        for read in readings:
            for index, cells in enumerate(islice(read(False), MAX_TITLE_ROWS + 1)):
                found = len(wanted.intersection(map(heading_key, cells)))
                if found > most:
                    most, best = found, (index, read)
        if best is None:
            examples = ", ".join(map(repr, islice(headings, 4)))
            raise PacgradeError(f"{path} has no row of column names, such as {examples}.")
        index, read = best
        return _table(path, index + 1, islice(read(True), index, None))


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
    return unquoted(unicodedata.normalize("NFC", cell).strip().strip("\ufeff\u200b"))


def _texts(path: Path, data: bytes) -> list[_Reading]:
    from charset_normalizer import from_bytes  # Most commands only write tables.

    # Left to rank them itself, it takes some valid UTF-8 for cp1252, and cp1252 for its cousins.
    readable = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    text = min(readable, key=lambda match: match.encoding == "cp1252", default=None)
    if text is None or "\0" in str(text)[:2]:
        raise PacgradeError(f"{path} is not text in a known encoding. Save it as CSV UTF-8.")
    # A Moodle worksheet holds whole essays. The limit is the process's, so it is only raised.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    return [partial(_split, path, str(text), separator) for separator in _SEPARATORS]


def _split(path: Path, text: str, separator: str, strict: bool) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline=None)
    number = 1
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict):
            yield cells
            number += 1
    except csv.Error:
        raise PacgradeError(f"{path}, row {number}: a quotation mark is out of place.") from None


def _sheets(path: Path, data: bytes) -> list[_Reading]:
    import openpyxl  # Slow to import, and most tables are CSV.

    with _damage_reported(path):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise PacgradeError(f"{path} unpacks to over {MAX_UNPACKED_BYTES // 2**20} MB.")
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)

    def read(sheet: Any, _strict: bool) -> Iterator[list[str]]:
        with _damage_reported(path):
            sheet.reset_dimensions()  # Some programs state them wrongly.
            for values in sheet.iter_rows(values_only=True):
                yield [cell_text(value) for value in values]

    return [partial(read, sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"]


@contextmanager
def _damage_reported(path: Path) -> Iterator[None]:
    try:
        yield
    except PacgradeError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise.
        raise PacgradeError(f"{path} is damaged, or not xlsx. Save it as xlsx or CSV.") from error
