"""One warm worker's CPU time a submission, and how much of it is the students' own code.

python -m benchmarks.where_time_goes [ASSIGNMENT...]

The students' share is found by replaying the judge's requests in this process, with a clock
around each statement and call. Only the course's own known answers are run this way.
"""

import contextlib
import os
import sys
import time
from collections.abc import Callable
from typing import Any
from unittest import mock

from benchmarks.classes import distinct_students, workshop
from pacgrade.authoring.synthetic import notebook_bytes
from pacgrade.course import Assignment, Course
from pacgrade.grading import worker
from pacgrade.sandbox import surroundings
from pacgrade.sandbox.child import Child
from pacgrade.sandbox.process import Process
from pacgrade.sandbox.statements import Compiler
from pacgrade.sandbox.transcripts import Transcripts
from pacgrade.submissions.files import File

STUDENTS = 40


class Replay(Child):
    def __init__(self, requests: list[bytes], compiler: Compiler) -> None:
        with mock.patch.dict(sys.modules):
            super().__init__(0, 0, compiler, surroundings.furnish())
        self._requests, self.own_seconds = iter(requests), 0.0

    def _receive(self) -> bytes:
        return next(self._requests, b"")

    def _send(self, message: bytes) -> None:
        if not self._requests.__length_hint__():
            raise SystemExit

    def _timed(self, function: Callable[..., Any], sign: int) -> Callable[..., Any]:
        def run(*args: Any, **kwargs: Any) -> Any:
            started = time.perf_counter()
            try:
                return function(*args, **kwargs)
            finally:
                self.own_seconds += sign * (time.perf_counter() - started)

        return run

    def find(self, owner: int | None, name: str | None) -> Any:
        value = super().find(owner, name)
        return self._timed(value, 1) if callable(value) and name else value

    def execute(self, index: int) -> bool:
        return self._timed(super().execute, 1)(index)

    def borrow(self, number: int) -> Callable[..., Any]:
        return self._timed(super().borrow(number), -1)


def measure(assignment: Assignment) -> str:
    students = distinct_students(assignment, 3 * STUDENTS)
    uploads = [[File("a.ipynb", notebook_bytes(student.notebook))] for student in students]
    earlier, class_ = uploads[STUDENTS:], uploads[:STUDENTS]
    one, sent, exchange = worker._Worker(assignment, worker.Options(), 0), {}, Process.exchange

    def recording(process: Process, request: bytes) -> bytes:
        sent.setdefault(process, []).append(request)
        return exchange(process, request)

    with one.cleanup:
        grader = one.grader()
        for files in class_:
            grader.grade(files)  # For the hints and shrunk cases that the store keeps.
        grader.suite.transcripts = Transcripts()
        for files in earlier:
            grader.grade(files)
        judge, child = time.process_time(), grader.launcher.student_cpu_seconds
        for files in class_:
            grader.grade(files)
        judge, child = time.process_time() - judge, grader.launcher.student_cpu_seconds - child
        with mock.patch.object(Process, "exchange", recording):
            for files in class_:
                grader.grade(files)
    handout, own = grader.handout, 0.0
    compiler = Compiler([c.source for c in handout.notebook.code_cells], handout.idle_sources)
    for requests in sent.values():
        with contextlib.suppress(SystemExit), mock.patch.dict(vars(sys.modules["builtins"])):
            (replay := Replay(requests, compiler)).serve()
        own += replay.own_seconds
    judge, child, own = (1000 * seconds / STUDENTS for seconds in (judge, child, own))
    return (
        f"{assignment.name}: {judge + child:.0f} ms = students' code {own:.0f} "
        f"({own / (judge + child):.0%}) + the rest of the child {child - own:.0f} + judge "
        f"{judge:.0f}; {sum(map(len, sent.values())) // STUDENTS:,} round trips"
    )


if __name__ == "__main__":
    os.environ["MPLBACKEND"] = "agg"
    import matplotlib.pyplot  # noqa: F401  Loaded as in the fork server.

    course, arguments = Course.shipped(), sys.argv[1:]
    with workshop():
        for name in arguments or course.assignment_names():
            os.write(1, f"{measure(course.assignment(name))}\n".encode())
