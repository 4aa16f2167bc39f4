"""What the server stores besides gradebooks: registrations, LMS courses and their links."""

import hashlib
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.json import decode, encode

from pacgrade.gradebook.database import Database
from pacgrade.server.lti.keys import Keys
from pacgrade.server.lti.registration import LtiError, Registration

INVITATION_HOURS = 72


class Placement(Struct, frozen=True):
    """What the latest launch said of a link."""

    assignment: str
    course_title: str = ""
    line_item: str = ""
    line_items: str = ""
    """Where a line item can be made, if the link has none."""
    roster_url: str = ""


class Link(NamedTuple):
    id: int
    course: int
    resource: str
    placement: Placement
    registration: Registration | None
    """None once it is removed, and in the demonstration."""


class State:
    def __init__(self, out: Path) -> None:
        self.out = out
        out.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.database = Database(out / "server.sqlite3", Path(__file__).with_name("migrations"))
        self._run = self.database.run
        with self.database.lock("keys"):
            self.keys = Keys(out / "keys")

    def close(self) -> None:
        self.database.close()

    def folder_of(self, course: int) -> Path:
        return self.out / "courses" / str(course)

    def registrations(self) -> list[Registration]:
        rows = self._run("SELECT record FROM registrations ORDER BY issuer, client_id")
        return [decode(record, type=Registration) for (record,) in rows]

    def register(self, new: Registration, *, replace: bool) -> None:
        made = self._run(
            f"INSERT OR {'REPLACE' if replace else 'IGNORE'} INTO registrations "
            "VALUES (?, ?, ?) RETURNING 1",
            *(new.issuer, new.client_id, encode(new)),
        )
        if not made:
            raise LtiError("That issuer and client id are registered already.")

    def unregister(self, issuer: str, client_id: str) -> None:
        query = "DELETE FROM registrations WHERE issuer = ? AND client_id = ? RETURNING 1"
        if not self._run(query, issuer, client_id):
            raise LtiError("That issuer and client id are not registered.")

    def invite(self) -> str:
        secret, expires = secrets.token_urlsafe(24), time.time() + INVITATION_HOURS * 3600
        self._run("INSERT INTO invitations VALUES (?, ?)", _hashed(secret), expires)
        return secret

    @contextmanager
    def invitation(self, secret: str) -> Iterator[None]:
        """Uses it up, unless what is done with it fails."""
        expires = self.database.value(
            "DELETE FROM invitations WHERE secret_hash = ? AND expires > ? RETURNING expires",
            *(_hashed(secret), time.time()),
        )
        if expires is None:
            raise LtiError("This address is used or too old. `pacgrade lti invite` makes another.")
        try:
            yield
        except LtiError:
            self._run("INSERT INTO invitations VALUES (?, ?)", _hashed(secret), expires)
            raise

    def place(
        self,
        course: tuple[str, str, str, str],
        resource: str,
        placement: Placement,
        *,
        by_staff: bool,
    ) -> Link:
        """A course is its issuer, client id, deployment and context: each id is unique only so."""
        find = (
            "SELECT id FROM courses WHERE (issuer, client_id, deployment, context) = (?, ?, ?, ?)"
        )
        add = "INSERT INTO courses VALUES (NULL, ?, ?, ?, ?) RETURNING id"
        with self.database.transaction():
            number = self.database.value(find, *course) or self.database.value(add, *course)
            which = "course = ? AND resource = ?"
            # Canvas lets students launch any address of a tool, but only staff make line items.
            in_use = {link.placement.assignment for link in self.links(number)}
            if not (by_staff or placement.line_item or placement.assignment in in_use):
                raise LtiError("An instructor must open this link once before others can.")
            old = self._links(which, number, resource)
            if old and old[0].placement.assignment != placement.assignment:
                self._run("DELETE FROM outbox WHERE link = ?", old[0].id)
            if not old or old[0].placement != placement:
                self._run(
                    "INSERT INTO links VALUES (NULL, ?, ?, ?) "
                    "ON CONFLICT DO UPDATE SET record = excluded.record",
                    *(number, resource, encode(placement)),
                )
            return self._links(which, number, resource)[0]

    def link(self, number: int) -> Link:
        return self._links("links.id = ?", number)[0]

    def links(self, course: int | None = None) -> list[Link]:
        return self._links("1") if course is None else self._links("course = ?", course)

    def _links(self, which: str, *values: object) -> list[Link]:
        rows = self._run(
            "SELECT links.id, course, resource, links.record, registrations.record FROM links "
            "JOIN courses ON courses.id = course "
            f"LEFT JOIN registrations USING (issuer, client_id) WHERE {which} ORDER BY links.id",
            *values,
        )
        return [
            Link(
                *(number, course, resource, decode(placement, type=Placement)),
                registration and decode(registration, type=Registration),
            )
            for number, course, resource, placement, registration in rows
        ]


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
