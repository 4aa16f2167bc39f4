from guides import follow
from lms import builders as b
from lms.builders import ABSENT, ADA, KIM, ZOE, Work
from lms.importers import canvas_import
from support import answered, pacgrade

from pacgrade.course import Course
from pacgrade.tables.reading import read_table


def test_the_instructors_week(tmp_path):
    people, right = [ADA, ZOE, KIM, ABSENT], answered(Course.shipped().assignment("hw2"))
    works = [Work(ADA, right), Work(ZOE, right, late=True), Work(KIM, b"%PDF")]
    b.write_zip(tmp_path / "submissions.zip", b.canvas_download(works))
    sheet = b.canvas_sheet(people, "HW 2")
    b.write_csv(tmp_path / "gradebook.csv", sheet)

    def do_the_rest(command):
        if command.startswith("pacgrade merge"):
            for path in tmp_path.glob("results/hw2/marking/1/*.csv"):
                path.write_bytes(path.read_bytes().replace(b",10,,,", b",10,7,Good,"))
        if command.startswith("pacgrade regrade"):
            with (tmp_path / "autograder/hw2/test_tails.py").open("a") as checks:
                checks.write("# Changed.\n")

    said = follow("instructor-guide.md", tmp_path, before=do_the_rest)
    upload = (tmp_path / "results/hw2/upload/canvas-grades.csv").read_bytes()
    assert canvas_import(upload, sheet, people) == {ADA: 96, ZOE: 87, ABSENT: 0}
    assert len(read_table(tmp_path / "results/course.xlsx", ["student"]).rows) == 4
    assert "a wider tolerance" in said["pacgrade show hw2"]


def test_the_tutorial(tmp_path):
    said = follow("tutorial.md", tmp_path, "solutions/descent/descent.ipynb")
    assert "2 known-wrong answers lose points" in said["pacgrade verify descent"]
    assert "descent,graded,10,10,10" in (tmp_path / "results/descent/grades.csv").read_text()
    assert (tmp_path / "assignments/descent/rents.csv").is_file()


def test_a_new_assignment_verifies_and_is_never_overwritten(tmp_path):
    assert pacgrade("new", "lab", cwd=tmp_path).returncode == 0
    verified = pacgrade("verify", cwd=tmp_path)
    assert verified.returncode == 0 and "full marks (10)" in verified.stdout, verified.stdout
    assert "exists already" in pacgrade("new", "lab", cwd=tmp_path).stderr
