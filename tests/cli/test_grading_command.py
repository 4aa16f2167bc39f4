"""The command as a process: its exit codes, its files, and its other ways in."""

import os
import shutil
import subprocess
import sys
from importlib.metadata import version

import pytest
from desks import CHECKS, Desk, work
from support import answered, cell, notebook, pacgrade, tiny_course, zipped

from pacgrade.authoring.verify import verify_checks
from pacgrade.course import Course
from pacgrade.grading.pool import Pool


def test_a_class_is_graded_whatever_is_in_it_and_under_any_locale(tmp_path):
    desk = Desk(tmp_path)
    folder = desk.hand_in(zoë=work(), empty=b"")
    (folder / "in a folder").mkdir()
    (folder / "in a folder/any name.zip").write_bytes(zipped({"x.ipynb": work(5)}))
    plain = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    done = pacgrade("grade", "tiny", "in", cwd=tmp_path, env=plain)
    assert done.returncode == 0, done.stderr
    assert (desk.out / "grades.csv").read_bytes().decode().splitlines() == [
        "student,status,q,total,max_points",
        "empty,unreadable: empty.ipynb is empty,,,10",
        "in a folder,graded,6,6,10",
        "zoë,graded,10,10,10",
    ]
    assert "f is right at 50" in desk.feedback("zoë")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["grade", "hw9", "."], "no assignment 'hw9'. It has: tiny"),
        (["grade", "tiny", "nowhere"], "no file or folder nowhere"),
        (["grade", "tiny", ".", "--course", "solutions"], "is not a course"),
        (["show", "tiny"], "no gradebook"),
        (["init", "."], "exists already"),
    ],
)
def test_misuse_is_named_without_a_traceback(tmp_path, arguments, cause):
    Desk(tmp_path)
    done = pacgrade(*arguments, cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and cause in done.stderr


def test_the_demo_leaves_a_real_gradebook_alone(tmp_path):
    desk = Desk(tmp_path)
    desk("grade", desk.hand_in(ada=work()))
    assert "holds a real class" in pacgrade("demo", "--out", tmp_path / "results").stderr
    assert "Total: 10" in desk("show", "ada")


def test_help_loads_neither_numpy_nor_pytest():
    done = pacgrade("--help", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in loaded and not loaded & {"numpy", "pytest", "jinja2"}


def test_version():
    assert pacgrade("--version").stdout == f"pacgrade {version('pacgrade')}\n"


def test_pytest_runs_the_checks_on_a_submission(hw1, tmp_path):
    wrong = tmp_path / "wrong.ipynb"
    wrong.write_bytes(answered(hw1, "def hoeffding_bound(m, delta): return 1"))
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "autograder/hw1"]
    for options, code, score in ([], 0, 100), (["--submission", wrong], 1, 95):
        done = subprocess.run(
            command + options, cwd=hw1.course.root, capture_output=True, text=True
        )
        assert done.returncode == code and f"hw1: {score} of 100" in done.stdout, done.stdout


def test_verify_finds_weak_checks_and_misfiled_answers(tmp_path):
    master = "def f(x):\n    return x if x < 100 else x + 1  # SOLUTION"
    assignment = tiny_course(tmp_path, CHECKS, [master])
    opening = ["# BEGIN QUESTION\nname: q", "# BEGIN SOLUTION"]
    before, after = (
        [cell(m, "raw") for m in part] for part in (opening, ["# END SOLUTION", "# END QUESTION"])
    )
    assignment.master.write_bytes(notebook(*before, master, *after))
    (assignment.checks_folder / "known").mkdir()
    (assignment.checks_folder / "known/q.py").write_text(
        "# %% right: not so\ndef f(x): return 1\n"
        '# %% wrong: unnoticed\n"""A hint."""\ndef f(x): return abs(x)\n'
    )
    with Pool(assignment, jobs=1) as pool:
        faults = "\n".join(f for finding in verify_checks(assignment, pool) for f in finding.faults)
    for fault in ("not so: q/test_large", "unnoticed: it loses no point", "+ return x if x <= 100"):
        assert fault in faults


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, tmp_path_factory):
    """An environment whose pacgrade is a copy outside the checkout."""
    root, place = Course.shipped().root, tmp_path_factory.mktemp("installed")
    source = place / "source"
    for name in ("pacgrade", "solutions", "assignments", "autograder"):
        shutil.copytree(root / name, source / name, ignore=shutil.ignore_patterns(".*", "*.pyc"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(root / name, source)
    pip = [sys.executable, "-m", "pip", "-q"]
    options = ["--no-deps", "--no-build-isolation"]
    if request.param == "git":
        git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.edu", "-C", source]
        for step in ["init", "-q"], ["add", "."], ["commit", "-qm", "test"]:
            subprocess.run(git + step, check=True)
        target = f"git+{source.as_uri()}"
    else:
        subprocess.run([*pip, "wheel", *options, "-w", place, source], check=True)
        [target] = place.glob("*.whl")
    subprocess.run(
        [*pip, "install", *options, "--target", place / "site-packages", target], check=True
    )
    shutil.rmtree(source)
    return os.environ | {"PYTHONPATH": str(place / "site-packages")}


CASES = """
import hashlib, pickle
from pacgrade.course import Course
from pacgrade.grading.suite import Suite
suite = Suite(Course.shipped().assignment("hw1"))
cases = pickle.dumps([suite.cases(check) for check in suite.checks])
print(suite.version, hashlib.sha256(cases).hexdigest(), Course.shipped().root.name == "shipped")
"""


def test_an_installed_copy_makes_a_course_and_meets_the_same_cases(installed, tmp_path):
    def cases(environment, cache):
        environment = environment | {"XDG_CACHE_HOME": str(tmp_path / cache)}
        command = [sys.executable, "-c", CASES]
        return subprocess.check_output(command, env=environment, cwd=tmp_path, text=True).split()

    *ours, is_shipped = cases(installed, "one")
    assert cases(os.environ, "other") == [*ours, "False"] and is_shipped == "True"
    assert pacgrade("init", "mine", cwd=tmp_path, env=installed).returncode == 0
    course = Course.load(tmp_path / "mine")
    assert course.settings.seed != Course.shipped().settings.seed
    assert course.assignment("hw1").master.is_file()
    said = pacgrade("demo", "--students", 1, cwd=tmp_path, env=installed).stdout
    assert "synthetic" in said and "4 of 5 students have a score" in said
