"""benchmarks/interruptions.py does the same to a class of homework 1."""

import random
import resource
import signal
import subprocess
import sys
import time

import pytest
from desks import Desk, work

EXPECTED = {f"s{number}": "6" if number < 50 else "10" for number in range(1, 151)}


@pytest.fixture
def desk(tmp_path):
    desk = Desk(tmp_path)
    desk.hand_in(**{name: work(int(name[1:])) for name in EXPECTED})
    return desk


def start(desk, **options):
    command = [sys.executable, "-m", "pacgrade", "grade", "tiny", desk.root / "in", *desk.places]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.Popen(command, **pipes, **options)


def test_a_run_killed_at_20_moments_resumes_to_the_same_grades(desk):
    rng = random.Random(0)
    for _ in range(20):
        with start(desk) as run:
            time.sleep(rng.uniform(0.1, 1.3))
            run.send_signal(rng.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGINT]))
            run.communicate(timeout=60)
    desk("grade", desk.root / "in")
    assert desk.grades() == EXPECTED
    assert len(list((desk.out / "feedback").glob("*.html"))) == len(EXPECTED)


def test_a_full_disk_is_named_and_the_same_command_resumes(desk):
    def fill_up():
        resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, resource.RLIM_INFINITY))

    with start(desk, preexec_fn=fill_up) as run:
        said = run.communicate(timeout=120)[0]
    assert run.returncode == 2 and "Nothing stored is lost" in said and "Traceback" not in said
    assert "Graded 150 " not in desk("grade", desk.root / "in")
    assert desk.grades() == EXPECTED


def test_two_commands_at_once_grade_each_submission_once(desk):
    with start(desk) as one, start(desk) as other:
        said = sorted(run.communicate(timeout=120)[0].split("Graded ")[1] for run in (one, other))
    assert (one.returncode, other.returncode) == (0, 0)
    assert [text.split()[0] for text in said] == ["0", "150"]
    assert desk.grades() == EXPECTED
