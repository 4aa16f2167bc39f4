"""The life of one worker process: its sandbox, its grader, and its end."""

import contextlib
import gc
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.sharedctypes import Synchronized
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from pacgrade.course import Assignment
from pacgrade.errors import PacgradeError
from pacgrade.results import Outline, Result, Status
from pacgrade.submissions.files import File, Refusal
from pacgrade.submissions.handout import Handout

if TYPE_CHECKING:
    from pacgrade.grading.grader import Grader

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


@dataclass(frozen=True)
class Options:
    hidden: tuple[Path, ...] = ()
    """What student code must not read, besides the course: other submissions, and grades."""
    confined: bool = True
    alone: bool = False
    """Whether this is the only submission that a throwaway container will ever grade."""
    pinned: bool = True


class _Worker:
    def __init__(self, assignment: Assignment, options: Options, number: int) -> None:
        self._assignment = assignment
        self._options = options
        self._number = number
        self._grader: Grader | None = None
        self.cleanup = contextlib.ExitStack()

    def grader(self) -> "Grader":
        """Made on the first task, so that an error in the course reaches whoever is waiting."""
        if self._grader is None:
            gc.disable()  # Nearly all that starting makes is kept.
            try:
                self._grader = self._start()
            finally:
                gc.freeze()
                gc.enable()
        return self._grader

    def _start(self) -> "Grader":
        from pacgrade.sandbox.launcher import Launcher

        assignment, settings = self._assignment, self._assignment.settings
        handout = Handout.load(assignment)
        assignment.require_packages()
        launcher = Launcher(
            settings.limits,
            hidden=[assignment.course.root, *self._options.hidden],
            preload=settings.preload,
            handout=[cell.source for cell in handout.notebook.code_cells],
            idle_cells=handout.idle_sources,
            data=assignment.data_beside(assignment.student_copy),
            confined=self._options.confined,
        )
        self.cleanup.callback(launcher.close)
        # Imported while the fork server loads its own libraries.
        from pacgrade.grading.grader import Grader
        from pacgrade.sandbox.probe import prove_confinement

        grader = Grader(assignment, handout, launcher)
        if self._options.confined:
            secrets = [assignment.master, *assignment.checks_folder.glob("*.*")]
            prove_confinement(launcher, secrets, alone=self._options.alone)
        if sys.platform == "linux" and self._options.pinned:
            # Judge and child take turns, and a turn is cheapest on one core.
            cores = sorted(os.sched_getaffinity(0))
            for pid in (0, launcher.server_pid):
                os.sched_setaffinity(pid, {cores[(os.getppid() + self._number) % len(cores)]})
        return grader


_worker: _Worker
_ending = threading.Event()


def initialise(
    assignment: Assignment, options: Options, lifeline: Connection, started: "Synchronized[int]"
) -> None:
    global _worker
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    with started.get_lock():
        started.value += 1
        _worker = _Worker(assignment, options, started.value)
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signal_number, signal.SIG_IGN)
    # Not a daemon, so that a worker that is told to shut down still waits for the cleaning up.
    threading.Thread(target=_end_with, args=[lifeline]).start()


def _end_with(lifeline: Connection) -> None:
    """The pool closes this pipe when it is done, and the system does if the pool is killed."""
    try:
        lifeline.poll(None)
        _ending.set()
        _worker.cleanup.close()
    finally:
        os._exit(0)


def run(task: Callable[["Grader", Item], Outcome], item: Item) -> Outcome:
    return task(_worker.grader(), item)


def grade(grader: "Grader", files: list[File] | Refusal) -> Result:
    if isinstance(files, Refusal):
        return grader.result(files.status, files.message)
    try:
        return grader.grade(files)
    except PacgradeError:
        raise
    except Exception as error:
        if not _ending.is_set():  # Or it is only that the sandbox was taken from under it.
            traceback.print_exc()
        return grader.result(Status.GRADER_ERROR, f"pacgrade failed with {type(error).__name__}")


def outline(grader: "Grader", _: object) -> Outline:
    suite = grader.suite
    return Outline(suite.questions, {check.id: check.points for check in suite.checks})
