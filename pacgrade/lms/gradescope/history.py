"""Reads submission_metadata.json: when this attempt came, when it was due, and those before it.

Gradescope keeps no state for an autograder but its earlier results, so each result carries the
attempts so far in its `extra_data`.
"""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from pacgrade.gradebook.records import Attempt, Receipt, Scorecard


class Past(Struct, frozen=True):
    at: datetime
    scorecard: Scorecard


class _Dates(Struct):
    due_date: datetime | None = None


class _User(Struct):
    assignment: _Dates | None = None


class _Previous(Struct):
    results: Any = None


class Metadata(Struct):
    created_at: datetime
    assignment: _Dates | None = None
    users: list[_User] = []
    previous_submissions: list[_Previous] = []

    @property
    def due(self) -> datetime | None:
        """A group has the latest of its members' dates."""
        own = [user.assignment.due_date for user in self.users if user.assignment]
        return max(filter(None, own), default=self.assignment.due_date if self.assignment else None)

    def earlier(self) -> list[Past]:
        """A regrade runs later than the submission, and may list it or later ones."""
        found: dict[datetime, Past] = {}
        for previous in self.previous_submissions:
            with suppress(TypeError, KeyError, msgspec.ValidationError):
                carried = msgspec.convert(previous.results["extra_data"]["attempts"], list[Past])
                # An attempt's own record is the last, and is the newest after a regrade.
                found = {past.at: past for past in carried} | found
                found |= {past.at: past for past in carried[-1:]}
        return [found[at] for at in sorted(found) if at < self.created_at]

    def attempts(self, history: list[Past]) -> list[Attempt]:
        return [
            Attempt(number, Receipt("gradescope", past.at, self.due), past.scorecard)
            for number, past in enumerate(history, 1)
        ]


def read_metadata(path: Path) -> Metadata:
    return msgspec.json.decode(path.read_bytes(), type=Metadata)
