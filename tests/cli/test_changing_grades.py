from datetime import timedelta

import pytest
from desks import Desk, work
from lms import builders as b
from lms.builders import ADA, NOON, Work

from pacgrade.errors import PacgradeError


@pytest.fixture
def desk(tmp_path):
    desk = Desk(tmp_path)
    desk("grade", desk.hand_in(ada=work(), bo=work(60), cy=work(5)))
    return desk


def test_running_again_grades_only_what_is_new_or_changed(desk):
    assert "Graded 0 new" in desk("grade", desk.hand_in())
    assert "Graded 2 new" in desk("grade", desk.hand_in(cy=work(), di=work(0)))
    assert desk.grades() == {"ada": "10", "bo": "10", "cy": "10", "di": "0"}
    assert "Attempt 2 of 2 counts" in desk.feedback("cy")


def test_a_regrade_shows_who_moves_first_and_keeps_overrides(desk):
    desk("override", "cy", "--points", 7, "--reason", "an appeal", "--author", "staff")
    desk.change_checks("f(50) == 50", "f(70) == 70")
    with pytest.raises(PacgradeError, match="pacgrade regrade tiny"):
        desk("grade", desk.hand_in())
    assert "bo: 10 to 6 (-4)" in desk("regrade")
    desk("report")
    assert desk.grades() == {"ada": "10", "bo": "10", "cy": "7"}
    desk("regrade --yes", "--reason", "a larger case")
    assert desk.grades() == {"ada": "10", "bo": "6", "cy": "7"}
    trail = desk("show")
    assert "staff: override total 7" in trail
    assert "an appeal" in trail and "a larger case" in trail
    assert "an appeal" not in desk.feedback("cy")


def test_checks_that_move_nobody_count_at_once(desk):
    desk.change_checks("right at 50", "right at fifty")
    desk("grade", desk.hand_in())
    assert "right at fifty" in desk.feedback("ada")


def test_a_broken_check_never_overwrites_a_score(desk):
    desk.change_checks("assert student.f(50) == 50", "student.f(50) / 0")
    with pytest.raises(PacgradeError, match="no grade has changed"):
        desk("regrade --yes")
    desk("report")
    assert desk.grades()["ada"] == "10"


def test_dropping_and_reweighting_need_no_regrade(desk):
    desk.set_policy('drop = ["q/test_large"]\npoints = {"q/test_small" = 8}')
    desk("report")
    assert (desk.grades()["cy"], desk.grades("max_points")["cy"]) == ("8", "8")
    assert "8 / 8" in desk.feedback("cy") and "q/test_large" in desk("show")
    desk.set_policy('drop = ["q/test_lrage"]')
    with pytest.raises(PacgradeError, match="test_lrage"):
        desk("report")


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["ada", "--points", "100"], "--extra-credit"),
        (["ada", "--points", "1", "--question", "z"], "no question 'z'"),
        (["ada", "--undo"], "no such override"),
        (["adda", "--points", "1"], "no student 'adda'"),
    ],
)
def test_a_slip_changes_nothing(desk, arguments, problem):
    with pytest.raises(PacgradeError, match=problem):
        desk("override", *arguments, "--reason", "x")
    assert "override" not in desk("show")


def test_an_appeal_shows_attempts_penalties_and_changes(tmp_path):
    desk = Desk(tmp_path)
    desk.set_policy("due = 2027-02-01T13:00:00\nlate_percent = 10")
    works = [Work(ADA, work(5)), Work(ADA, work(), at=NOON + timedelta(days=2))]
    desk("grade", b.write_zip(tmp_path / "download.zip", b.blackboard_download(works)))
    assert desk.grades() == {"aquill": "8"}
    assert "8 to 9" in desk("extend", "aquill", "--days", 1, "--reason", "flu")
    said = desk("show", "Quill, Ada", "--save", tmp_path / "saved")
    for words in ("Attempt 1: graded, 6", "It counts", "late by 23 h 5 min", "penalty: -1", "flu"):
        assert words in said
    saved = sorted((tmp_path / "saved").rglob("*.ipynb"))
    assert [path.read_bytes() for path in saved] == [work(5), work()]
    assert "9 to 10" in desk("adjust --waive-late", "aquill", "--reason", "x")
    assert "10 to 6" in desk("adjust", "aquill", "--count-attempt", 1, "--reason", "x")
    desk("adjust --withdraw", "aquill", "--reason", "left")
    assert desk.grades() == {} and not list((desk.out / "feedback").iterdir())
