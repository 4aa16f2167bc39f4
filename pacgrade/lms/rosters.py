"""Reads who is in the class, from an LMS's own export or a plain table."""

from collections.abc import Mapping
from pathlib import Path

from pacgrade.lms.records import Person, Platform


class Roster:
    platform: Platform
    people: list[Person]


def read_roster(path: Path, *, headings: Mapping[str, str] | None = None) -> Roster:
    """`headings` is for a sheet in another language: {"Full name": "Vollständiger Name", ...}."""
    raise NotImplementedError
