"""Gradescope: the "Export submissions" zip."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import IO, Any

from pacgrade.errors import PacgradeError
from pacgrade.gradebook.students import IdKind
from pacgrade.lms.listings import Listing
from pacgrade.lms.records import Attempt, Found, Person, Platform
from pacgrade.submissions.archives import ZIP_DAMAGE

METADATA = "submission_metadata.yml"
MAX_METADATA_BYTES = 4 * 2**30
_MAX_RECORD_BYTES = 2**14
_FIELD = re.compile(rb"( +):?(\w+):")


def is_entry(name: str) -> bool:
    return name == METADATA or bool(re.fullmatch(r"submission_\d+", name))


def find_attempts(listing: Listing) -> Found:
    names = set(listing.names)
    if METADATA not in names:
        return Found([], set())
    try:
        with listing.open(METADATA) as file:
            records = {name: _parse(text) for name, text in _records(file) if name in names}
    except (*ZIP_DAMAGE, RuntimeError):
        raise PacgradeError(f"Gradescope's {METADATA} is damaged. Export it again.") from None
    used = [name for name in listing.names if name in records or is_entry(name)]
    attempts = []
    for name in used:
        if name != METADATA:
            people, time = records.get(name, ((), None))
            attempts.append(
                Attempt(
                    f"gradescope/{name}",
                    Platform.GRADESCOPE,
                    people or (Person(ids={IdKind.FILE: name}),),
                    partial(listing.read, [name]),
                    time,
                )
            )
    return Found(attempts, set(used))


def _records(file: IO[bytes]) -> Iterator[tuple[str, bytes]]:
    """Each submission's name, and the lines of the two fields that are wanted.

    The rest is past results: most of the file, and text from students that can break a parser.
    """
    name, record, indent, is_wanted = "", b"", b"", False
    for line in _lines(file):
        if line.startswith((b" ", b"\r", b"\n")):
            if (field := _FIELD.match(line)) and field[1] == (indent := indent or field[1]):
                is_wanted = field[2] in (b"submitters", b"created_at")
            if is_wanted and len(record) + len(line) < _MAX_RECORD_BYTES:
                record += line
        elif top := re.match(rb"""['"]?([\w.-]+)['"]?:\s*$""", line):
            yield name, record
            name, record, indent, is_wanted = top[1].decode(), b"", b"", False
    yield name, record


def _lines(file: IO[bytes]) -> Iterator[bytes]:
    """A very long line is cut short."""
    size, is_start = 0, True
    while line := file.readline(_MAX_RECORD_BYTES):
        size += len(line)
        if size > MAX_METADATA_BYTES:
            raise PacgradeError(f"{METADATA} is over {MAX_METADATA_BYTES // 2**30} GB.")
        if is_start:
            yield line
        is_start = line.endswith(b"\n")


def _parse(record: bytes) -> tuple[tuple[Person, ...], datetime | None]:
    import yaml  # Slow to import, and only this platform needs it.

    try:
        # This loader builds only text, lists and mappings, so an id keeps its leading zeros.
        fields = _fields(yaml.load(record, yaml.CBaseLoader))
    except (yaml.YAMLError, RecursionError):
        return (), None
    submitters = fields.get("submitters")
    people = map(_person, submitters if isinstance(submitters, list) else [])
    known = tuple(person for person in people if person.name or person.email or person.ids)
    return known, _time(_text(fields, "created_at"))


def _fields(value: Any) -> dict[str, Any]:
    return {str(k).lstrip(":"): v for k, v in value.items()} if isinstance(value, dict) else {}


def _text(fields: dict[str, Any], name: str) -> str:
    value = fields.get(name)
    return value.strip() if isinstance(value, str) and value not in ("~", "null") else ""


def _person(submitter: Any) -> Person:
    text = partial(_text, _fields(submitter))
    ids = {IdKind.NUMBER: text("sid")} if text("sid") else {}
    return Person(text("name"), text("email"), text("section_name"), ids=ids)


def _time(text: str) -> datetime | None:
    with suppress(ValueError):
        return datetime.fromisoformat(re.sub(r" (?=Z|[-+])", "", text))
    return None
