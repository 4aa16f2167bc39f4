"""Times the commands as users run them.

python -m benchmarks.timings commands
python -m benchmarks.timings classes
python -m benchmarks.timings sizes hw1 1 200 10000 200
python -m benchmarks.timings kills
"""

import json
import random
import shutil
import statistics
import subprocess
import sys
import time
from base64 import b64encode
from itertools import cycle, islice
from pathlib import Path

from benchmarks.classes import QUIET, read_grades, run_pacgrade, workshop, write_class
from pacgrade.authoring.synthetic import synthetic_students
from pacgrade.course import Course
from pacgrade.grading.known import Assembler, read_known_answers
from pacgrade.submissions.handout import Handout

COURSE = Course.shipped()
HW1 = COURSE.assignment("hw1")
SLOW = """
def simulate_gap(h, c, n, sizes, trials, rng):
    def is_wrong():
        x = [rng.choice([0, 1]) for _ in range(n)]
        return all(x[i] for i in h) != all(x[i] for i in c)
    p = true_error(h, c, n)
    def gap(m): return abs(sum(is_wrong() for _ in range(m)) / m - p)
    return {m: [gap(m) for _ in range(trials)] for m in sizes}
"""


def show(label: str, *arguments: object) -> None:
    print(f"{label}: {run_pacgrade(*arguments).seconds:.2f} s", flush=True)


def ordinary(name: str, count: int, seed: int):
    students = synthetic_students(COURSE.assignment(name), seed)
    return (student.notebook for student in islice(students, count))


def commands(folder: Path) -> None:
    print(f"--help: {statistics.median(run_pacgrade('--help').seconds for _ in range(9)):.2f} s")
    mine = ("--course", folder / "mine")
    show("init", "init", folder / "mine")
    show("new", "new", "lab", *mine)
    show("build hw1", "build", "hw1", *mine)
    show("package hw1", "package", "hw1", *mine, "--out", folder)
    for name in COURSE.assignment_names():
        show(f"verify {name}", "verify", name, *mine)
        one = write_class(ordinary(name, 1, 5), folder / f"one {name}")
        show(f"grade one of {name}", "grade", name, one, *mine, "--out", folder / "out")


def classes(folder: Path) -> None:
    assembler, known = Assembler(HW1), read_known_answers(HW1)
    wrong = [
        cycle([a.source for a in known if a.question == question and not a.is_right])
        for question in HW1.settings.questions
    ]
    groups = {
        "200 to fill the cache": ordinary("hw1", 200, 6),
        "200 ordinary": ordinary("hw1", 200, 7),
        "200 with every question wrong": (assembler.assemble(map(next, wrong)) for _ in range(200)),
        "20 right, at one rng.choice a bit": [assembler.assemble([SLOW])] * 20,
        "20 with 30 MB of plots each": ordinary("hw1", 20, 7),
    }
    for name in Handout.load(HW1).stubs:
        groups[f"1 whose {name} never ends"] = [
            assembler.assemble([f"def {name}(*arguments):\n    while True: pass"])
        ]
    for number, (label, notebooks) in enumerate(groups.items()):
        submissions, out = write_class(notebooks, folder / f"in {number}"), folder / f"out {number}"
        for path in submissions.iterdir() if "plots" in label else ():
            document = json.loads(path.read_bytes())
            pictures = (b64encode(random.randbytes(750_000)).decode() for _ in range(30))
            plots = [{"data": {"image/png": picture}} for picture in pictures]
            document["cells"].append({"cell_type": "code", "source": "", "outputs": plots})
            path.write_text(json.dumps(document))
        timed = run_pacgrade("grade", "hw1", submissions, "--out", out)
        mean = statistics.mean(float(row["total"]) for row in read_grades(out, HW1))
        print(f"{label}: {timed.seconds:.1f} s, mean score {mean:.0f}", flush=True)
    mine = shutil.copytree(COURSE.root / "autograder", folder / "mine" / "autograder").parent
    for part in ("solutions", "assignments"):
        shutil.copytree(COURSE.root / part, mine / part)
    with (mine / "autograder/hw1/test_gap.py").open("a") as checks:
        checks.write("# Changed.\n")
    show("regrade 200", "regrade", "hw1", "--yes", "--course", mine, "--out", folder / "out 1")


def sizes(folder: Path, name: str, *counts: str) -> None:
    run_pacgrade(
        "grade", name, write_class(ordinary(name, 200, 8), folder / "warm"), "--out", folder
    )
    for number, count in enumerate(map(int, counts)):
        submissions = write_class(ordinary(name, count, 9 + number), folder / f"in {number}")
        timed = run_pacgrade(
            "grade", name, submissions, "--out", folder / f"out {number}", watch_memory=True
        )
        print(
            f"{name}, {count:,}: {timed.seconds:.1f} s, {1000 * timed.seconds / count:.1f} ms each,"
            f" at most {timed.peak_mb:.0f} MB in all",
            flush=True,
        )


def kills(folder: Path) -> None:
    submissions, rng = write_class(ordinary("hw1", 400, 10), folder / "in"), random.Random(0)
    command = ["grade", "hw1", submissions, "--out"]
    run_pacgrade(*command, folder / "unbroken")
    interrupted = 0
    for _ in range(20):
        words = [sys.executable, "-m", "pacgrade", *command, folder / "broken"]
        with subprocess.Popen(words, **QUIET) as process:
            time.sleep(rng.uniform(0.1, 4))
            interrupted += process.poll() is None
            process.kill()
    run_pacgrade(*command, folder / "broken")
    one, other = (read_grades(folder / name, HW1) for name in ("unbroken", "broken"))
    same = sum(a == b for a, b in zip(one, other, strict=True))
    print(f"After {interrupted} kills, {same} of {len(one)} rows are those of an unbroken run")


if __name__ == "__main__":
    with workshop() as scratch:
        measure = {each.__name__: each for each in (commands, classes, sizes, kills)}[sys.argv[1]]
        measure(scratch, *sys.argv[2:])
