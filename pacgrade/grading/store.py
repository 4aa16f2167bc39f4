"""The version of an assignment's checks, and what is kept under it between runs."""

import contextlib
import hashlib
import pickle
import shutil
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from pacgrade.course import Assignment
from pacgrade.files import cache_folder, files_under, write_atomically
from pacgrade.submissions.handout import Handout

Value = TypeVar("Value")

_KEPT_VERSIONS = 50
# The parts of pacgrade that can change a verdict.
_ENGINE = ("theory", "checks", "sandbox", "submissions", "grading")


def checks_version(assignment: Assignment) -> str:
    """A hash of all that decides a result, its hints included. The policy is no part of it."""
    settings, handout = assignment.settings, Handout.load(assignment)
    decisive = (
        str(assignment.course.settings.seed),
        (settings.title, settings.questions, settings.limits, settings.files, settings.packages),
        settings.pure_checks,
        handout.notebook.cells,
        version("hypothesis"),
    )
    digest = hashlib.sha256(msgspec.json.encode(decisive))
    for path in assignment.data_beside(assignment.student_copy).values():
        digest.update(path.read_bytes())
    package = Path(__file__).parents[1]
    for folder in (assignment.checks_folder, *(package / name for name in _ENGINE)):
        for path in files_under(folder):
            if path.name not in ("assignment.toml", "equivalent_mutants.toml"):
                # Git may have changed the line ends.
                content = path.read_bytes().replace(b"\r\n", b"\n")
                digest.update(msgspec.msgpack.encode((path.relative_to(folder).parts, content)))
    return digest.hexdigest()[:16]


class Store:
    """Shared by all workers and runs. Losing it costs only time."""

    def __init__(self, checks_version: str) -> None:
        self._folder = cache_folder() / "checks" / checks_version
        self._loaded: dict[str, Any] = {}
        with contextlib.suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            self._folder.touch()
            newest_first = sorted(self._folder.parent.iterdir(), key=lambda f: -f.stat().st_mtime)
            for stale in newest_first[_KEPT_VERSIONS:]:
                shutil.rmtree(stale)

    def get(self, key: str, make: Callable[[], Value]) -> Value:
        name = hashlib.sha256(key.encode()).hexdigest()[:32]
        if name not in self._loaded:
            try:
                self._loaded[name] = pickle.loads((self._folder / name).read_bytes())
            except (OSError, EOFError, pickle.UnpicklingError):
                stored = pickle.dumps(make())
                # Through the pickle, so that the worker that made it holds just what others do.
                self._loaded[name] = pickle.loads(stored)
                with contextlib.suppress(OSError):
                    write_atomically(self._folder / name, stored)
        value: Value = self._loaded[name]
        return value
