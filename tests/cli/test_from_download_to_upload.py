from datetime import timedelta

import pytest
from desks import Desk, work
from lms import builders as b
from lms import importers
from lms.builders import ABSENT, ADA, CLASS, KIM, NOON, OTHER_KIM, ZOE, Someone, Work

from pacgrade.errors import PacgradeError
from pacgrade.tables.reading import read_table

WORKS = [Work(ADA, work()), Work(ZOE, work(5)), Work(KIM, work(0)), Work(OTHER_KIM, b"%PDF")]
DAY_LATE = "due = 2027-02-01T12:00:00\nlate_percent = 10"


def grade_download(desk, platform, works, sheet):
    download = b.write_zip(desk.root / "download.zip", b.DOWNLOADS[platform](works))
    return desk("grade", download, "--roster", b.write_csv(desk.root / "sheet.csv", sheet))


@pytest.mark.parametrize("platform", b.SHEETS)
def test_one_command_gives_a_file_that_the_lms_imports(tmp_path, platform):
    desk = Desk(tmp_path)
    sheet = b.SHEETS[platform](
        CLASS, maximum=10, **{} if platform == "moodle" else {"title": "Tiny"}
    )
    said = grade_download(desk, platform, WORKS, sheet)
    upload = desk.out / "upload" / f"{platform}-grades.csv"
    # Brightspace names students only by name, and two share one.
    expected = {ADA: 10, ZOE: 6} | ({} if platform == "brightspace" else {KIM: 0})
    assert importers.IMPORTERS[platform](upload.read_bytes(), sheet, CLASS) == expected
    assert ("could be kvale or kvale2" in said) == (platform == "brightspace")
    assert "missing" in desk.grades("status").values()

    with_zeros = (f"export --to {platform} --zero-missing", "--sheet", tmp_path / "sheet.csv")
    if platform == "brightspace":
        with pytest.raises(PacgradeError, match="may own unmatched work"):
            desk(*with_zeros)
        return
    desk(*with_zeros)
    imported = importers.IMPORTERS[platform](upload.read_bytes(), sheet, CLASS)
    assert imported == expected | {ABSENT: 0}


def test_an_unreadable_file_becomes_a_zero_only_when_asked(tmp_path):
    desk, sheet = Desk(tmp_path), b.canvas_sheet(CLASS, "Tiny", 10)
    grade_download(desk, "canvas", WORKS, sheet)
    desk("export --to canvas --zero-unreadable", "--sheet", tmp_path / "sheet.csv")
    upload = (desk.out / "upload/canvas-grades.csv").read_bytes()
    assert importers.canvas_import(upload, sheet, CLASS) == {ADA: 10, ZOE: 6, KIM: 0, OTHER_KIM: 0}
    pages = importers.canvas_feedback(
        desk.out / "upload/canvas-feedback.zip", b.canvas_download(WORKS), CLASS
    )
    assert b"is a PDF" in pages[OTHER_KIM] and b"Ada Quill" in pages[ADA]


def test_gradescopes_export_goes_to_canvas_with_its_times(tmp_path):
    desk, sheet = Desk(tmp_path), b.canvas_sheet(CLASS, "Tiny", 10)
    desk.set_policy(DAY_LATE)
    works = [Work(ADA, work()), Work(ZOE, work(), at=NOON + timedelta(hours=6))]  # In UTC.
    grade_download(desk, "gradescope", works, sheet)
    desk("export --to canvas", "--sheet", tmp_path / "sheet.csv")
    upload = (desk.out / "upload/canvas-grades.csv").read_bytes()
    assert importers.canvas_import(upload, sheet, CLASS) == {ADA: 10, ZOE: 9}


def test_moodles_worksheet_gives_the_times_and_takes_the_comments(tmp_path):
    desk, sheet, comments = Desk(tmp_path), b.moodle_sheet(CLASS, 10), {}
    desk.set_policy(DAY_LATE)
    grade_download(desk, "moodle", WORKS[:1], sheet)
    upload = (desk.out / "upload/moodle-grades.csv").read_bytes()
    assert importers.moodle_import(upload, sheet, CLASS, comments=comments) == {ADA: 9}
    assert comments[ADA] == "It was late by 5 min. Points deducted: 1."
    desk("grade", tmp_path / "download.zip")
    assert "9" in desk.grades().values()


def test_canvas_gives_no_time_so_none_is_made_up(tmp_path):
    desk, sheet = Desk(tmp_path), b.canvas_sheet(CLASS, "Tiny", 10)
    desk.set_policy(DAY_LATE)
    said = grade_download(desk, "canvas", [Work(ADA, work(), late=True)], sheet)
    assert (desk.grades()["aquill"], "late, by an unknown time" in said) == ("10", True)
    desk("adjust", "Ada Quill", "--submitted", "2027-02-03T09:00", "--reason", "SpeedGrader")
    assert desk.grades()["aquill"] == "8"
    assert not (desk.out / "upload/canvas-grades.csv").exists()


def test_a_groups_page_shows_nothing_private(tmp_path):
    desk = Desk(tmp_path)
    team = [Someone("Al", "One", "al", 7, group="Red"), Someone("Bo", "Two", "bo", 8, group="Red")]
    download = b.canvas_download([Work(team[0], work(5))])
    rosters = [
        *("--roster", b.write_csv(tmp_path / "a.csv", b.canvas_sheet(team, "Tiny", 10))),
        *("--roster", b.write_csv(tmp_path / "b.csv", b.plain_sheet(team))),
    ]
    desk("grade", b.write_zip(tmp_path / "download.zip", download), *rosters)
    desk("override", "al", "--points", 9, "--reason", "ill", "--comment", "Get well")
    assert desk.grades() == {"al": "9", "bo": "6"}
    desk("export --to canvas")
    [page] = importers.canvas_feedback(
        desk.out / "upload/canvas-feedback.zip", download, team
    ).values()
    assert b"Get well" not in page and b'"score">6 ' in page


def test_another_maximum_stops_the_upload_and_not_the_grading(tmp_path):
    desk = Desk(tmp_path)
    said = grade_download(desk, "canvas", WORKS[:1], b.canvas_sheet(CLASS, "Tiny", 20))
    assert "out of 10 here and 20 in the LMS" in said and desk.grades()["aquill"] == "10"
    with pytest.raises(PacgradeError, match="--rescale"):
        desk("export --to canvas", "--sheet", tmp_path / "sheet.csv")


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_name_stays_text_in_tables_pages_and_file_names(tmp_path, kind):
    desk, name = Desk(tmp_path), "=cmd|<script>x"
    desk("grade", desk.hand_in(**{name: work()}))
    desk(f"export --to {kind}")
    [row] = read_table(tmp_path / f"results/tiny.{kind}", ["student"]).rows
    assert (row.cells[0], row.cells[-1]) == (name, "10")
    assert desk.grades() == {f"'{name}": "10"}
    [page] = (desk.out / "feedback").iterdir()
    assert "<" not in page.name
    assert "<script>x" not in page.read_text() + (desk.out / "report.html").read_text()
