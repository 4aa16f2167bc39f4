from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from desks import Desk

from pacgrade.course import Course
from pacgrade.errors import CourseError
from pacgrade.gradebook.policy import Flag, apply_policy
from pacgrade.gradebook.records import Attempt, Entry, Kind, Receipt, Scorecard
from pacgrade.gradebook.rules import Rules
from pacgrade.results import Outline, Question, Status
from pacgrade.settings import Policy

ZONE = ZoneInfo("America/Chicago")
DUE = datetime(2027, 3, 13, 23, 59)  # Summer time begins that night.
OUTLINE = Outline([Question("q", "Q", 100)], {"q/a": 60, "q/b": 40})
CARDS = {
    100: Scorecard(Status.GRADED, passed={"q/a": True, "q/b": True}),
    60: Scorecard(Status.GRADED, passed={"q/a": True, "q/b": False}),
    "broken": Scorecard(Status.GRADER_ERROR, passed={"q/a": True, "q/b": None}),
    "pdf": Scorecard(Status.UNREADABLE),
}


def standing(history, entries=(), **policy):
    """`history` is of (card, hours after the due date by the clock)."""
    attempts = [
        Attempt(n, Receipt(submitted_at=late and DUE + timedelta(hours=late)), CARDS[card])
        for n, (card, late) in enumerate(history, 1)
    ]
    rules = Rules(Policy(**{"due": DUE, "late_percent": 10, **policy}), ZONE, OUTLINE)
    return apply_policy(rules, attempts, entries)


@pytest.mark.parametrize(
    ("history", "policy", "total"),
    [
        ([(60, -1)], {}, 60),
        ([(60, 0.01)], {}, 50),
        ([(60, 0.2)], {"grace_minutes": 15}, 60),
        ([(60, 24.5)], {}, 50),
        ([(60, 25.5)], {}, 40),
        ([(60, 1)], {"late_percent_of": "score"}, 54),
        ([(60, 1.5)], {"late_unit": "hour"}, 40),
        ([(60, 500)], {}, 0),
        ([(60, 500)], {"late_max_percent": 30}, 30),
        ([(60, 500)], {"lms_deducts": True, "late_limit_days": 1}, 60),
        ([(60, -1), (100, 50)], {"late_limit_days": 1}, 60),
        ([(100, -2), (60, -1)], {}, 60),
        ([(60, -1), (100, -2)], {}, 60),
        ([(100, -2), (60, -1)], {"counts": "best"}, 100),
        ([(60, -1), (100, 110)], {"counts": "best"}, 60),
        ([(60, -2), (100, -1)], {"counts": "first"}, 60),
        ([(60, -2), (100, -1)], {"max_attempts": 1}, 60),
        ([("pdf", -3), ("broken", -2), (100, -1)], {"max_attempts": 1}, 100),
        ([("broken", -1)], {}, None),
        ([("broken", -1)], {"drop": ("q/b",)}, 60),
        ([(60, -1)], {"points": {"q/a": 10}}, 10),
    ],
)
def test_the_total(history, policy, total):
    assert standing(history, **policy).total == total


def test_an_extension_keeps_the_hour_across_summer_time_and_can_be_undone():
    extension = Entry(Kind.EXTENSION, "staff", "ill", days=2)
    assert [standing([(60, late)], [extension]).total for late in (47.9, 48.1)] == [60, 50]
    undone = [extension, Entry(Kind.EXTENSION, "staff", "a slip", undoes=True)]
    assert standing([(60, 47.9)], undone).total == 40


def test_an_unknown_time_costs_nothing_and_is_said():
    unknown = standing([(60, None)])
    assert (unknown.total, unknown.flags) == (60, [Flag.TIME_UNKNOWN])


def test_a_later_attempt_with_no_score_is_flagged():
    assert standing([(60, -2), ("pdf", -1)]).flags == [Flag.PASSED_OVER]


def test_a_questions_override_bears_the_penalty_and_the_totals_does_not():
    for question, total in ("q", 70), ("total", 80):
        override = Entry(Kind.OVERRIDE, "staff", "appeal", question=question, attempt=1, points=80)
        assert standing([(60, 1)], [override]).total == total
    assert standing([(60, -1), (100, 1)], [override]).flags == [Flag.STALE_OVERRIDE]


@pytest.mark.parametrize(
    "due", ["2027-02-01", '"2027-02-01"', "2027-02-01 23:59:59", '"2027-02-01T23:59:59"']
)
def test_a_due_date_is_read_however_it_is_typed(tmp_path, due):
    desk = Desk(tmp_path)
    desk.set_policy(f"due = {due}")
    assert Course.load(tmp_path).assignment("tiny").settings.policy.due == datetime(
        2027, 2, 1, 23, 59, 59
    )
    desk.set_policy('due = "01/02/2027"')
    with pytest.raises(CourseError, match=r"assignment.toml: Write the time '01/02/2027' as"):
        Course.load(tmp_path).assignment("tiny")
