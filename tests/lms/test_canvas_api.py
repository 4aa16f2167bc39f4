import logging

import pytest
from desks import Desk, work
from lms.builders import ABSENT, ADA, CLASS, KIM, OTHER_KIM, ZOE, Someone
from lms.fake_canvas import TOKEN, FakeCanvas

from pacgrade.errors import PacgradeError
from pacgrade.lms.canvas_api import session

TESTER = Someone("Test", "Student", "ab12" * 10, 99)
EXPECTED = {ADA: 10, ZOE: 8, KIM: 6, OTHER_KIM: None, ABSENT: None, TESTER: None}


@pytest.fixture
def canvas(monkeypatch):
    monkeypatch.setenv("CANVAS_TOKEN", TOKEN)
    monkeypatch.setattr(session, "PAUSES", (0.01,) * 4)
    canvas = FakeCanvas()
    for who in (*CLASS, TESTER):
        canvas.enrol(who)
    canvas.enrol(KIM, due="2020-02-05T18:00:00Z")
    canvas.submit(ADA, work(0))
    canvas.submit(ADA, work(), "2020-02-01T13:00:00Z")
    canvas.submit(ZOE, work(), "2020-02-03T12:00:00Z")
    canvas.submit(KIM, work(5), "2020-02-03T12:00:00Z")
    canvas.submit(OTHER_KIM, b"%PDF")
    canvas.submit(TESTER, work())
    yield canvas
    canvas.close()
    assert canvas.violations == []


@pytest.fixture
def desk(tmp_path):
    desk = Desk(tmp_path)
    desk.set_policy("late_percent = 10")
    return desk


@pytest.fixture
def pulled(canvas, desk):
    desk("canvas pull", "--url", canvas.url)
    return desk


def test_pull_and_push_are_safe_to_repeat(canvas, desk, caplog):
    caplog.set_level(logging.DEBUG)
    said = desk("canvas pull", "--url", f"{canvas.url}?module_item_id=5")
    assert "5 new attempts" in said and desk.grades("status")["naway"] == "missing"
    canvas.log.clear()
    assert "0 new attempts" in desk("canvas pull")
    assert "aquill: none to 10, feedback" in desk("canvas push")
    assert all(line.startswith("GET /api") for line in canvas.log)
    said += desk("canvas push --yes")
    assert "0 to post" in desk("canvas push --yes")
    assert canvas.grades() == EXPECTED
    [page] = canvas.feedback(ZOE)
    assert page.decode() == desk.feedback("z_omarr") and b"late by 1 d 18 h" in page
    stored = b"".join(path.read_bytes() for path in desk.root.rglob("*") if path.is_file())
    assert TOKEN.encode() not in stored and TOKEN not in said + caplog.text


def test_throttling_failed_uploads_and_dropped_connections_change_nothing(canvas, desk):
    old_throttle = (403, b"403 Forbidden (Rate Limit Exceeded)")
    canvas.faults += [("GET .*/submissions", *old_throttle), ("GET .*/submissions", 429, b"")]
    canvas.faults += [("GET /blob", "drop"), ("GET /files", 502, b"")]
    desk("canvas pull", "--url", canvas.url)
    canvas.faults += [("POST /upload", 500, b""), ("PUT .*4001", "drop"), ("PUT .*4002", 429, b"")]
    canvas.faults += [("PUT .*4003", *old_throttle), ("POST .*4003", "drop")]
    desk("canvas push --yes")
    assert (canvas.faults, canvas.grades()) == ([], EXPECTED)
    assert [len(canvas.feedback(who)) for who in (ADA, ZOE, KIM)] == [1, 1, 1]


def test_a_student_who_keeps_failing_is_named_and_done_next_time(canvas, pulled):
    canvas.faults += [("PUT .*4001", 500, b"")] * 3
    assert "aquill: Could not post the grade" in pulled("canvas push --yes", exit_code=1)
    assert canvas.grades() == EXPECTED | {ADA: None}
    assert "1 to post" in pulled("canvas push --yes")
    assert (canvas.grades(), len(canvas.feedback(ADA))) == (EXPECTED, 1)


def test_a_grade_changed_by_hand_stays_and_our_own_is_updated(canvas, pulled):
    canvas.set_grade(KIM, 3)
    pulled("canvas push --yes")
    canvas.set_grade(ADA, None)
    pulled("override", "z_omarr", "--points", 9, "--reason", "appeal")
    said = pulled("canvas push --yes")
    assert "kvale: set to 3 in Canvas; ours is 6" in said and "aquill: cleared" in said
    assert canvas.grades() == EXPECTED | {ADA: None, ZOE: 9, KIM: 3}
    pulled("canvas push --yes", "--overwrite", "kvale")
    assert canvas.grades()[KIM] == 6


def test_newer_work_and_excused_students_are_left_alone(canvas, pulled):
    canvas.submit(ADA, work(5), "2020-02-01T14:00:00Z")
    canvas.submissions[ZOE]["excused"] = True
    assert "pull first" in pulled("canvas push --yes")
    assert canvas.grades() == EXPECTED | {ADA: None, ZOE: None}


def test_feedback_waits_for_a_running_extension(canvas, pulled):
    pulled("extend", "naway", "--until", "2999-01-01", "--reason", "ill")
    assert "held back" in pulled("canvas push --yes")
    pulled("extend --undo", "naway", "--reason", "now in Canvas")
    canvas.enrol(ABSENT, due="2999-01-01T00:00:00Z")
    assert "held back" in pulled("canvas push --yes")
    assert (canvas.grades(), canvas.feedback(ADA)) == (EXPECTED, [])
    pulled("canvas push --yes --release-feedback")
    assert len(canvas.feedback(ADA)) == 1


def test_lateness_is_never_deducted_twice(canvas, pulled):
    canvas.late_policy = {"late_submission_deduction_enabled": True}
    pulled("canvas push --yes")
    assert canvas.grades()[ZOE] == 10
    canvas.set_grade(ZOE, 10, deducted=2)
    assert "0 to post, 0 left alone" in pulled("canvas push")


def test_one_members_grade_does_not_overwrite_a_groups_others(canvas, pulled):
    canvas.assignment["group_category_id"] = 1
    for who in (ADA, ZOE):
        canvas.submissions[who]["group"]["id"] = 7
    assert "the group's grades differ" in pulled("canvas push --yes")
    assert canvas.grades() == EXPECTED | {ADA: None, ZOE: None}


def test_another_maximum_is_refused_until_told(canvas, pulled):
    canvas.assignment["points_possible"] = 20
    with pytest.raises(PacgradeError, match="out of 10 here and 20"):
        pulled("canvas push --yes")
    pulled("canvas push --yes --rescale scale")
    assert canvas.grades()[KIM] == 12


def test_a_bad_token_or_a_plain_http_address_is_named(canvas, desk, monkeypatch):
    with pytest.raises(PacgradeError, match="https://HOST"):
        desk("canvas pull", "--url", canvas.url.replace("127.0.0.1", "localhost"))
    monkeypatch.setenv("CANVAS_TOKEN", "expired")
    with pytest.raises(PacgradeError, match="does not accept the token"):
        desk("canvas pull", "--url", canvas.url)
