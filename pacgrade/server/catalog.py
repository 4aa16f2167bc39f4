"""The course's assignments as they are on disk, each with workers that run its present checks."""

import logging
import threading
from pathlib import Path
from typing import NamedTuple

from pacgrade.course import Assignment, Course
from pacgrade.errors import PacgradeError
from pacgrade.gradebook.times import course_zone
from pacgrade.grading.pool import Pool
from pacgrade.grading.store import checks_version
from pacgrade.grading.worker import Options

_log = logging.getLogger("pacgrade")


class Edition(NamedTuple):
    assignment: Assignment
    version: str


class Catalog:
    def __init__(self, root: Path, jobs: int, options: Options) -> None:
        self.editions: dict[str, Edition] = {}
        self.faults: dict[str, str] = {}
        """By assignment. One that is being edited goes on as it last was."""
        self._root, self._jobs, self._options = root, jobs, options
        self._pools: dict[str, Pool] = {}
        self._lock = threading.Lock()
        self.refresh()

    def refresh(self) -> None:
        course, faults = Course.load(self._root), {}
        for name in course.assignment_names():
            try:
                assignment = course.assignment(name)
                course_zone(course, required=assignment.settings.policy.due is not None)
                edition = Edition(assignment, checks_version(assignment))
            except (PacgradeError, OSError) as error:
                faults[name] = str(error)
                if self.faults.get(name) != faults[name]:
                    _log.error("%s", error)
                continue
            old, self.editions = self.editions.get(name), self.editions | {name: edition}
            if old and old.version != edition.version:
                self.retire(name)
        self.faults = faults

    def pool(self, name: str) -> Pool:
        with self._lock:
            if name not in self._pools:
                assignment = self.editions[name].assignment
                self._pools[name] = Pool(assignment, jobs=self._jobs, options=self._options)
            return self._pools[name]

    def is_warm(self, name: str) -> bool:
        return name in self._pools

    def retire(self, name: str) -> None:
        with self._lock:
            pool = self._pools.pop(name, None)
        if pool:
            pool.close()

    def close(self) -> None:
        for name in list(self._pools):
            self.retire(name)
