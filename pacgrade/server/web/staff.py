"""The staff's routes. Each shows only the LMS course that the session was launched from."""

from fastapi import APIRouter, Depends, Response
from fastapi.responses import HTMLResponse

from pacgrade.errors import CourseError
from pacgrade.gradebook.students import IdKind
from pacgrade.reports.publishing import class_report, feedback_page
from pacgrade.server.lti.registration import LtiError
from pacgrade.server.web.site import Fields, Site, TheSite, TheVisit, Visit


def _staff_only(visit: TheVisit) -> None:
    visit.require("staff")


router = APIRouter(prefix="/staff", dependencies=[Depends(_staff_only)])


@router.post("")
def overview(site: TheSite, visit: TheVisit) -> Response:
    site.hub.outbox.retry_now(visit.link.id)
    return staff_page(site, visit, with_roster=True)


@router.post("/publish")
def publish(site: TheSite, visit: TheVisit) -> Response:
    visit.room.publish(visit.assignment, f"LMS user {visit.session.subject}")
    return staff_page(site, visit)


@router.post("/report")
def report(visit: TheVisit) -> Response:
    standings = visit.room.standings(visit.assignment)
    return HTMLResponse(class_report(standings, standings.rows()))


@router.post("/feedback")
def feedback(visit: TheVisit, fields: Fields) -> Response:
    standings = visit.room.standings(visit.assignment)
    if student := visit.room.student_by_key(fields.get("student", "")):
        standing = standings.of(student.key)
        if result := standings.result(standing):
            return HTMLResponse(feedback_page(standings, student, standing, result))
    raise LtiError("That student has no graded attempt.")


def staff_page(site: Site, visit: Visit, *, with_roster: bool = False) -> Response:
    hub, link, room, name = site.hub, visit.link, visit.room, visit.assignment.name
    faults = [hub.catalog.faults.get(name, "")]
    if with_roster and link.registration and link.placement.roster_url:
        try:
            room.take_roster(hub.services.members(link.registration, link.placement.roster_url))
        except LtiError as error:
            faults.append(f"The roster could not be read: {error}")
    try:
        standings = room.standings(visit.assignment, strict=True)
    except CourseError as error:
        faults.append(f"No score is being sent to the LMS. {error}")
        standings = room.standings(visit.assignment)
    if standings.version not in ("", hub.catalog.editions[name].version):
        faults.append(
            "The checks have changed, and new uploads have no score until the change is applied. "
            f"Run: pacgrade regrade {name} --out {room.book.folder}"
        )
    parcels = hub.outbox.undelivered(link.id)
    rows = [(s, standing, parcels.get(s.id(IdKind.LTI))) for s, standing in standings.rows()]
    return site.page(
        "staff.html",
        visit,
        rows=rows,
        undelivered=[row for row in rows if row[2]],
        faults=[*filter(None, faults)],
        is_released=room.is_released(standings),
    )
