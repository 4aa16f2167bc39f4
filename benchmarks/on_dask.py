"""Homework 1 on a Dask scheduler with two worker processes on loopback.

python -m benchmarks.on_dask
"""

import threading

import psutil

from benchmarks.classes import distinct_students, read_grades, run_pacgrade, workshop, write_class
from pacgrade.course import Course
from tests.clusters import dask_cluster, kill

STUDENTS = 200


def main() -> None:
    hw1 = Course.shipped().assignment("hw1")
    with workshop() as folder, dask_cluster(folder) as (address, scheduler, workers):
        students = distinct_students(hw1, STUDENTS, seed=12)
        command = ("grade", "hw1", write_class((s.notebook for s in students), folder / "in"))
        run_pacgrade(*command, "--out", folder / "local")
        expected, usage = read_grades(folder / "local", hw1), psutil.Process(scheduler.pid)
        for label in ("two workers", "one killed midway"):
            if "killed" in label:
                threading.Timer(10, kill, [workers[0]]).start()
            before = sum(usage.cpu_times()[:2])
            timed = run_pacgrade(*command, "--out", folder / label, "--scheduler", address)
            spent = sum(usage.cpu_times()[:2]) - before
            rows = read_grades(folder / label, hw1)
            print(
                f"{label}: {timed.seconds:.1f} s; "
                f"{sum(a == b for a, b in zip(rows, expected, strict=True))} of {STUDENTS} rows as "
                f"locally; CPU a submission: scheduler {1000 * spent / STUDENTS:.1f} ms, "
                f"command {1000 * timed.cpu_seconds / STUDENTS:.1f} ms"
            )


if __name__ == "__main__":
    main()
