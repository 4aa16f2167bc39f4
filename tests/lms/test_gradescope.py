"""The autograder zip in the platform's layout: as root, with no Landlock, in 768 MB.

benchmarks/gradescope_setup.sh runs the real setup.sh. Here its work is done from installed files.
"""

import contextlib
import errno
import io
import json
import os
import resource
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import zipfile
from importlib import metadata
from pathlib import Path

import psutil
import pytest
from support import answered, grade

from pacgrade.lms.gradescope.package import autograder_zip

PYTHON = Path(f"/usr/bin/python3.{sys.version_info.minor}")
MEMORY = 768 * 2**20
DUE, ON_TIME = "2027-02-01T23:59:00.000000-08:00", "2027-02-01T12:00:00.143363-08:00"
WRONG = "def hoeffding_bound(m, delta): return np.sqrt(np.log(1 / delta) / (2 * m))"

pytestmark = pytest.mark.skipif(
    os.geteuid() != 0 or not PYTHON.exists(), reason=f"needs root and {PYTHON}"
)


def as_on_gradescope():
    import pyseccomp

    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), 444)  # landlock_create_ruleset
    rules.load()


def assert_in_format(results):
    assert results.keys() <= {
        *("score", "execution_time", "output", "output_format", "test_output_format", "tests"),
        *("test_name_format", "visibility", "stdout_visibility", "extra_data"),
    }
    assert isinstance(results["score"], int | float) and results["stdout_visibility"] == "hidden"
    assert {results[key] for key in results if key.endswith("_format")} == {"text"}
    for test in results.get("tests", []):
        assert test.keys() <= {"score", "max_score", "status", "name", "number", "output"}
        assert test.get("status", "passed") in ("passed", "failed")
        assert isinstance(test.get("number", ""), str) and len(test["output"]) < 100_000
        assert 0 <= test.get("score", 0) <= test.get("max_score", 0)


class Platform:
    def __init__(self, place, assignment):
        self.root, self.prefix = place / "autograder", place / "opt"
        self.source = self.root / "source"
        zipfile.ZipFile(io.BytesIO(autograder_zip(assignment))).extractall(self.source)
        shutil.copy(self.source / "run_autograder", self.root)
        subprocess.run([PYTHON, "-m", "venv", "--without-pip", self.prefix / "python"], check=True)
        [self.site] = self.prefix.glob("python/lib/*/site-packages")
        for pin in (self.source / "requirements.txt").read_text().split():
            name, version = pin.split("==")
            package = metadata.distribution(name)
            assert package.version == version
            for top in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
                subprocess.run(["cp", "-a", package.locate_file(top), self.site], check=True)
        [wheel] = self.source.glob("*.whl")
        pip = [sys.executable, "-m", "pip", "--python", self.prefix / "python/bin/python"]
        subprocess.run([*pip, "install", "-q", "--no-deps", wheel], check=True)
        self.settings = self.source / "course/autograder/hw1/assignment.toml"
        self.plain_settings = self.settings.read_text()

    def run(self, content, at=ON_TIME, previous=(), own_due=None, settings="", **environment):
        self.settings.write_text(f"{settings}\n{self.plain_settings}")
        for folder in ("submission", "results"):
            shutil.rmtree(self.root / folder, ignore_errors=True)
            (self.root / folder).mkdir()
        (self.root / "submission/hw1 (1).ipynb").write_bytes(content)
        described = {
            "created_at": at,
            "assignment": {"due_date": DUE, "late_due_date": None, "total_points": "100.0"},
            "users": [{"name": "Synthetic", "assignment": {"due_date": own_due}}],
            "previous_submissions": [{"score": "0.0", "results": each} for each in previous],
        }
        (self.root / "submission_metadata.json").write_text(json.dumps(described))
        environment |= {"PACGRADE_PREFIX": str(self.prefix), "A_TOKEN": "secret"}
        self.peak_bytes, family = 0, set()
        options = {"cwd": self.root, "env": os.environ | environment}
        with psutil.Popen(
            ["bash", "run_autograder"], preexec_fn=as_on_gradescope, **options
        ) as run:
            while run.poll() is None:
                with contextlib.suppress(psutil.Error):
                    now = [run, *run.children(recursive=True)]
                    used = sum(each.memory_full_info().pss for each in now)
                    self.peak_bytes = max(self.peak_bytes, used)
                    family |= {each for each in now if each.uids().real}
                time.sleep(0.05)
        assert run.returncode == 0 and not any(each.is_running() for each in family)
        results = json.loads((self.root / "results/results.json").read_bytes())
        assert_in_format(results)
        return results


@pytest.fixture(scope="module")
def platform(hw1):
    with tempfile.TemporaryDirectory() as place:
        os.chmod(place, 0o755)  # noqa: PTH101
        yield Platform(Path(place), hw1)


def test_the_zip_holds_only_this_assignment(platform):
    assert [path.name for path in platform.source.glob("course/*/hw*")] == ["hw1"] * 3
    assert not (platform.site / "pacgrade/shipped").exists()
    assert not (platform.site / "otter").exists()


@pytest.mark.parametrize(
    "source", ["", WRONG, "def true_error(h, c, n):\n    return (", "ERMLearner = None"]
)
def test_it_gives_the_score_that_pacgrade_grade_does(platform, hw1, hw1_pool, source):
    results, here = platform.run(answered(hw1, source)), grade(hw1_pool, answered(hw1, source))
    scores = [test["score"] for test in results["tests"] if "score" in test]
    assert (results["score"], scores) == (here.total, [check.points for check in here.checks])
    output = "\n".join(test["output"] for test in results["tests"])
    assert all(hint.text in output for hint in here.hints)
    assert source != WRONG or (here.hints and "hoeffding_bound(" in output)


def test_student_code_reaches_nothing(platform, hw1):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        attacks = [
            f"open('{platform.source}/course/autograder/hw1/test_gap.py')",
            f"open('{platform.root}/submission_metadata.json')",
            f"open('{platform.root}/results/results.json', 'w')",
            f"open('{platform.site}/pacgrade/theory/gap.py')",
            "import pacgrade",
            f"import socket; socket.create_connection({listener.getsockname()})",
            "import os; os.environ['A_TOKEN']",
            "import os; open(f'/proc/{os.getppid()}/environ').read()",
        ]
        results = platform.run(answered(hw1, "\n".join([*attacks, "assert os.getuid()", WRONG])))
    notes = results["tests"][-1]["output"]
    assert [attack for attack in attacks if attack not in notes] == [] and "getuid" not in notes
    assert results["score"] == 95


def test_a_memory_hog_fails_its_own_checks_within_the_limit(platform, hw1):
    hog = "def hoeffding_bound(m, delta): return [b'x' * 10**6 for _ in iter(int, 1)]"
    assert platform.run(answered(hw1, hog))["score"] == 95
    assert platform.peak_bytes < MEMORY


def test_results_come_before_the_time_limit(platform, hw1):
    endless = "\n".join(["while True: pass"] * 9)
    results = platform.run(answered(hw1, endless), TIMEOUT_SECONDS="5")
    assert "grading took over 4 s" in results["output"] and "uses no attempt" in results["output"]


def test_lateness_follows_the_students_own_due_date_and_stays_out_of_sight(platform, hw1):
    settings = 'feedback = "after_published"\npolicy.late_percent = 10'
    late = {"at": "2027-02-03T12:00:00-08:00", "settings": settings}
    results = platform.run(answered(hw1), **late)
    assert (results["score"], results["visibility"]) == (80, "after_published")
    assert results["output"] == "submission/hw1 (1).ipynb was graded."
    assert platform.run(answered(hw1), own_due="2027-02-04T00:00:00-08:00", **late)["score"] == 100


def test_only_scored_attempts_count_against_the_limit(platform, hw1):
    previous, seen = [], []
    for minute, content in enumerate(
        [answered(hw1, WRONG), b"%PDF", answered(hw1), answered(hw1, WRONG)]
    ):
        at = f"2027-02-01T12:0{minute}:00-08:00"
        results = platform.run(content, at, previous, settings="policy.max_attempts = 2")
        previous = [results, None]  # Only the latest is sure to have its results.
        seen.append((results["score"], len(results["tests"]) > 2, results["output"]))
    assert [each[:2] for each in seen] == [(95, True), (95, False), (100, True), (100, False)]
    assert "is a PDF" in seen[1][2] and "used 1 of 2" in seen[1][2]
    assert "no attempts left" in seen[3][2]
