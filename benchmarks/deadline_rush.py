"""500 students launch and upload at random moments within two minutes, on loopback.

python -m benchmarks.deadline_rush [--chaos]

With --chaos the server is killed midway, and the platform fails a third of its requests. The
students and the platform run on the same cores as the server.
"""

import argparse
import random
import statistics
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import requests

from benchmarks.classes import distinct_students, read_grades, run_pacgrade, workshop, write_class
from pacgrade.course import Course
from tests.server.fake_lms import LEARNER, FakeLms
from tests.server.tool import Tool, eventually

STUDENTS, SECONDS, IDLE_UPLOADS = 500, 120, 20


def hand_in(tool: Tool, lms: FakeLms, subject: str, content: bytes) -> tuple[float, bool]:
    """As a student would, it tries again until a page acknowledges the upload."""
    page = None
    for _ in range(120):
        with suppress(requests.RequestException):
            page = page or tool.launch(lms, lms.claims(subject, [LEARNER], "hw1"))
            started = time.monotonic()
            if page and (reply := tool.upload(page, content)):
                return time.monotonic() - started, "Feedback on attempt" in reply.text
        time.sleep(1)
    raise SystemExit(f"{subject} could not hand in")


def describe(label: str, outcomes: list[tuple[float, bool]]) -> None:
    seconds = [each for each, _ in outcomes]
    cuts = statistics.quantiles(seconds, n=20, method="inclusive")
    print(
        f"{label}: {len(seconds)} acknowledged, {sum(has for _, has in outcomes)} with feedback; "
        f"median {cuts[9]:.2f} s, 95th percentile {cuts[-1]:.2f} s, most {max(seconds):.2f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chaos", action="store_true")
    is_chaotic, hw1 = parser.parse_args().chaos, Course.shipped().assignment("hw1")
    with workshop() as folder:
        students = distinct_students(hw1, STUDENTS + IDLE_UPLOADS, seed=11)
        submissions = write_class((student.notebook for student in students), folder / "in")
        works = {path.stem: path.read_bytes() for path in sorted(submissions.iterdir())}
        rush, idle = list(works)[:STUDENTS], list(works)[STUDENTS:]
        tool, rng = Tool("--out", folder / "served"), random.Random(0)

        def at_a_moment(subject: str, moment: float) -> tuple[float, bool]:
            time.sleep(max(0, moment - time.monotonic()))
            return hand_in(tool, lms, subject, works[subject])

        def crash() -> None:
            tool.stop(kill=True)
            tool.start()

        try:
            with closing(FakeLms(tool.url, "moodle")) as lms, ThreadPoolExecutor(200) as crowd:
                run_pacgrade("lti", "register", *lms.registration(), "--out", folder / "served")
                if is_chaotic:
                    lms.failing = 1 / 3
                    threading.Timer(SECONDS / 2, crash).start()
                moments = sorted(time.monotonic() + rng.uniform(0, SECONDS) for _ in rush)
                describe("rush", list(crowd.map(at_a_moment, rush, moments)))
                describe("idle", [hand_in(tool, lms, subject, works[subject]) for subject in idle])
                ended = time.monotonic()
                eventually(lambda: len(lms.scores) == len(works), 600)
                print(f"The last score arrived {time.monotonic() - ended:.0f} s later")
        finally:
            tool.stop()
        run_pacgrade("grade", "hw1", submissions, "--out", folder / "local")
        rows = read_grades(folder / "local", hw1)
        right = sum(lms.grade(row["student"]) == float(row["total"]) for row in rows)
        print(f"{right} of {len(rows)} have `pacgrade grade`'s score on the platform")
        print(f"{len(lms.violations)} requests broke its rules: {lms.violations[:3]}")
        sys.exit(right < len(rows))


if __name__ == "__main__":
    main()
