"""Scores on their way to the LMS. Each student has one row a link, with the latest score wanted."""

import threading
import time
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from msgspec import Struct
from msgspec.json import decode, encode
from msgspec.structs import replace

from pacgrade.server.lti.registration import LtiError, Registration
from pacgrade.server.lti.services import SCORE_SCOPE, PlatformError, Services
from pacgrade.server.state import Link, State

_CANVAS = "https://canvas.instructure.com/lti/submission"
_LONGEST_PAUSE_SECONDS = 900
# After these the platform has surely recorded nothing.
_TURNED_AWAY = (400, 401, 403, 404, 409, 429, 503)


class Score(Struct, frozen=True):
    points: float
    max_points: float
    comment: str = ""
    attempt: int | None = None
    submitted_at: datetime | None = None


class Parcel(Struct, frozen=True):
    wanted: Score
    delivered: Score | None = None
    announced: int = 0
    """The latest attempt that the LMS may have recorded as one. None is announced twice."""
    last_sent: float = 0
    failures: int = 0
    error: str = ""


class Outbox:
    def __init__(self, state: State, services: Services) -> None:
        self._state, self._services, self._database = state, services, state.database
        self._sending: set[tuple[int, str]] = set()
        self._line_items: dict[tuple[int, str], str] = {}
        self._making_line_item = threading.Lock()

    def want(self, link: int, scores: Mapping[str, Score]) -> None:
        """By the LMS's id of each student. No call takes a score away."""
        with self._database.transaction():
            for subject, score in scores.items():
                parcel = self._parcel(link, subject)
                if parcel is None or parcel.wanted != score:
                    parcel = replace(parcel, wanted=score, failures=0) if parcel else Parcel(score)
                    self._save(link, subject, parcel)

    def undelivered(self, link: int) -> dict[str, Parcel]:
        query = "SELECT subject, record FROM outbox WHERE link = ? AND due IS NOT NULL"
        rows = self._database.run(query, link)
        return {subject: decode(record, type=Parcel) for subject, record in rows}

    def retry_now(self, link: int) -> None:
        query = "UPDATE outbox SET due = min(due, ?) WHERE link = ? AND due IS NOT NULL"
        self._database.run(query, time.time() + 1, link)

    def send_one(self) -> bool:
        """Says whether anything was due. Threads may call it side by side."""
        query = "SELECT link, subject FROM outbox WHERE due <= ? ORDER BY due LIMIT ?"
        with self._database.transaction(writing=False):
            due = self._database.run(query, time.time(), len(self._sending) + 1)
            if not (key := next((row for row in due if row not in self._sending), None)):
                return False
            self._sending.add(key)
        try:
            self._send(self._state.link(key[0]), key[1])
        finally:
            self._sending.discard(key)
        return True

    def _send(self, link: Link, subject: str) -> None:
        before = self._update(link.id, subject, last_sent=time.time())
        score, is_new = before.wanted, False
        try:
            registration, line_item = self._destination(link, score)
            self._services.authorise(registration, SCORE_SCOPE)
            if is_new := (score.attempt or 0) > before.announced:
                self._update(link.id, subject, announced=score.attempt)
            body = _body(subject, score, before.delivered, is_new)
            self._services.post_score(registration, line_item, body)
            outcome: dict[str, Any] = {"delivered": score, "failures": 0, "error": ""}
        except LtiError as error:
            outcome = {"delivered": None, "failures": before.failures + 1, "error": str(error)}
            if is_new and isinstance(error, PlatformError) and error.status in _TURNED_AWAY:
                outcome["announced"] = before.announced
        self._update(link.id, subject, last_sent=time.time(), **outcome)

    def _destination(self, link: Link, score: Score) -> tuple[Registration, str]:
        placement, registration = link.placement, link.registration
        if registration is None or not (placement.line_item or placement.line_items):
            raise LtiError("The LMS takes no grades for this link. Make it a graded assignment.")
        if placement.line_item:
            return registration, placement.line_item
        with self._making_line_item:
            if (key := (link.id, placement.line_items)) not in self._line_items:
                wanted = {
                    "label": placement.assignment,
                    "scoreMaximum": score.max_points,
                    "resourceLinkId": link.resource,
                }
                self._line_items[key] = self._services.line_item(registration, key[1], wanted)
        return registration, self._line_items[key]

    def _parcel(self, link: int, subject: str) -> Parcel | None:
        query = "SELECT record FROM outbox WHERE link = ? AND subject = ?"
        record = self._database.value(query, link, subject)
        return None if record is None else decode(record, type=Parcel)

    def _update(self, link: int, subject: str, **changes: Any) -> Parcel:
        """Returns it as it was. Until a sending ends well, what the LMS holds is not known."""
        with self._database.transaction():
            parcel = self._parcel(link, subject)
            assert parcel
            self._save(link, subject, replace(parcel, **{"delivered": None, **changes}))
        return parcel

    def _save(self, link: int, subject: str, parcel: Parcel) -> None:
        # Moodle compares whole seconds, and refuses a second score within one.
        pause = min(1.6 ** min(parcel.failures, 20), _LONGEST_PAUSE_SECONDS)
        due = None if parcel.wanted == parcel.delivered else parcel.last_sent + pause
        query = "REPLACE INTO outbox VALUES (?, ?, ?, ?)"
        self._database.run(query, link, subject, due, encode(parcel))


def _body(subject: str, score: Score, delivered: Score | None, is_new: bool) -> dict[str, Any]:
    """Always a score, and always FullyGraded: anything else would clear the grade."""
    body: dict[str, Any] = {
        "userId": subject,
        "timestamp": datetime.now(UTC).isoformat(timespec="milliseconds"),
        "activityProgress": "Completed",
        "gradingProgress": "FullyGraded",
        "scoreGiven": score.points,
        "scoreMaximum": score.max_points,
        # Without these Canvas takes a regrade for a new attempt, made today.
        _CANVAS: {"new_submission": is_new, "prioritize_non_tool_grade": True},
    }
    if score.submitted_at:
        body["submission"] = {"submittedAt": score.submitted_at.isoformat(timespec="milliseconds")}
    if score.comment and not (delivered and delivered.comment == score.comment):
        body["comment"] = score.comment  # Canvas adds one each time.
    return body
