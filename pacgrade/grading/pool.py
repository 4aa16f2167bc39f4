"""A worker on each core. This process loads neither pytest nor NumPy."""

import multiprocessing
import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from typing import TYPE_CHECKING, Self, TypeVar

from pacgrade.course import Assignment
from pacgrade.errors import PacgradeError
from pacgrade.grading import worker
from pacgrade.grading.worker import Item, Options, Outcome
from pacgrade.results import Result, Status
from pacgrade.submissions.files import Readable, Refusal, read_or_refusal

if TYPE_CHECKING:
    from pacgrade.grading.grader import Grader


class WorkerDied(PacgradeError):
    pass


Source = TypeVar("Source", bound=Readable)
Key = TypeVar("Key")


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool:
    """Use it in a `with`. Workers start when there is work for them."""

    def __init__(
        self, assignment: Assignment, *, jobs: int | None = None, options: Options | None = None
    ) -> None:
        self.jobs = jobs or available_cores()
        self._assignment = assignment
        self._options = options or Options()
        self._lock = threading.Lock()
        self._is_closed = False
        self._start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._stop()

    def warm_up(self) -> None:
        """Start every worker now. Raises what would keep them from grading."""
        for _ in self.map(worker.outline, range(self.jobs)):
            pass

    def grade(self, sources: Iterable[Source]) -> Iterator[tuple[Source, Result]]:
        """Yield results as they arrive. Only a few submissions are in memory at a time."""
        return self._run(sources, worker.grade, read_or_refusal, self._grade_alone)

    def map(
        self, task: Callable[["Grader", Item], Outcome], items: Iterable[Item]
    ) -> Iterator[tuple[Item, Outcome]]:
        """Run `task(grader, item)` in the workers. `task` must be a module's own function."""
        return self._run(items, task, lambda item: item, lambda item: self.call(task, item))

    def call(self, task: Callable[["Grader", Item], Outcome], item: Item) -> Outcome:
        try:
            return self._submit(task, item).result()
        except BrokenProcessPool:
            raise WorkerDied("A grading process died. Is the machine short of memory?") from None

    def _run(
        self,
        sources: Iterable[Key],
        task: Callable[["Grader", Item], Outcome],
        load: Callable[[Key], Item],
        retry: Callable[[Key], Outcome],
    ) -> Iterator[tuple[Key, Outcome]]:
        waiting = iter(sources)
        running: dict[Future[Outcome], Key] = {}
        while True:
            for source in islice(waiting, 2 * self.jobs - len(running)):
                running[self._submit(task, load(source))] = source
            if not running:
                return
            done = wait(running, return_when=FIRST_COMPLETED).done
            if any(map(_is_broken, done)):
                # One death fails all that were running. Alone, each shows whether it is the cause.
                done = wait(running).done
            for future in done:
                source = running.pop(future)
                yield source, retry(source) if _is_broken(future) else future.result()

    def _grade_alone(self, source: Readable) -> Result:
        try:
            return self.call(worker.grade, read_or_refusal(source))
        except WorkerDied:
            return self.call(worker.grade, Refusal(Status.GRADER_ERROR, "its grading process died"))

    def _submit(self, task: Callable[["Grader", Item], Outcome], item: Item) -> Future[Outcome]:
        with self._lock:
            if self._is_closed:
                raise WorkerDied("The workers were stopped.")
            try:
                return self._executor.submit(worker.run, task, item)
            except BrokenProcessPool:
                self._stop()
                self._start()
                return self._executor.submit(worker.run, task, item)

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._their_end, self._lifeline = context.Pipe(duplex=False)
        arguments = (self._assignment, self._options, self._their_end, context.Value("i", 0))
        self._executor = ProcessPoolExecutor(self.jobs, context, worker.initialise, arguments)

    def _stop(self) -> None:
        self._lifeline.close()
        self._executor.shutdown(cancel_futures=True)
        self._their_end.close()


def _is_broken(future: Future[Outcome]) -> bool:
    return isinstance(future.exception(), BrokenProcessPool)
