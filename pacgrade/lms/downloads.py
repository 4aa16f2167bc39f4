"""Works out what the paths that the instructor names are, and who handed in what."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from pacgrade.lms.records import Attempt


class Downloads(NamedTuple):
    attempts: list[Attempt]
    """One student's attempts are in order of time, where that is known."""
    notes: list[str]
    """How each download was read, for the instructor."""


@contextmanager
def open_downloads(
    paths: Iterable[Path], assignment: str, *, ignore: Iterable[Path] = ()
) -> Iterator[Downloads]:
    """Each path is an LMS's bulk download, zipped or not, or else plain files.

    No submission is read until its `read` is called, which must be inside the `with` block.
    """
    raise NotImplementedError
