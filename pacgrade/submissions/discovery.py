"""Finds who handed in what, among the paths that the instructor names."""

import os
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pacgrade.errors import PacgradeError
from pacgrade.submissions.files import Allowance, File, is_clutter, printable, unreadable

# Of "j.doe.ipynb.json" the student is "j.doe".
_EXTENSIONS = re.compile(r"(\.(ipynb|py))*\.\w{1,8}$", re.IGNORECASE)


@dataclass(frozen=True)
class Submission:
    student: str
    paths: tuple[Path, ...]
    """Files and folders. Links among and inside them are not followed."""

    def read(self) -> list[File]:
        """Raises `Refusal` where the files are too large or cannot be read."""
        allowance = Allowance()
        files, links = [], []
        pending = [(path, printable(path.name)) for path in reversed(self.paths)]
        while pending:
            path, name = pending.pop()
            allowance.count_entries(1)
            try:
                # A link in a student's folder could point at the master, or at a classmate's work.
                if path.is_symlink():
                    links.append(name)
                elif path.is_dir():
                    inside = reversed(_listing(path))
                    pending += ((entry, f"{name}/{printable(entry.name)}") for entry in inside)
                elif path.is_file():
                    allowance.count_file(name, path.stat().st_size)
                    files.append(File(name, path.read_bytes()))
            except OSError as error:
                raise unreadable(f"{name} cannot be read: {error.strerror}") from None
        if links and not files:
            raise unreadable(f"{links[0]} is a link, and links are not followed")
        return files


def find_submissions(paths: Iterable[Path], ignore: Iterable[Path] = ()) -> list[Submission]:
    """A path is one student's file, or a folder with a file or a subfolder for each student."""
    ignored = {path.resolve() for path in ignore}
    folders: dict[str, dict[Path, list[Path]]] = {}
    for named, entry in dict.fromkeys(pair for path in paths for pair in _entries(path)):
        if entry not in ignored:
            student = student_name(named.name, is_folder=entry.is_dir())
            folders.setdefault(student, {}).setdefault(named.parent, []).append(entry)

    submissions = []
    for student, places in folders.items():
        # ada/hw1.ipynb and bob/hw1.ipynb may be two people, so they keep a row each.
        shared = Path(os.path.commonpath(list(places)))
        for folder, entries in places.items():
            name = (folder.relative_to(shared) / student).as_posix()
            submissions.append(Submission(printable(name), tuple(entries)))
    return sorted(submissions, key=lambda submission: submission.student)


def student_name(name: str, *, is_folder: bool) -> str:
    return unicodedata.normalize("NFC", name if is_folder else _EXTENSIONS.sub("", name) or name)


def _entries(path: Path) -> list[tuple[Path, Path]]:
    """Each as it was named and as it is read: a link that the instructor names is followed."""
    if not path.exists():
        raise PacgradeError(f"There is no file or folder {path}.")
    if path.is_dir():
        return [(entry, entry) for entry in _listing(path.resolve())]
    return [(path.parent.resolve() / path.name, path.resolve())]


def _listing(folder: Path) -> list[Path]:
    return sorted(entry for entry in folder.iterdir() if not is_clutter(entry.name))
