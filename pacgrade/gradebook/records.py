"""What the gradebook stores, and the policy reads."""

import enum
import hashlib
from datetime import UTC, datetime
from typing import Self

import msgspec
from msgspec import Struct

from pacgrade.results import Result, Status

TOTAL = "total"


class Receipt(Struct, frozen=True, omit_defaults=True):
    """What a platform says of one attempt. A later download may say more."""

    platform: str = "plain"
    submitted_at: datetime | None = None
    """None if unknown. Without a zone, it is in the course's."""
    due_at: datetime | None = None
    """The platform's due date for this student. It stands in for the policy's."""
    is_late: bool | None = None
    sequence: int | None = None
    """Orders one student's attempts where the platform gives no times."""
    feedback_name: str = ""


class Doubt(Struct, frozen=True):
    """About whose a piece of work is."""

    student: str
    """The key that the work is kept under meanwhile."""
    message: str
    is_group: bool = False


class Scorecard(Struct, frozen=True):
    """The little of a result that the policy needs."""

    status: Status
    detail: str = ""
    passed: dict[str, bool | None] = {}
    """By check. None is a grader error. Empty where nothing could be run."""
    answers: dict[str, str] = {}
    """A hash of each written answer, so that a mark follows it into a later attempt."""

    @classmethod
    def of(cls, result: Result) -> Self:
        passed = {c.id: None if c.points is None else c.verdict.earns_points for c in result.checks}
        answers = {}
        for name, cells in result.written.items():
            # What code shows depends on the rest of the code.
            context = result.own_cells if any(cell.is_code for cell in cells) else []
            sources = [cell.source for cell in cells] + [cell.source for cell in context]
            answers[name] = hashlib.sha256(msgspec.json.encode(sources)).hexdigest()[:16]
        return cls(result.status, result.detail, passed, answers)


class Attempt(Struct, frozen=True):
    id: int
    receipt: Receipt
    scorecard: Scorecard | None
    """None while it waits to be graded."""


class Kind(enum.StrEnum):
    OVERRIDE = "override"
    """`points` for `question`, or for TOTAL, which no penalty then lowers."""
    EXTENSION = "extension"
    """Until `time`, or by `days`."""
    WAIVER = "late waiver"
    CHOICE = "choice of attempt"
    """`attempt` counts, whatever the policy says."""
    TIME = "submission time"
    """`attempt` was handed in at `time`."""
    WITHDRAWAL = "withdrawal"
    """The student is left out of reports and exports."""
    MARK = "mark"
    """`points` and `comment` for a written `question` of `attempt`."""
    POLICY = "policy"
    CHECKS = "checks"
    REGRADE = "regrade"
    MERGE = "merge"


class Entry(Struct, frozen=True, omit_defaults=True):
    """One line of the audit trail. Of entries about the same thing, the last one holds."""

    kind: Kind
    author: str
    reason: str
    """For staff only."""
    at: datetime = msgspec.field(default_factory=lambda: datetime.now(UTC))
    question: str = ""
    attempt: int | None = None
    points: float | None = None
    time: datetime | None = None
    days: float | None = None
    comment: str = ""
    """For the student."""
    undoes: bool = False
