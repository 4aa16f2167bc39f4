from dataclasses import replace

import openpyxl
import pytest
from lms import builders as b
from lms import importers
from lms.builders import ABSENT, ADA, CLASS, KIM, OTHER_KIM, ZOE, Work
from lms.importers import IMPORTERS

from pacgrade.errors import PacgradeError
from pacgrade.gradebook.students import Student
from pacgrade.lms.downloads import open_downloads
from pacgrade.lms.exports import export_course, export_grades
from pacgrade.lms.feedback import Feedback, write_feedback_zip
from pacgrade.lms.matching import match_students
from pacgrade.lms.records import Grade, Platform, Rescale, Target
from pacgrade.lms.rosters import read_roster

POINTS = {ADA: 87.5, ZOE: 0, KIM: None}


def export(tmp_path, lms, rows, points=POINTS, *, roster=True, comment="", **options):
    """From the download and the sheet to the upload."""
    sheet = b.write_csv(tmp_path / "sheet.csv", rows)
    files = b.DOWNLOADS[lms]([Work(who, who.login.encode()) for who in points])
    by_login = {who.login.encode(): value for who, value in points.items()}
    with open_downloads([b.write_zip(tmp_path / "d.zip", files)], "hw1") as found:
        matching = match_students("hw1", found.attempts, [read_roster(sheet)] if roster else [])
        earned = {matching.owners[a.id][0]: by_login[a.read()[0].data] for a in found.attempts}
    grades = [Grade(student, earned.get(student.key), comment) for student in matching.students]
    target = replace(Target("hw1", "HW 1", 100, sheet), **options)
    return export_grades(Platform(lms), grades, target)


@pytest.mark.parametrize("roster", [True, False])
@pytest.mark.parametrize("lms", IMPORTERS)
def test_from_download_to_upload_touches_only_those_with_a_score(tmp_path, lms, roster):
    rows = b.SHEETS[lms](CLASS, grades={ADA: "50.00", KIM: "70.00", ABSENT: "60.00"})
    upload = export(tmp_path, lms, rows, roster=roster)
    assert IMPORTERS[lms](upload.data, rows, CLASS) == {ADA: 87.5, ZOE: 0}
    assert (len(upload.written), upload.left_out) == (2, {})
    assert any("replaces a different grade" in note for note in upload.notes)


@pytest.mark.parametrize("roster", [True, False])
@pytest.mark.parametrize("lms", IMPORTERS)
def test_namesakes_get_their_own_grade_or_none(tmp_path, lms, roster):
    rows, points = b.SHEETS[lms](CLASS), {KIM: 1, OTHER_KIM: 2}
    upload = export(tmp_path, lms, rows, points, roster=roster)
    expected = {} if lms == "brightspace" else points
    assert IMPORTERS[lms](upload.data, rows, CLASS) == expected
    assert len(upload.left_out) == 2 - len(expected)


@pytest.mark.parametrize("lms", ["canvas", "moodle", "brightspace"])
def test_without_a_sheet(tmp_path, lms):
    rows = b.SHEETS[lms](CLASS)
    upload = export(tmp_path, lms, rows, sheet=None)
    assert IMPORTERS[lms](upload.data, rows, CLASS) == {ADA: 87.5, ZOE: 0}


@pytest.mark.parametrize("lms", IMPORTERS)
def test_another_maximum_needs_a_choice(tmp_path, lms):
    rows = b.SHEETS[lms](CLASS, maximum=200)
    with pytest.raises(PacgradeError, match="out of 100 here and 200 in the LMS"):
        export(tmp_path, lms, rows)
    for rescale, points in ((Rescale.SCALE, 175), (Rescale.KEEP, 87.5)):
        upload = export(tmp_path, lms, rows, rescale=rescale)
        assert IMPORTERS[lms](upload.data, rows, CLASS)[ADA] == points


@pytest.mark.parametrize("lms", ["canvas", "blackboard", "brightspace"])
def test_the_column_is_never_guessed(tmp_path, lms):
    rows = b.SHEETS[lms](CLASS, title="Essay")
    with pytest.raises(PacgradeError, match=r"no column for 'hw1'.*'Essay'"):
        export(tmp_path, lms, rows)
    assert IMPORTERS[lms](export(tmp_path, lms, rows, column="essay").data, rows, CLASS)


@pytest.mark.parametrize("lms", ["moodle", "blackboard"])
@pytest.mark.parametrize("comment", ["=1+1 <script>\nsecond line", ""])
def test_comments_are_added_as_text_and_none_is_lost(tmp_path, lms, comment):
    rows, comments = b.SHEETS[lms](CLASS, comments={ADA: "- see me"}), {}
    upload = export(tmp_path, lms, rows, comment=comment)
    IMPORTERS[lms](upload.data, rows, CLASS, comments=comments)
    assert comments == {ADA: f"- see me\n{comment}".strip(), ZOE: comment}
    assert b"<script" not in upload.data and b"=1+1" not in upload.data.replace(b">=1+1", b"")


def test_an_excused_student_stays_excused(tmp_path):
    upload = export(tmp_path, "canvas", b.canvas_sheet(CLASS, grades={ADA: "EX"}))
    assert (upload.written, upload.left_out) == (["z_omarr"], {"aquill": "is excused in Canvas"})


def test_moodle_gets_no_grade_that_it_would_skip(tmp_path):
    rows = b.moodle_sheet(CLASS)
    rows[2][rows[0].index("Grade can be changed")] = "No"
    upload = export(tmp_path, "moodle", rows, {ADA: 105, ZOE: 5})
    assert importers.moodle_import(upload.data, rows, CLASS) == {ADA: 100}
    assert list(upload.left_out) == [ZOE.email] and "got the limit" in upload.notes[0]


def test_moodle_in_german(tmp_path):
    headings = {"Identifier": "ID", "Grade": "Bewertung", "Maximum grade": "Bestwertung"}
    header, row = b.moodle_sheet([ADA])
    row[0], row[5] = "Teilnehmer/in100001", "100,00"
    rows = [[headings.get(name, name) for name in header], row]
    lines = export(tmp_path, "moodle", rows, roster=False, headings=headings).data.splitlines()
    assert b",Bewertung," in lines[0] and lines[1].startswith(b"Teilnehmer/in100001,")
    assert b'"87,5"' in lines[1]


def test_the_wrong_sheet_is_refused(tmp_path):
    with pytest.raises(PacgradeError, match="not the worksheet for hw1"):
        export(tmp_path, "moodle", b.moodle_sheet(CLASS, assignment=2))
    with pytest.raises(PacgradeError, match="not Canvas's"):
        export(tmp_path, "canvas", b.plain_sheet(CLASS))


@pytest.mark.parametrize("lms", [Platform.CANVAS, Platform.MOODLE])
def test_feedback_reaches_each_student(tmp_path, lms):
    people = [*CLASS, b.Someone("~..", "1234", "digits", 6)]
    files = b.DOWNLOADS[lms]([Work(who, who.login.encode()) for who in people])
    with open_downloads([b.write_zip(tmp_path / "d.zip", files)], "hw1") as found:
        pages = [
            Feedback(a.id, a.platform, a.feedback_name, a.read()[0].data.decode())
            for a in found.attempts
        ]
    path = tmp_path / "feedback.zip"
    left_out = write_feedback_zip(path, lms, [*pages, Feedback("emailed", Platform.PLAIN, "", "")])
    delivered = (
        importers.canvas_feedback(path, files, people)
        if lms is Platform.CANVAS
        else importers.moodle_feedback(path, people)
    )
    assert delivered == {who: who.login.encode() for who in people}
    assert list(left_out) == ["emailed"]


def test_the_whole_course_as_csv_and_xlsx(tmp_path):
    students = [Student("b", "=HYPERLINK(1)"), Student("a", ids={"number": "007"})]
    points = {"hw1": {"a": 0, "b": 7.5}, "hw2": {"a": None}}
    export_course(tmp_path / "all.csv", students, points)
    assert (tmp_path / "all.csv").read_text("utf-8-sig").splitlines()[1:] == [
        "a,,,007,,0,",
        "b,'=HYPERLINK(1),,,,7.5,",
    ]
    export_course(tmp_path / "all.xlsx", students, points)
    sheet = openpyxl.load_workbook(tmp_path / "all.xlsx").active
    assert [sheet[cell].value for cell in ("D2", "F2", "G2", "F3")] == ["007", 0, None, 7.5]
    assert (sheet["B3"].value, sheet["B3"].data_type) == ("=HYPERLINK(1)", "s")
