"""A student's feedback page: one file, with no script and nothing to fetch."""

import hashlib
import re

from pacgrade.reports.pages import template
from pacgrade.results import Result

_UNSAFE_IN_A_NAME = re.compile(r'[\x00-\x1f/\\:*?"<>|\ufffd]|^\.|[ .]$')
_NAME_BYTES = 200


def render_feedback(student: str, result: Result) -> str:
    return template("feedback.html").render(student=student, result=result)


def feedback_file_name(student: str) -> str:
    """STUDENT.html; where that is no safe name, a safe one that is still theirs alone."""
    safe = _UNSAFE_IN_A_NAME.sub("_", student).encode()[:_NAME_BYTES].decode(errors="ignore")
    if safe != student:
        safe += "-" + hashlib.sha256(student.encode()).hexdigest()[:8]
    return f"{safe}.html"
