"""How often grades and hints are wrong.

python -m benchmarks.accuracy unseen        answers that the checks were not written against
python -m benchmarks.accuracy seeds [N]     verify homework 1 under N other seeds
python -m benchmarks.accuracy load          the same scores on a busy machine
"""

import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from benchmarks.classes import distinct_students, workshop
from pacgrade.authoring import trials
from pacgrade.authoring.verify import verify_checks
from pacgrade.course import Assignment, Course
from pacgrade.grading.known import Assembler, read_known_answers
from pacgrade.grading.pool import Pool, available_cores


def unseen(assignment: Assignment) -> None:
    assembler = Assembler(assignment)
    for group in ("held_out", "restyled"):
        answers = read_known_answers(assignment, Path(__file__).parent / group / assignment.name)
        work = [trials.Trial(str(n), assembler.assemble([a.source])) for n, a in enumerate(answers)]
        counts = Counter()
        with Pool(assignment) as pool:
            for trial, result in pool.map(trials.run, work):
                answer, hints = answers[int(trial.name)], {hint.mistake for hint in result.hints}
                kind = "right" if answer.is_right else "wrong"
                is_misgraded = (result.total == result.max_points) != answer.is_right
                counts[f"{kind}, {'misgraded' if is_misgraded else 'graded as labelled'}"] += 1
                if group == "restyled":
                    hint = (
                        "the right" if hints == {answer.mistake} else "a false" if hints else "no"
                    )
                    counts[f"{hint} hint"] += 1
                if is_misgraded or (hints != {answer.mistake} and (hints or group == "restyled")):
                    print(f"    {answer.question}: {answer.name}: {result.total:g} {sorted(hints)}")
        print(group, dict(sorted(counts.items())))


def seeds(assignment: Assignment, count: str = "20") -> None:
    sound = 0
    for number in range(int(count)):
        settings = structs.replace(assignment.course.settings, seed=f"trial {number}")
        reseeded = replace(assignment, course=replace(assignment.course, settings=settings))
        with Pool(reseeded) as pool:
            faults = [
                fault for finding in verify_checks(reseeded, pool) for fault in finding.faults
            ]
        print(f"seed {number}: {faults or 'sound'}", flush=True)
        sound += not faults
    print(f"{sound} of {count} seeds have no fault")


def load(assignment: Assignment) -> None:
    students = distinct_students(assignment, 100, seed=3)
    work = [trials.Trial(str(number), each.notebook) for number, each in enumerate(students)]

    def verdicts(jobs: int, order: list[trials.Trial]) -> dict[str, list]:
        with Pool(assignment, jobs=jobs) as pool:
            results = pool.map(trials.run, order)
            return {trial.name: [c.verdict for c in result.checks] for trial, result in results}

    alone, runs = verdicts(1, work), {"2 workers, reversed": verdicts(2, work[::-1])}
    spin = [sys.executable, "-c", "import time\nwhile time.process_time() < 600: pass"]
    others = [subprocess.Popen(spin) for _ in range(2 * available_cores())]
    try:
        runs[f"2 workers beside {len(others)} busy processes"] = verdicts(2, work)
    finally:
        for process in others:
            process.kill()
    for name, run in runs.items():
        print(f"{name}: {sum(run[key] == alone[key] for key in alone)} of {len(alone)} the same")


if __name__ == "__main__":
    with workshop():
        measure = {"unseen": unseen, "seeds": seeds, "load": load}[sys.argv[1]]
        measure(Course.shipped().assignment("hw1"), *sys.argv[2:])
