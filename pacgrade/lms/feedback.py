"""Zips feedback pages under the names by which Canvas and Moodle return them to students."""

import hashlib
import io
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from pacgrade.errors import PacgradeError
from pacgrade.files import write_atomically
from pacgrade.lms.records import Platform


class Feedback(NamedTuple):
    student: str
    platform: Platform
    feedback_name: str
    """This and `platform` are those of the attempt that counts."""
    html: str


def write_feedback_zip(path: Path, platform: Platform, pages: Iterable[Feedback]) -> dict[str, str]:
    """Takes one page at a time. Returns why, by key, for each student who was left out.

    A whole group reads one page, so it should hold nothing that is private to one member.
    """
    if platform not in (Platform.CANVAS, Platform.MOODLE):
        raise PacgradeError(f"Only Canvas and Moodle take a zip of feedback, not {platform}.")
    left_out = {}
    written: dict[str, bytes] = {}
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for page in pages:
            content = page.html.encode(errors="replace")
            digest = hashlib.sha256(content).digest()
            if page.platform is not platform or not page.feedback_name:
                left_out[page.student] = f"has no file from {platform.title()} to return it with"
            elif page.feedback_name not in written:
                written[page.feedback_name] = digest
                archive.writestr(page.feedback_name, content)
            elif written[page.feedback_name] != digest:
                left_out[page.student] = "is in a group, which gets its first member's page"
    write_atomically(path, data.getvalue())
    return left_out
