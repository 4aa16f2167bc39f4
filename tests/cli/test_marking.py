import pytest
from desks import Desk, work
from lms.builders import write_csv

from pacgrade.errors import PacgradeError
from pacgrade.gradebook.marks import COLUMNS
from pacgrade.tables.reading import read_table

STUDENTS = {"ada": "A", "bo": "A", "cy": "A", "di": "B"}


@pytest.fixture
def desk(tmp_path):
    desk = Desk(tmp_path, written=True)
    roster = write_csv(tmp_path / "roster.csv", [["Username", "Section"], *STUDENTS.items()])
    works = {name: work(answer=f"Because <b>{name}</b>") for name in STUDENTS}
    desk("grade", desk.hand_in(**works), "--roster", roster)
    return desk


def rows_of(desk, marker, round=1):
    sheet = read_table(desk.out / f"marking/{round}/{marker}.csv", COLUMNS)
    return [dict(zip(COLUMNS, row.cells, strict=True)) for row in sheet.rows]


def filled(desk, name, rows, *changes):
    """Saved as a European spreadsheet would."""
    rows = [(row | change).values() for row, change in zip(rows, changes, strict=False)]
    return write_csv(desk.root / name, [COLUMNS, *rows], "cp1252", delimiter=";")


def test_marks_and_comments_reach_the_student(desk):
    assert desk.grades("status")["ada"] == "graded; marks outstanding: why"
    assert "not marked yet" in desk.feedback("ada")
    with pytest.raises(PacgradeError, match="Nobody has a score"):
        desk("export --to canvas")
    desk("split", "one", "two")
    assert "Because &lt;b&gt;ada" in (desk.out / "marking/1/one.html").read_text()
    rows = rows_of(desk, "one")
    assert [row["student"] for row in rows] == ["ada", "cy"]
    sheet = filled(desk, "one.csv", rows, {"points": "3,5", "comment": "Très <bien>"}, {})
    assert "Recorded 1 " in desk("merge", sheet)
    assert "Recorded 0 " in desk("merge", sheet)
    assert (desk.grades()["ada"], desk.grades("status")["ada"]) == ("13.5", "graded")
    assert "Très &lt;bien&gt;" in desk.feedback("ada")
    desk.change_checks("f(50) == 50", "f(500) == 500")
    desk("regrade --yes")
    assert desk.grades()["ada"] == "9.5"


def test_a_section_stays_with_one_marker_and_a_later_split_takes_only_new_work(desk):
    desk("split", "one=b", "two")
    assert [len(rows_of(desk, marker)) for marker in ("one", "two")] == [1, 3]
    desk("grade", desk.hand_in(bo=work(answer="A better reason")))
    desk("split", "one")
    assert [row["student"] for row in rows_of(desk, "one", round=2)] == ["bo"]


def test_conflicts_and_bad_rows_are_reported_and_the_rest_is_recorded(desk):
    desk("split", "one")
    rows = rows_of(desk, "one")
    first = filled(
        desk,
        "a.csv",
        rows,
        {"points": 4},
        {"points": "2.00E+00"},
        {"points": 6},
        {"points": 1, "student": "bo"},
    )
    second = filled(desk, "b.csv", rows, {"points": 5, "marker": "two"})
    said = desk("merge", first, second, exit_code=1)
    assert "Conflict on why of ada: one gives 4 (a.csv, row 2); two gives 5" in said
    assert "row 4: 6 is not a mark out of 5" in said and "row 5: attempt" in said
    assert desk.grades("why") == {"ada": "", "bo": "2", "cy": "", "di": ""}
    desk("merge", second)
    assert "two gives 5 (merged earlier)" in desk("merge", first, exit_code=1)
    desk("merge --replace", first, exit_code=1)
    assert desk.grades("why")["ada"] == "4"
