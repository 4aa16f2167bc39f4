"""A worker on each core of this machine. This process loads neither pytest nor NumPy."""

import multiprocessing
import os
import threading
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

from pacgrade.course import Assignment
from pacgrade.grading import worker
from pacgrade.grading.graders import Graders, Task, WorkerDied
from pacgrade.grading.worker import Item, Options, Outcome


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool(Graders):
    """Workers start when there is work for them."""

    death = BrokenProcessPool

    def __init__(
        self, assignment: Assignment, *, jobs: int | None = None, options: Options | None = None
    ) -> None:
        self.jobs = jobs or available_cores()
        self._assignment = assignment
        self._options = options or Options()
        self._lock = threading.Lock()
        self._is_closed = False
        self._start()

    def warm_up(self) -> None:
        """Start every worker now. Raises what would keep them from grading."""
        for _ in self.map(worker.outline, range(self.jobs)):
            pass

    def capacity(self) -> int:
        return 2 * self.jobs

    def submit(self, task: Task[Item, Outcome], item: Item) -> Future[Outcome]:
        with self._lock:
            if self._is_closed:
                raise WorkerDied("The workers were stopped.")
            try:
                return self._executor.submit(worker.run, task, item)
            except BrokenProcessPool:
                self._stop()
                self._start()
                return self._executor.submit(worker.run, task, item)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._stop()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._their_end, self._lifeline = context.Pipe(duplex=False)
        arguments = (self._assignment, self._options, self._their_end, context.Value("i", 0))
        self._executor = ProcessPoolExecutor(self.jobs, context, worker.initialise, arguments)

    def _stop(self) -> None:
        self._lifeline.close()
        self._executor.shutdown(cancel_futures=True)
        self._their_end.close()
