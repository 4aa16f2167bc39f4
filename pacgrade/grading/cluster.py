"""Workers on a Dask cluster. Each keeps a local pool, so it confines and judges as one does."""

import multiprocessing
import pickle
import secrets
import shutil
import tempfile
import time
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import Any

import distributed

from pacgrade.course import Assignment, Course
from pacgrade.errors import PacgradeError
from pacgrade.files import write_atomically
from pacgrade.grading.graders import Graders, Task
from pacgrade.grading.pool import Pool
from pacgrade.grading.store import checks_version
from pacgrade.grading.worker import Item, Options, Outcome

_CONNECT_SECONDS, _RECOUNT_SECONDS = 10, 5
# An adaptive cluster starts workers only for the tasks that it can see.
_LEAST_TASKS = 32


class _Outpost(distributed.WorkerPlugin):
    """Carries the assignment to each worker, those that join later too."""

    def __init__(self, assignment: Assignment, confined: bool) -> None:
        self.name = f"pacgrade-{secrets.token_hex(8)}"
        self._assignment, self._confined = assignment.name, confined
        self._files = assignment.files_for_grading()
        self._version = checks_version(assignment)

    def setup(self, worker: distributed.Worker) -> None:
        # Dask's workers are daemons, which may not start processes. Ours end with their parent.
        multiprocessing.current_process().daemon = False
        self._root = Path(tempfile.mkdtemp(dir=worker.local_directory))
        for name, content in self._files.items():
            write_atomically(self._root / name, content)
        assignment = Course.load(self._root).assignment(self._assignment)
        self.is_same_version = checks_version(assignment) == self._version
        # Other workers may share the node, and would be pinned to the same cores.
        options = Options((Path(worker.local_directory),), self._confined, pinned=False)
        self.pool = Pool(assignment, jobs=worker.state.nthreads, options=options)

    def teardown(self, worker: distributed.Worker) -> None:
        self.pool.close()
        shutil.rmtree(self._root)


def _run_there(outpost_name: str, job: bytes) -> Any:
    worker = distributed.get_worker()
    outpost = worker.plugins[outpost_name]
    assert isinstance(outpost, _Outpost)
    if not outpost.is_same_version:
        raise PacgradeError(f"The worker {worker.address} has another pacgrade. Install this one.")
    try:
        return outpost.pool.submit(*pickle.loads(job)).result()
    except BrokenProcessPool:
        raise distributed.KilledWorker(outpost_name, None, 0) from None  # type: ignore[arg-type]


class Cluster(Graders):
    death = distributed.KilledWorker

    def __init__(self, assignment: Assignment, address: str, options: Options) -> None:
        self._outpost = _Outpost(assignment, options.confined)
        try:
            self._client: Any = distributed.Client(address, timeout=_CONNECT_SECONDS)
        except (OSError, ValueError) as error:
            raise PacgradeError(f"No Dask scheduler answers at {address}: {error}") from None
        self._client.register_plugin(self._outpost, self._outpost.name)
        self._executor = self._client.get_executor(pure=False)
        self._threads, self._counted = 0, float("-inf")

    def capacity(self) -> int:
        if time.monotonic() > self._counted + _RECOUNT_SECONDS:
            self._threads, self._counted = sum(self._client.nthreads().values()), time.monotonic()
        return max(2 * self._threads, _LEAST_TASKS)

    def submit(self, task: Task[Item, Outcome], item: Item) -> Future[Outcome]:
        # As plain bytes, or Dask would look inside each list and tuple for tasks of its own.
        job = pickle.dumps((task, item))
        future: Future[Outcome] = self._executor.submit(_run_there, self._outpost.name, job)
        return future

    def close(self) -> None:
        try:
            self._executor.shutdown(wait=False)
            if self._client.status == "running":
                self._client.unregister_worker_plugin(self._outpost.name)
        finally:
            self._client.close()
