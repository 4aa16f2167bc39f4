"""The student's routes. Who they are comes from the session alone, never from a field."""

import asyncio
import io
import secrets
import zipfile
from typing import Any
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile

from pacgrade.gradebook.policy import describe_outcome, due_date
from pacgrade.gradebook.times import format_duration, format_time
from pacgrade.reports.statement import Statement
from pacgrade.server.classroom import NotAllowed
from pacgrade.server.web import limits
from pacgrade.server.web.sessions import Session, UploadTicket
from pacgrade.server.web.site import Fields, Site, TheSite, TheVisit, Visit
from pacgrade.submissions.files import File, printable

_WAIT_SECONDS = 20

router = APIRouter()


@router.post("/assignment")
def assignment(site: TheSite, visit: TheVisit, fields: Fields) -> Response:
    return student_page(site, visit, fields.get("attempt", ""))


@router.post("/handout")
def handout(visit: TheVisit) -> Response:
    copy = visit.assignment.student_copy
    name, content = copy.name, copy.read_bytes()
    if data := visit.assignment.data_beside(copy):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            for each, path in {copy.name: copy, **data}.items():
                archive.write(path, each)
        name, content = f"{copy.stem}.zip", buffer.getvalue()
    return download(name, content)


@router.post("/upload")
async def upload(site: TheSite, request: Request) -> Response:
    ticket = site.signer.read(request.query_params.get("ticket"), UploadTicket)
    if not request.app.state.rate.allows(ticket.student):
        minutes = limits.WINDOW_SECONDS // 60
        message = f"You can upload {limits.MAX_UPLOADS} times in {minutes} minutes. Wait a little."
        return site.page("message.html", status=429, title="Not handed in", message=message)
    async with request.form(max_files=1, max_fields=5) as form:
        visit = await run_in_threadpool(site.visit, site.signer.read(form.get("session"), Session))
        visit.require("student")
        if ticket.student != _ticket(site, visit).student:
            raise NotAllowed("This form is another student's.")
        if not isinstance(sent := form.get("file"), UploadFile) or not sent.filename:
            raise NotAllowed("Choose a file to hand in.")
        file = File(printable(sent.filename)[-200:], await sent.read())
    student = visit.room.student(visit.session.subject)
    attempt = await run_in_threadpool(
        visit.room.hand_in, visit.assignment, student, str(form.get("form", "")), file
    )
    del file  # It is stored, and many may be waiting.
    graded = asyncio.wrap_future(site.hub.grade(visit.link, student.key, attempt))
    await asyncio.wait([graded], timeout=_WAIT_SECONDS)
    return await run_in_threadpool(student_page, site, visit)


def download(name: str, content: bytes) -> Response:
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    return Response(content, media_type="application/octet-stream", headers=headers)


def student_page(site: Site, visit: Visit, chosen: str = "") -> Response:
    """With the feedback on the `chosen` attempt, or else on the latest."""
    if visit.session.role != "student":
        return site.page("student.html", visit, standing=None)
    room, student = visit.room, visit.room.student(visit.session.subject)
    standings = room.standings(visit.assignment)
    standing, rules = standings.of(student.key), standings.rules
    is_released = room.is_released(standings)
    shows_feedback = is_released and visit.assignment.settings.feedback != "hidden"
    by_number = {str(each.number): each for each in standing.attempts}
    shown = by_number.get(chosen) or by_number.get(str(len(by_number)))
    feedback: dict[str, Any] = {"result": None}
    # Feedback on an attempt that costs nothing would be a way round the limit.
    if shown and shows_feedback and shown.points is not None:
        result = room.book.result(shown.attempt.id, standings.version)
        grade = Statement.of(standing, rules)
        if shown is not standing.counted:
            remark = f"This attempt does not count. The one that does is {standing.why}."
            grade = Statement(shown.points, standing.max_points, [remark], (), rules)
        feedback = {"result": result and grade.reweighted(result), "grade": grade}
    due = due_date(rules, room.book.entries(visit.assignment.name, student.key))
    attempts = [
        {
            "number": each.number,
            "at": each.submitted_at and format_time(each.submitted_at, rules.zone),
            "late": each.late_by and format_duration(each.late_by),
            # The status of a scored attempt can quote scores.
            "outcome": describe_outcome(each) if is_released or each.points is None else "stored",
            "points": each.points if is_released else None,
            "counts": is_released and each is standing.counted and each.points is not None,
            "has_feedback": shows_feedback and each.points is not None,
        }
        for each in standing.attempts
    ]
    return site.page(
        "student.html",
        visit,
        standing=standing,
        attempts=attempts,
        shown=shown,
        due=due and format_time(due, rules.zone),
        closed=room.why_closed(visit.assignment, student, standing),
        shows_feedback=shows_feedback,
        ticket=site.signer.sign(_ticket(site, visit)),
        form=secrets.token_hex(8),
        **feedback,
    )


def _ticket(site: Site, visit: Visit) -> UploadTicket:
    # A digest, since an address ends up in logs.
    return UploadTicket(
        site.signer.digest(f"student {visit.link.course} {visit.session.subject}")[:20]
    )
