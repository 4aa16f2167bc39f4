"""One view of a folder, whether it is on disk or in a zip, that reads nothing until asked."""

import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, Protocol, cast

from pacgrade.submissions.archives import ZIP_DAMAGE, read_member
from pacgrade.submissions.discovery import Submission
from pacgrade.submissions.files import Allowance, File, Refusal, is_clutter, printable

MAX_ZIP_DIRECTORY_BYTES = 32 * 2**20
"""The list of a zip's files: room for about 200,000."""

_WORK = re.compile(r"\.(ipynb|py|zip)\b", re.IGNORECASE)


class Listing(Protocol):
    @property
    def names(self) -> Sequence[str]:
        """Of the files and folders directly inside, without clutter."""

    def is_folder(self, name: str) -> bool: ...

    def enter(self, name: str) -> "Listing": ...

    def open(self, name: str) -> IO[bytes]: ...

    def read(self, names: Sequence[str]) -> list[File]:
        """As one submission, within its limits. Raises `Refusal`."""


class DiskListing:
    def __init__(self, paths: Iterable[Path], ignore: frozenset[Path]) -> None:
        self.paths = {
            path.name: path
            for path in sorted(paths)
            if not is_clutter(path.name) and path not in ignore
        }
        self.names = list(self.paths)
        self._ignore = ignore

    def is_folder(self, name: str) -> bool:
        return self.paths[name].is_dir() and not self.paths[name].is_symlink()

    def enter(self, name: str) -> "DiskListing":
        return DiskListing(self.paths[name].iterdir(), self._ignore)

    def open(self, name: str) -> IO[bytes]:
        return self.paths[name].open("rb")

    def read(self, names: Sequence[str]) -> list[File]:
        return Submission("", tuple(self.paths[name] for name in names)).read()


_Member = tuple[list[str], zipfile.ZipInfo]


class ZipListing:
    def __init__(self, archive: zipfile.ZipFile, members: Iterable[_Member]) -> None:
        self._archive = archive
        self._members: dict[str, list[_Member]] = {}
        for parts, entry in members:
            self._members.setdefault(parts[0], []).append((parts, entry))
        self.names = sorted(self._members)

    def is_folder(self, name: str) -> bool:
        return all(len(parts) > 1 for parts, _ in self._members[name])

    def enter(self, name: str) -> "ZipListing":
        return ZipListing(self._archive, ((parts[1:], e) for parts, e in self._members[name]))

    def open(self, name: str) -> IO[bytes]:
        # Its own way of reading lines is slow.
        return io.BufferedReader(cast(io.RawIOBase, self._archive.open(self._members[name][0][1])))

    def holds_work(self, name: str) -> bool:
        return any(_WORK.search(parts[-1]) for parts, _ in self._members[name])

    def read(self, names: Sequence[str]) -> list[File]:
        allowance = Allowance()
        members = [member for name in names for member in self._members[name]]
        allowance.count_entries(len(members))
        files, refusals = [], []
        for parts, entry in members:
            file = read_member(self._archive, entry, printable("/".join(parts)), allowance)
            if isinstance(file, File):
                files.append(file)
            elif _WORK.search(parts[-1]):
                # Grading what is left could give a low mark for the wrong file.
                raise file
            else:
                refusals.append(file)
        if refusals and not files:
            raise refusals[0]
        return files


class BadZip(Exception):
    """The message finishes a sentence that starts with the file's name."""


class _ZipFileOnDisk(io.FileIO):
    """zipfile reads the whole directory in one call, then builds an object for each entry."""

    is_opening = True

    def read(self, size: int | None = -1, /) -> bytes:
        if self.is_opening and (size or 0) > MAX_ZIP_DIRECTORY_BYTES:
            raise BadZip("lists too many files for one zip. Unpack it, and name the folder")
        return super().read(size)


def open_zip(path: Path, stack: ExitStack) -> ZipListing:
    """It stays open until the stack closes: to reopen it for each student would be quadratic."""
    try:
        file = stack.enter_context(_ZipFileOnDisk(path))
        archive = stack.enter_context(zipfile.ZipFile(file))
    except ZIP_DAMAGE:
        raise BadZip("is damaged or cut short. Download it again") from None
    file.is_opening = False
    if sum(entry.compress_size for entry in archive.infolist()) > path.stat().st_size:
        raise BadZip("claims to hold more than it can. Download it again")
    members = []
    for entry in archive.infolist():
        *folders, name = re.split(r"[/\\]", _name(entry))
        parts = [*(folder for folder in folders if folder not in ("", ".")), name]
        if name and not any(map(is_clutter, parts)):
            members.append((parts, entry))
    return ZipListing(archive, members)


def _name(entry: zipfile.ZipInfo) -> str:
    # macOS and Canvas write UTF-8 without setting the flag that says so.
    if not entry.flag_bits & 0x800:
        with suppress(UnicodeError):
            return entry.filename.encode("cp437").decode()
    return entry.filename


def first_name_in_zip(path: Path) -> str:
    """A zip that is cut short has lost its directory, but still starts with a file's name."""
    with suppress(OSError), path.open("rb") as file:
        header = file.read(30)
        return file.read(int.from_bytes(header[26:28], "little")).decode(errors="replace")
    return ""


def read_small_file(listing: Listing, name: str) -> bytes:
    """Empty if it cannot be read."""
    with suppress(Refusal):
        return b"".join(file.data[: 2**16] for file in listing.read([name]))
    return b""
