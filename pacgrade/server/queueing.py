"""A queue in which students take turns, so that nobody's uploads can starve the class."""

import threading
from collections import OrderedDict, deque
from collections.abc import Hashable
from concurrent.futures import Future
from typing import Generic, NamedTuple, TypeVar

Job = TypeVar("Job", bound=Hashable)


class Turn(NamedTuple, Generic[Job]):
    owner: Hashable
    job: Job


class FairQueue(Generic[Job]):
    """An owner has one job running at most, and then goes to the back."""

    def __init__(self) -> None:
        self._ready: OrderedDict[Hashable, deque[Job]] = OrderedDict()
        self._running: dict[Hashable, deque[Job]] = {}
        self._outcomes: dict[Job, Future[None]] = {}
        self._changed = threading.Condition()

    def put(self, owner: Hashable, job: Job) -> Future[None]:
        """The future ends with the job. A job that is queued already is not added again."""
        with self._changed:
            if job not in self._outcomes:
                self._outcomes[job] = Future()
                self._outcomes[job].set_running_or_notify_cancel()  # No waiter can cancel it.
                own = self._running if owner in self._running else self._ready
                own.setdefault(owner, deque()).append(job)
                self._changed.notify()
            return self._outcomes[job]

    def take(self, seconds: float) -> Turn[Job] | None:
        with self._changed:
            if not self._changed.wait_for(lambda: self._ready, seconds):
                return None
            owner, jobs = self._ready.popitem(last=False)
            self._running[owner] = jobs
            return Turn(owner, jobs.popleft())

    def finish(self, turn: Turn[Job]) -> None:
        with self._changed:
            if rest := self._running.pop(turn.owner):
                self._ready[turn.owner] = rest
                self._changed.notify()
            self._outcomes.pop(turn.job).set_result(None)
