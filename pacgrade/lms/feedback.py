"""Zips feedback pages under the names by which Canvas and Moodle return them to students."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from pacgrade.lms.records import Platform


class Feedback(NamedTuple):
    student: str
    platform: Platform
    feedback_name: str
    """This and `platform` are those of the attempt that counts."""
    html: str


def write_feedback_zip(
    path: Path, platform: Platform, pages: Iterable[Feedback]
) -> dict[str, str]:
    """Takes one page at a time. Returns why, by key, for each student who was left out."""
    raise NotImplementedError
