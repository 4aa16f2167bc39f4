"""What every route shares: the hub, who is visiting, and how a page is sent."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Request
from fastapi.responses import HTMLResponse

from pacgrade.course import Assignment
from pacgrade.reports.pages import template
from pacgrade.server.classroom import Classroom, NotAllowed
from pacgrade.server.hub import Hub
from pacgrade.server.lti.registration import LtiError
from pacgrade.server.state import Link
from pacgrade.server.web.sessions import Role, Session, Signer


@dataclass(frozen=True)
class Visit:
    session: Session
    link: Link
    assignment: Assignment
    room: Classroom

    def require(self, role: Role) -> None:
        if self.session.role != role:
            raise NotAllowed(
                f"This is only for the course's {'staff' if role == 'staff' else 'students'}."
            )


@dataclass(frozen=True)
class Site:
    hub: Hub
    url: str
    signer: Signer
    is_demo: bool = False

    def visit(self, session: Session) -> Visit:
        link = self.hub.state.link(session.link)
        if link.registration is None and not self.is_demo:
            raise LtiError("This LMS is no longer registered with the tool.")
        assignment = self.assignment(link.placement.assignment)
        return Visit(session, link, assignment, self.hub.classroom(link.course))

    def assignment(self, name: str) -> Assignment:
        if name not in self.hub.catalog.editions:
            raise LtiError(
                f"This link names no assignment of the course ({name[:80]!r}). "
                "An instructor can choose one by adding the link again."
            )
        return self.hub.catalog.editions[name].assignment

    def page(
        self, name: str, visit: Visit | None = None, status: int = 200, **values: Any
    ) -> HTMLResponse:
        nonce = secrets.token_urlsafe(16)
        html = template(name, "pacgrade.server").render(
            url=self.url,
            is_demo=self.is_demo,
            nonce=nonce,
            visit=visit,
            session=visit and self.signer.sign(visit.session),
            **values,
        )
        policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'nonce-{nonce}'"
        return HTMLResponse(html, status, {"Content-Security-Policy": f"{policy}; base-uri 'none'"})


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


async def _fields(request: Request) -> Mapping[str, str]:
    if request.method == "GET":
        return request.query_params
    async with request.form(max_files=0) as form:
        return {name: str(value) for name, value in form.items()}


TheSite = Annotated[Site, Depends(_site)]
Fields = Annotated[Mapping[str, str], Depends(_fields)]


def _visit(site: TheSite, fields: Fields) -> Visit:
    return site.visit(site.signer.read(fields.get("session"), Session))


TheVisit = Annotated[Visit, Depends(_visit)]
