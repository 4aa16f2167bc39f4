"""A front door for both roles, in place of an LMS. Its class is synthetic."""

from itertools import islice

from fastapi import APIRouter, Response

from pacgrade.authoring.synthetic import notebook_bytes, synthetic_students
from pacgrade.server.hub import Hub
from pacgrade.server.state import Link, Placement
from pacgrade.server.web.sessions import Session
from pacgrade.server.web.site import TheSite
from pacgrade.server.web.staff import staff_page
from pacgrade.server.web.students import download, student_page
from pacgrade.submissions.files import File

_ASSIGNMENT, _CLASS_SIZE = "hw1", 12

router = APIRouter()


def add_synthetic_class(hub: Hub) -> None:
    link, assignment = _link(hub), hub.catalog.editions[_ASSIGNMENT].assignment
    room = hub.classroom(link.course)
    for number, each in enumerate(islice(synthetic_students(assignment), _CLASS_SIZE), 1):
        student = room.enrol(str(number), f"synthetic-{number:02}", "")
        file = File("hw1.ipynb", notebook_bytes(each.notebook))
        hub.grade(link, student.key, room.hand_in(assignment, student, "", file))


@router.get("/")
def front_door(site: TheSite) -> Response:
    return site.page("demo.html")


@router.get("/demo/student")
def as_student(site: TheSite) -> Response:
    visit = site.visit(Session(_link(site.hub).id, "you", "student"))
    visit.room.enrol("you", "you", "")
    return student_page(site, visit)


@router.get("/demo/instructor")
def as_instructor(site: TheSite) -> Response:
    return staff_page(site, site.visit(Session(_link(site.hub).id, "instructor", "staff")))


@router.get("/demo/notebook")
def notebook_with_mistakes(site: TheSite) -> Response:
    students = synthetic_students(site.assignment(_ASSIGNMENT), seed=1)
    mistaken = next(each for each in students if not all(a.is_right for a in each.answers))
    return download("synthetic-hw1.ipynb", notebook_bytes(mistaken.notebook))


def _link(hub: Hub) -> Link:
    placement = Placement(_ASSIGNMENT, "A synthetic class")
    return hub.state.place(("demo",) * 4, "demo", placement, by_staff=True)
