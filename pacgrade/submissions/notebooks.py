"""Reads the cells of a notebook, or of a notebook exported as a script, by its content."""

import json
import re
from typing import Any, NamedTuple

from pacgrade.files import decode_text
from pacgrade.submissions.files import File, too_large, unreadable

MAX_CELLS = 5_000
MAX_CODE_CHARACTERS = 2_000_000
# These bound the memory that parsing the JSON takes.
MAX_BRACKETS = 2_000_000
MAX_COMMAS = 8_000_000

_OTHER_KINDS = {
    "a PDF": (b"%PDF",),
    "a picture": (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"),
    "an office document": (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf"),
    "an archive other than a zip": (b"\x1f\x8b", b"Rar!", b"7z\xbc\xaf", b"\xfd7zXZ", b"BZh"),
}
_SCRIPT_NAME = re.compile(r"\.py\b", re.IGNORECASE)
_DOCUMENT_NAME = re.compile(r"\.(md|tex|rst|qmd|rmd|csv)$", re.IGNORECASE)
_PYTHON_LINE = re.compile(r"^(def \w+\(|class \w+[(:])", re.MULTILINE)
# As Jupyter, VS Code, Spyder and Jupytext write them.
_CELL_MARK = re.compile(r"^# ?(?:%%(?: .*)?|In ?\[[ \d*]*\]:?[ \t]*)$\n?", re.MULTILINE)


class Cell(NamedTuple):
    number: int
    """Counted from 1, over cells of every kind."""
    kind: str
    source: str
    metadata: dict[str, Any]

    @property
    def is_code(self) -> bool:
        return self.kind == "code"

    def has_tag(self, tag: str) -> bool:
        tags = self.metadata.get("tags")
        return isinstance(tags, list) and tag in tags


class Notebook(NamedTuple):
    file: str
    cells: list[Cell]
    is_script: bool = False
    claimed_assignment: str = ""
    """The name that otter left in the metadata. A hint, like all metadata."""

    @property
    def code_cells(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.is_code and cell.source.strip()]


def read_notebook(file: File) -> Notebook:
    """Raises `Refusal` for a file that is neither a notebook nor a script."""
    for kind, signatures in _OTHER_KINDS.items():
        if file.data.startswith(signatures):
            raise unreadable(f"{file.name} is {kind}, not a notebook")
    text = decode_text(file.data)
    first = re.search(r"[^\s\0]", text)
    if first is None:
        raise unreadable(f"{file.name} is empty")
    if first[0] == "{":
        notebook = _from_json(file.name, text)
    elif first[0] == "<":
        raise unreadable(f"{file.name} is a web page, not a notebook")
    elif "\0" not in text and _is_script(file.name, text):
        notebook = _from_script(file.name, text)
    else:
        raise unreadable(f"{file.name} is neither a notebook nor a Python script")
    if sum(len(cell.source) for cell in notebook.code_cells) > MAX_CODE_CHARACTERS:
        raise too_large(f"{file.name} has more than {MAX_CODE_CHARACTERS:,} characters of code")
    return notebook


def _is_script(name: str, text: str) -> bool:
    if _DOCUMENT_NAME.search(name):
        return False
    return bool(_SCRIPT_NAME.search(name.rpartition("/")[2]) or _PYTHON_LINE.search(text))


def _from_script(name: str, text: str) -> Notebook:
    sources = _CELL_MARK.split(_tidy(text), maxsplit=MAX_CELLS)
    return Notebook(name, _cells(name, [{"source": source} for source in sources]), is_script=True)


def _from_json(name: str, text: str) -> Notebook:
    if text.count("[") + text.count("{") > MAX_BRACKETS or text.count(",") > MAX_COMMAS:
        raise too_large(f"{name} holds too many values; clear its outputs and save it again")
    try:
        document = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise unreadable(f"{name} is damaged or cut short, at line {error.lineno}") from None
    except (RecursionError, ValueError):
        raise too_large(f"{name} has values nested too deeply, or too long, to read") from None
    cells = document.get("cells")
    if cells is None and isinstance(sheets := document.get("worksheets"), list):  # nbformat 3
        cells = [cell for sheet in sheets for cell in _part(sheet, "cells", list)]
    if not isinstance(cells, list):
        raise unreadable(f"{name} is JSON, but not a notebook: it has no cells")
    otter = _part(_part(document, "metadata", dict), "otter", dict)
    return Notebook(name, _cells(name, cells), False, _part(otter, "assignment_name", str))


def _cells(name: str, cells: list[Any]) -> list[Cell]:
    if len(cells) > MAX_CELLS:
        raise too_large(f"{name} has more than {MAX_CELLS:,} cells")
    read = []
    for number, cell in enumerate(cells, 1):
        source = (cell.get("source") or cell.get("input") or "") if isinstance(cell, dict) else None
        lines: list[Any] = source if isinstance(source, list) else [source]
        if not all(isinstance(line, str) for line in lines):
            raise unreadable(f"{name} is damaged: cell {number} is not text")
        kind = _part(cell, "cell_type", str) or "code"
        read.append(Cell(number, kind, _tidy("".join(lines)), _part(cell, "metadata", dict)))
    return read


def _tidy(source: str) -> str:
    """One kind of line end, and no half of a surrogate pair, which could not be written out."""
    return re.sub(r"\r\n?", "\n", source).encode(errors="replace").decode()


def _part(parent: Any, key: str, kind: type) -> Any:
    value = parent.get(key) if isinstance(parent, dict) else None
    return value if isinstance(value, kind) else kind()
