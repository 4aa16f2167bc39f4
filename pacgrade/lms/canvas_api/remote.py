"""One assignment in Canvas, through canvasapi, with the fields that are used made typed."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

import msgspec
import requests
from canvasapi import Canvas
from canvasapi.exceptions import CanvasException, InvalidAccessToken, ResourceDoesNotExist
from canvasapi.submission import Submission as ApiSubmission
from msgspec import Struct

from pacgrade.errors import PacgradeError
from pacgrade.lms.canvas_api.session import GuardedSession
from pacgrade.submissions.files import Allowance, File, printable

TOKEN_VARIABLE = "CANVAS_TOKEN"

_ADDRESS = re.compile(
    r"(https://[\w.-]+(?::\d+)?|http://127\.0\.0\.1:\d+)/courses/(\d+)/assignments/(\d+)(?:[/?#].*)?"
)


class CanvasError(PacgradeError):
    pass


class Attachment(Struct):
    id: int
    display_name: str
    size: int | None = None
    url: str = ""


class Version(Struct, kw_only=True):
    attempt: int | None = None
    submitted_at: datetime | None = None
    attachments: list[Attachment] = []


class User(Struct):
    name: str = ""
    login_id: str | None = None
    sis_user_id: str | None = None


class Group(Struct):
    id: int | None = None
    name: str | None = None


class Comment(Struct):
    id: int
    comment: str = ""


class Submission(Version, kw_only=True):
    user_id: int
    user: User = msgspec.field(default_factory=User)
    group: Group = msgspec.field(default_factory=Group)
    cached_due_date: datetime | None = None
    """This student's own."""
    score: float | None = None
    entered_score: float | None = None
    """The score before Canvas's own late deduction."""
    excused: bool | None = None
    submission_history: list[Version] = []
    submission_comments: list[Comment] = []

    @property
    def points(self) -> float | None:
        return self.score if self.entered_score is None else self.entered_score


class Settings(Struct):
    name: str
    points_possible: float | None = None
    grading_type: str = "points"
    group_category_id: int | None = None
    grade_group_students_individually: bool = False


class Remote:
    def __init__(self, address: str) -> None:
        if not (match := _ADDRESS.fullmatch(address.strip())):
            raise CanvasError(
                "Give the assignment's address as your browser shows it: "
                "https://HOST/courses/NUMBER/assignments/NUMBER."
            )
        site, course, assignment = match.groups()
        self.address = f"{site}/courses/{course}/assignments/{assignment}"
        token = os.environ.get(TOKEN_VARIABLE, "").strip()
        if not re.fullmatch(r"[!-~]+", token):
            raise CanvasError(f"Set {TOKEN_VARIABLE} to an access token from your Canvas settings.")
        # Only the session knows the token, so canvasapi can neither log it nor send it elsewhere.
        self._session = GuardedSession(site, token)
        with _reported("open the assignment"):
            canvas = Canvas(site.replace("http:", "https:"), "withheld")
            self._requester = canvas._Canvas__requester
            self._requester._session, self._requester.base_url = self._session, f"{site}/api/v1/"
            self._course = canvas.get_course(course)
            self._assignment = self._course.get_assignment(assignment)
            self.settings = msgspec.convert(self._assignment, Settings, from_attributes=True)

    def close(self) -> None:
        self._session.close()

    def deducts_for_lateness(self) -> bool:
        with _reported("read the late policy"):
            try:
                return bool(self._course.get_late_policy().late_submission_deduction_enabled)
            except ResourceDoesNotExist:
                return False

    def submissions(self, *include: str) -> list[Submission]:
        with _reported("list the submissions"):
            return list(map(_typed, self._assignment.get_submissions(include=list(include))))

    def submission(self, user: int) -> Submission:
        with _reported("read the submission"):
            return _typed(self._assignment.get_submission(user, include=["submission_comments"]))

    def download(self, attachments: list[Attachment]) -> list[File]:
        """Raises `Refusal` past the limits on a submission."""
        allowance, files = Allowance(), []
        for attachment in attachments:
            name = printable(attachment.display_name)
            allowance.count_file(name, attachment.size or 0)
            with _reported(f"download {name}"):
                response = self._session.get(attachment.url)
                response.raise_for_status()
            files.append(File(name, response.content))
        return files

    def upload(self, user: int, name: str, content: bytes) -> int:
        """The id of a file that a comment can attach. canvasapi's own way also posts a comment."""
        course, assignment = self._course.id, self._assignment.id
        path = f"courses/{course}/assignments/{assignment}/submissions/{user}/comments/files"
        with _reported("upload the feedback"):
            slot = self._requester.request("POST", path, name=name, size=len(content)).json()
            response = self._session.post(
                slot["upload_url"],
                slot["upload_params"],
                files={"file": (name, content, "text/html")},
                allow_redirects=False,
            )
            response.raise_for_status()
            if "Location" in response.headers:
                response = self._session.get(response.headers["Location"])
                response.raise_for_status()
            return int(response.json()["id"])

    def update(self, user: int, **changes: Any) -> None:
        ids = {"course_id": self._course.id, "assignment_id": self._assignment.id, "user_id": user}
        with _reported("post the grade"):
            ApiSubmission(self._requester, ids).edit(**changes)


def _typed(submission: object) -> Submission:
    return msgspec.convert(submission, Submission, from_attributes=True)


@contextmanager
def _reported(action: str) -> Iterator[None]:
    """Without the address: that of a file holds a key to it."""
    try:
        yield
    except InvalidAccessToken:
        raise CanvasError(f"Canvas does not accept the token in {TOKEN_VARIABLE}.") from None
    except (CanvasException, msgspec.ValidationError) as error:
        raise CanvasError(f"Could not {action}: {str(error)[:300]}") from None
    except requests.RequestException as error:
        response = error.response
        cause = type(error).__name__ if response is None else f"status {response.status_code}"
        raise CanvasError(f"Could not {action}: {cause}.") from None
