"""The seam between what wants submissions graded and where the workers are."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from typing import TYPE_CHECKING, Self, TypeVar

from pacgrade.errors import PacgradeError
from pacgrade.grading import worker
from pacgrade.grading.worker import Item, Outcome
from pacgrade.results import Result, Status
from pacgrade.submissions.files import Readable, Refusal, read_or_refusal

if TYPE_CHECKING:
    from pacgrade.grading.grader import Grader

Source = TypeVar("Source", bound=Readable)
Key = TypeVar("Key")
Task = Callable[["Grader", Item], Outcome]


class WorkerDied(PacgradeError):
    pass


class Graders(ABC):
    """Use it in a `with`."""

    death: type[Exception]
    """What a task raises when its worker has died."""

    @abstractmethod
    def submit(self, task: Task[Item, Outcome], item: Item) -> Future[Outcome]:
        """Run `task(grader, item)` in a worker. `task` must be a module's own function."""

    @abstractmethod
    def capacity(self) -> int:
        """How many tasks keep every worker busy."""

    @abstractmethod
    def close(self) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def grade(self, sources: Iterable[Source]) -> Iterator[tuple[Source, Result]]:
        """Yield results as they arrive. Only a few submissions are in memory at a time."""
        return self._run(sources, worker.grade, read_or_refusal, self._grade_alone)

    def map(
        self, task: Task[Item, Outcome], items: Iterable[Item]
    ) -> Iterator[tuple[Item, Outcome]]:
        return self._run(items, task, lambda item: item, lambda item: self.call(task, item))

    def call(self, task: Task[Item, Outcome], item: Item) -> Outcome:
        try:
            return self.submit(task, item).result()
        except self.death:
            raise WorkerDied("A grading process died. Is the machine short of memory?") from None

    def _run(
        self,
        sources: Iterable[Key],
        task: Task[Item, Outcome],
        load: Callable[[Key], Item],
        retry: Callable[[Key], Outcome],
    ) -> Iterator[tuple[Key, Outcome]]:
        waiting = iter(sources)
        running: dict[Future[Outcome], Key] = {}
        while True:
            for source in islice(waiting, max(0, self.capacity() - len(running))):
                running[self.submit(task, load(source))] = source
            if not running:
                return
            done = wait(running, return_when=FIRST_COMPLETED).done
            if any(map(self._has_died, done)):
                # One death may fail all that were running. Alone, each shows if it is the cause.
                done = wait(running).done
            for future in done:
                source = running.pop(future)
                yield source, retry(source) if self._has_died(future) else future.result()

    def _has_died(self, future: Future[Outcome]) -> bool:
        return isinstance(future.exception(), self.death)

    def _grade_alone(self, source: Readable) -> Result:
        try:
            return self.call(worker.grade, read_or_refusal(source))
        except WorkerDied:
            return self.call(worker.grade, Refusal(Status.GRADER_ERROR, "its grading process died"))
