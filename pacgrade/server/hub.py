"""The server's work behind its pages: grading uploads, and keeping each LMS's grades up to date.

The gradebooks are the only queue that matters. What waits to be graded or posted is worked out
from them again after a crash, a failure or a change made on the command line.
"""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple, Self

from pacgrade.errors import CourseError, PacgradeError, SandboxError
from pacgrade.gradebook import regrading
from pacgrade.gradebook.policy import Standing
from pacgrade.gradebook.standings import Row, Standings
from pacgrade.gradebook.store import AUTOMATIC
from pacgrade.gradebook.students import IdKind
from pacgrade.grading.pool import available_cores
from pacgrade.grading.worker import Options
from pacgrade.reports.statement import Statement
from pacgrade.results import Status
from pacgrade.server.catalog import Catalog
from pacgrade.server.classroom import Classroom
from pacgrade.server.lti.services import Services
from pacgrade.server.outbox import Outbox, Score
from pacgrade.server.queueing import FairQueue
from pacgrade.server.state import Link, State

_log = logging.getLogger("pacgrade")
_SENDERS = 4
_IDLE_SECONDS, _ROUND_SECONDS = 0.1, 2


class Job(NamedTuple):
    course: int
    assignment: str
    attempt: int | None
    """None only starts the workers."""


class Hub:
    def __init__(self, root: Path, out: Path, jobs: int | None = None) -> None:
        self._root, self._out, self._jobs = root, out, jobs or available_cores()
        self._classrooms: dict[int, Classroom] = {}
        self._queue = FairQueue[Job]()
        self._seen: dict[tuple[int, str], object] = {}
        self._lock, self._stopping = threading.Lock(), threading.Event()

    def __enter__(self) -> Self:
        """Raises unless the sandbox works."""
        with ExitStack() as stack:
            self.state = State(self._out)
            stack.callback(self.state.close)
            stack.enter_context(self.state.database.lock("serving", _refuse_a_second_server))
            self._books = stack.enter_context(ExitStack())
            self.services = Services(self.state.keys)
            self.outbox = Outbox(self.state, self.services)
            self.catalog = Catalog(self._root, self._jobs, Options(hidden=(self._out,)))
            stack.callback(self.catalog.close)
            if self.catalog.faults or not self.catalog.editions:
                raise CourseError(
                    " ".join(self.catalog.faults.values()) or "There is no assignment."
                )
            self.catalog.pool(next(iter(self.catalog.editions))).warm_up()
            tasks = (
                [self._grade_one] * self._jobs + [self._send_one] * _SENDERS + [self._look_round]
            )
            for thread in [threading.Thread(target=self._repeat, args=[task]) for task in tasks]:
                thread.start()
                stack.callback(thread.join)
            stack.callback(self._stopping.set)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *details: object) -> None:
        self._stack.close()

    def classroom(self, course: int) -> Classroom:
        with self._lock:
            if course not in self._classrooms:
                self._classrooms[course] = Classroom(self.state.folder_of(course))
                self._books.enter_context(self._classrooms[course].book)
            return self._classrooms[course]

    def expect_work(self, link: Link) -> None:
        if not self.catalog.is_warm(name := link.placement.assignment):
            self._queue.put(name, Job(0, name, None))

    def grade(self, link: Link, student: str, attempt: int) -> Future[None]:
        job = Job(link.course, link.placement.assignment, attempt)
        return self._queue.put((link.course, student), job)

    def _repeat(self, task: Callable[[], float]) -> None:
        """A task returns how long to rest."""
        rest = 0.0
        while not self._stopping.wait(rest):
            try:
                rest = task()
            except Exception as error:
                _log.error("%s", error, exc_info=not isinstance(error, PacgradeError))
                rest = _ROUND_SECONDS

    def _send_one(self) -> float:
        return 0 if self.outbox.send_one() else _IDLE_SECONDS

    def _grade_one(self) -> float:
        if turn := self._queue.take(_IDLE_SECONDS):
            try:
                self._grade(turn.job)
            except Exception:
                self._seen.pop(turn.job[:2], None)  # So that the next round queues it again.
                raise
            finally:
                self._queue.finish(turn)
        return 0

    def _grade(self, job: Job) -> None:
        pool = self.catalog.pool(job.assignment)
        if job.attempt is None:
            return pool.warm_up()
        book = self.classroom(job.course).book
        assignment, version = self.catalog.editions[job.assignment]
        if waiting := book.waiting(job.assignment, version, only=job.attempt):
            try:
                [(_, result)] = pool.grade(waiting)
            except SandboxError:
                self.catalog.retire(job.assignment)  # A worker has lost its fork server.
                raise
            book.save_result(job.attempt, result)
            if result.status is Status.GRADER_ERROR:
                _log.error("%s in %s: %s", job.assignment, book.folder, result.detail)
        if book.version(job.assignment) != version:
            if not book.waiting(job.assignment, version, retry=False):
                regrading.adopt_if_harmless(book, assignment, version)
            return
        keys = book.owners(job.assignment, job.attempt)
        self._pass_back(job.course, job.assignment, keys)

    def _look_round(self) -> float:
        try:
            self.catalog.refresh()
        except PacgradeError as error:
            _log.error("%s", error)
        links: dict[tuple[int, str], list[Link]] = {}
        for link in self.state.links():
            links.setdefault((link.course, link.placement.assignment), []).append(link)
        for (course, name), own in links.items():
            if name in self.catalog.editions:
                try:
                    self._catch_up(course, name, own)
                except PacgradeError as error:
                    _log.error("%s", error)
        return _ROUND_SECONDS

    def _catch_up(self, course: int, name: str, links: list[Link]) -> None:
        room, edition = self.classroom(course), self.catalog.editions[name]
        book, standings = room.book, room.standings(edition.assignment, strict=True)
        now = (edition, book.revision(), standings.version, room.is_released(standings), links)
        if self._seen.get((course, name)) == now:
            return
        self._seen[course, name] = now
        try:
            room.reload()
            standings.record_policy(AUTOMATIC)
            for stored in book.waiting(name, edition.version):
                self.grade(links[0], book.owners(name, stored.id)[0], stored.id)
            self._pass_back(course, name)
        except PacgradeError:
            self._seen.pop((course, name), None)
            raise

    def _pass_back(self, course: int, name: str, keys: list[str] | None = None) -> None:
        room = self.classroom(course)
        links = [link for link in self.state.links(course) if link.placement.assignment == name]
        # One step, or an older score could be written after a newer one.
        with room.book.transaction(writing=False):
            standings = room.standings(self.catalog.editions[name].assignment, strict=True)
            if not room.is_released(standings):
                return
            students = filter(None, map(room.student_by_key, keys or ()))
            rows: list[Row] = [(student, standings.of(student.key)) for student in students]
            scores = {
                student.id(IdKind.LTI): _score(standings, standing)
                for student, standing in (standings.rows() if keys is None else rows)
                if student.id(IdKind.LTI)
                and standing.so_far is not None
                and not standing.is_withdrawn
            }
            for link in links:
                self.outbox.want(link.id, scores)


def _score(standings: Standings, standing: Standing) -> Score:
    counted, comment = standing.counted, Statement.of(standing, standings.rules).comment
    attempt, at = (counted.attempt.id, counted.submitted_at) if counted else (None, None)
    return Score(standing.so_far or 0, standing.max_points, comment, attempt, at)


def _refuse_a_second_server() -> None:
    raise PacgradeError("Another `pacgrade serve` is using this --out folder.")
