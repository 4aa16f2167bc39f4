"""Writes tables whose text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from pacgrade.files import write_atomically
from pacgrade.tables.cells import Cell, cell_text, quoted

_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def csv_bytes(
    rows: Iterable[Sequence[Cell]], *, bom: bool = True, quote_all: bool = False
) -> bytes:
    """UTF-8. Text that a spreadsheet would run gets a leading ', which `read_table` takes off."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
    writer.writerows([_csv_text(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig" if bom else "utf-8", "replace")


def _csv_text(cell: Cell) -> str:
    return quoted(cell) if isinstance(cell, str) else cell_text(cell)


def write_table(path: Path, rows: Iterable[Sequence[Cell]]) -> None:
    """Write xlsx if the path ends so, or else CSV. The first row is the header; None is empty."""
    write_atomically(path, _xlsx_bytes(rows) if path.suffix.lower() == ".xlsx" else csv_bytes(rows))


def _xlsx_bytes(rows: Iterable[Sequence[Cell]]) -> bytes:
    import openpyxl
    from openpyxl.cell import WriteOnlyCell

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "B2"

    def text_cell(text: str) -> object:
        cell = WriteOnlyCell(sheet, _NOT_IN_XML.sub("\ufffd", text))
        # Left alone, openpyxl stores "=..." as a formula and "#N/A" as an error.
        cell.data_type = "s"
        return cell

    for row in rows:
        sheet.append([text_cell(cell) if isinstance(cell, str) else cell for cell in row])
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()
