"""Synthetic classes on disk, and `pacgrade` run on them as a user runs it."""

import compileall
import csv
import os
import subprocess
import sys
import sysconfig
import tempfile
import time
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import psutil

from pacgrade.authoring.synthetic import SyntheticStudent, notebook_bytes, synthetic_students
from pacgrade.course import Assignment
from pacgrade.submissions.notebooks import Notebook

ROOT = Path(__file__).parents[1]
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_mb: float
    """Of all its processes together, with shared pages counted once. Zero unless watched."""


@contextmanager
def workshop() -> Iterator[Path]:
    """A scratch folder with an empty cache, and bytecode compiled for everything that runs."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    warnings.simplefilter("ignore", SyntaxWarning)
    for folder in (sysconfig.get_path("stdlib"), sysconfig.get_path("purelib"), ROOT / "pacgrade"):
        compileall.compile_dir(folder, quiet=2, workers=0)
    with tempfile.TemporaryDirectory(prefix="pacgrade-benchmark-") as scratch:
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        yield Path(scratch)


def distinct_students(assignment: Assignment, count: int, seed: int = 0) -> list[SyntheticStudent]:
    def unseen() -> Iterator[SyntheticStudent]:
        seen = set()
        for student in synthetic_students(assignment, seed):
            if (answers := tuple(student.answers)) not in seen:
                seen.add(answers)
                yield student

    return list(islice(unseen(), count))


def write_class(notebooks: Iterable[Notebook], folder: Path) -> Path:
    folder.mkdir(parents=True)
    for number, notebook in enumerate(notebooks):
        (folder / f"synthetic-{number:05}.ipynb").write_bytes(notebook_bytes(notebook))
    return folder


def run_pacgrade(*arguments: object, watch_memory: bool = False) -> Run:
    return run(sys.executable, "-m", "pacgrade", *arguments, watch_memory=watch_memory)


def run(*command: object, watch_memory: bool = False, cwd: Path = ROOT) -> Run:
    peak, before, started = 0, os.times(), time.monotonic()
    with psutil.Popen(list(map(str, command)), cwd=cwd, **QUIET) as process:
        while watch_memory and process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_full_info().pss for member in family))
            with suppress(psutil.TimeoutExpired):
                process.wait(0.5)
    seconds, after = time.monotonic() - started, os.times()
    if process.returncode:
        raise SystemExit(f"{command} ended with {process.returncode}")
    return Run(seconds, sum(after[2:4]) - sum(before[2:4]), peak / 2**20)


def read_grades(out: Path, assignment: Assignment) -> list[dict[str, str]]:
    with (out / assignment.name / "grades.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
