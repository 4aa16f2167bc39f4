"""Grades one synthetic class in pacgrade, otter-grader and nbgrader.

python -m benchmarks.side_by_side [ASSIGNMENT] [--students 200] [--sample 24]
"""

import argparse
import multiprocessing
import os
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing.synchronize import Barrier
from pathlib import Path

from benchmarks.classes import (
    ROOT,
    distinct_students,
    read_grades,
    run,
    run_pacgrade,
    workshop,
    write_class,
)
from benchmarks.peers.graders import Nbgrader, Otter, for_peers
from pacgrade.authoring.synthetic import SyntheticStudent
from pacgrade.course import Assignment, Course
from pacgrade.grading.known import Assembler
from pacgrade.grading.pool import available_cores
from pacgrade.submissions.notebooks import Notebook

CORES = available_cores()
_peer: Otter | Nbgrader


def _warm_up(kind: type, assignment: Assignment, folder: Path, ready: Barrier) -> None:
    global _peer
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    _peer = kind(assignment, folder / str(os.getpid()))
    _peer.grade(for_peers(Assembler(assignment).assemble(), demonstrations=False))
    ready.wait()


def _grade(notebook: Notebook) -> tuple[set[str], float]:
    started = time.monotonic()
    return _peer.grade(notebook), time.monotonic() - started


def time_peer(
    kind: type,
    assignment: Assignment,
    sample: list[SyntheticStudent],
    folder: Path,
    ways: list[bool],
) -> dict[bool, float]:
    """Submissions a second, with and without the demonstration cells. No idle tail counts."""
    context, rates = multiprocessing.get_context("spawn"), {}
    setup = (kind, assignment, folder / kind.__name__, context.Barrier(CORES))
    with ProcessPoolExecutor(CORES, context, _warm_up, setup) as pool:
        for shown in ways:
            notebooks = [for_peers(student.notebook, demonstrations=shown) for student in sample]
            passed, seconds = zip(*pool.map(_grade, notebooks), strict=True)
            rates[shown] = CORES / statistics.mean(seconds)
            agreed = sum(
                questions == right_questions(assignment, student)
                for questions, student in zip(passed, sample, strict=True)
            )
            print(
                f"{kind.__name__}, {'with' if shown else 'without'} demonstration cells: "
                f"{rates[shown]:.3f} a second; {agreed} of {len(sample)} graded as expected"
            )
    return rates


def right_questions(assignment: Assignment, student: SyntheticStudent) -> set[str]:
    mistaken = {answer.question for answer in student.answers if not answer.is_right}
    return set(assignment.settings.questions) - mistaken


def time_pacgrade(
    assignment: Assignment, students: list[SyntheticStudent], folder: Path
) -> dict[str, float]:
    """The whole command, start-up and reports included, each time into an empty gradebook."""
    # Other students than those timed, as in last year's class, fill the cache for the second run.
    others = distinct_students(assignment, len(students), seed=1)
    rates = {}
    for label, cache, group in [
        ("first run ever", "first", students),
        ("", "later", others),
        ("later run", "later", students),
    ]:
        os.environ["XDG_CACHE_HOME"] = str(folder / cache)
        submissions = write_class((s.notebook for s in group), folder / f"class {label}")
        out = folder / f"out {label}"
        timed = run_pacgrade("grade", assignment.name, submissions, "--out", out)
        if label:
            rates[label] = len(group) / timed.seconds
            rows = read_grades(out, assignment)
            full = {q: max(float(row[q]) for row in rows) for q in assignment.settings.questions}
            agreed = sum(
                {q for q in full if float(row[q]) == full[q]}
                == right_questions(assignment, student)
                for row, student in zip(rows, group, strict=True)
            )
            print(
                f"pacgrade, {label}: {timed.seconds:.1f} s ({timed.cpu_seconds:.1f} s of CPU), "
                f"{rates[label]:.2f} a second; {agreed} of {len(group)} graded as expected"
            )
    return rates


def time_one_cold(assignment: Assignment, folder: Path) -> None:
    notebook = Assembler(assignment).assemble()
    otter, one = Otter(assignment, folder / "otter run"), write_class([notebook], folder / "one")
    path = otter.save(for_peers(notebook, demonstrations=True))
    command = (sys.executable, "-m", "otter", "run", "-a", otter.package, path)
    theirs = statistics.median(run(*command, cwd=path.parent).seconds for _ in range(3))
    for label, caches in ("first run ever", "abc"), ("later run", "aaa"):
        times = []
        for number, cache in enumerate(caches):
            os.environ["XDG_CACHE_HOME"] = str(folder / f"cache {cache}")
            out = folder / f"one {label} {number}"
            times.append(run_pacgrade("grade", assignment.name, one, "--out", out).seconds)
        ours = statistics.median(times)
        print(f"One submission, {label}: {ours:.2f} s, {ours / theirs:.0%} of {theirs:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assignment", nargs="?", default="hw1")
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--sample", type=int, default=24, help="how many the peers grade")
    parser.add_argument("--bare", action="store_true", help="never give peers the demonstrations")
    arguments = parser.parse_args()
    ways = [False] if arguments.bare else [True, False]
    assignment = Course.shipped().assignment(arguments.assignment)
    students = distinct_students(assignment, arguments.students)
    os.environ.update(PYTHONPATH=str(ROOT), OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    with workshop() as folder:
        sample = students[: arguments.sample]
        peers = [time_peer(kind, assignment, sample, folder, ways) for kind in (Otter, Nbgrader)]
        time_one_cold(assignment, folder)
        for label, rate in time_pacgrade(assignment, students, folder).items():
            for shown in ways:
                print(
                    f"{label}: {rate / max(peer[shown] for peer in peers):.1f} times the faster "
                    f"peer {'with' if shown else 'without'} demonstration cells"
                )


if __name__ == "__main__":
    main()
