"""Works out what the paths that the instructor names are, and who handed in what."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pacgrade.errors import PacgradeError
from pacgrade.gradebook.students import IdKind, name_words
from pacgrade.lms import blackboard, brightspace, canvas, moodle
from pacgrade.lms.gradescope import export as gradescope_export
from pacgrade.lms.listings import (
    BadZip,
    DiskListing,
    Listing,
    ZipListing,
    first_name_in_zip,
    open_zip,
)
from pacgrade.lms.records import Attempt, Found, Person, Platform
from pacgrade.lms.uploads import some
from pacgrade.submissions.discovery import find_submissions, student_name
from pacgrade.submissions.files import File, printable

MAX_WRAPPING_FOLDERS = 5
_SURELY_A_CLASS = 10
_PERHAPS_A_CLASS = 3

# Canvas is last: its names are the least distinctive.
_PLATFORMS = (gradescope_export, moodle, blackboard, brightspace, canvas)
# Words by which one student tells their own files apart.
_NOT_A_NAME = re.compile(
    r"\d{1,2}|(v|q|copy|untitled|version|part|question|problem|hw|lab|lecture|draft|test)\d*"
    r"|of|my|final|old|new|backup|scratch|notes|solutions?|tests|src|data|utils|helpers|main"
)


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
    with ExitStack() as stack:
        reader = _Reader(assignment, frozenset(path.resolve() for path in ignore), stack)
        try:
            reader.read(list(dict.fromkeys(paths)))
        except OSError as error:
            raise PacgradeError(f"{error.filename} cannot be read: {error.strerror}.") from None
        attempts = sorted(reader.attempts.values(), key=_time_order)
        yield Downloads(attempts, [printable(note) for note in reader.notes])


def _time_order(attempt: Attempt) -> tuple[float, int]:
    return attempt.submitted_at.timestamp() if attempt.submitted_at else 0, attempt.sequence or 0


class _Reader:
    def __init__(self, assignment: str, ignore: frozenset[Path], stack: ExitStack) -> None:
        self.attempts: dict[str, Attempt] = {}
        self.notes: list[str] = []
        self._assignment, self._ignore, self._stack = assignment, ignore, stack

    def read(self, paths: list[Path]) -> None:
        for path in paths:
            if not path.exists():
                raise PacgradeError(f"There is no file or folder {path}.")
        # A shell's * names the entries of an unpacked download one by one.
        loose = [path for path in paths if _is_entry(path.name)]
        listing = DiskListing((path.resolve() for path in loose), self._ignore)
        found = _recognise(listing)
        if found:
            self._take("The named files", found)
        rest = [path for path in paths if not found or path.resolve().name not in found.used]
        # Among many zips, each is more likely a student's.
        least = _PERHAPS_A_CLASS if sum(map(_is_zip, rest)) == 1 else _SURELY_A_CLASS
        plain = [
            path
            for path in rest
            if not (self._read_folder(path) if path.is_dir() else self._read_zip(path, least))
        ]
        for submission in find_submissions(plain, self._ignore):
            self._add_plain(submission.student, submission.read)

    def _read_folder(self, path: Path) -> bool:
        listing = DiskListing(path.resolve().iterdir(), self._ignore)
        if self._read_download(path, listing):
            return True
        # Only if all are downloads: among classmates' files, one could speak for other students.
        zips = list(listing.paths.values())
        if zips and all(map(_is_zip, zips)) and all(map(_is_download, zips)):
            return all(self._read_zip(path, _SURELY_A_CLASS) for path in zips)
        return False

    def _read_zip(self, path: Path, least_students: int) -> bool:
        if not _is_zip(path):
            return False
        with ExitStack() as stack:
            try:
                listing = open_zip(path, stack)
            except BadZip as error:
                if any(map(_is_entry, first_name_in_zip(path).split("/"))):
                    raise PacgradeError(f"{path} {error}.") from None
                return False
            if self._read_download(path, listing) or self._read_class(
                path, listing, least_students
            ):
                self._stack.push(stack.pop_all())
                return True
        return False

    def _read_download(self, path: Path, outermost: Listing) -> bool:
        for listing in _unwrapped(outermost):
            if found := _recognise(listing):
                self._take(str(path), found)
                if strays := [name for name in listing.names if name not in found.used]:
                    self.notes.append(f"These in {path} are read as plain files: {some(strays)}.")
                    self._add_each(listing, strays)
                return True
        return False

    def _read_class(self, path: Path, outermost: ZipListing, least_students: int) -> bool:
        """Whether a plain zip is of a whole class's folder, and not one student's."""
        *_, listing = _unwrapped(outermost)
        assert isinstance(listing, ZipListing)
        owners = _owners(listing, filter(listing.holds_work, listing.names))
        own_words = set(name_words(self._assignment))
        names = [
            frozenset(w for w in name_words(owner) if not _NOT_A_NAME.fullmatch(w)) - own_words
            for owner in owners
        ]
        people = set(filter(None, names))
        is_class = len(people) >= _SURELY_A_CLASS or (len(people) >= least_students and all(names))
        # otter's export holds a file of this name, and a script for each question.
        if is_class and "__zip_filename__" not in listing.names:
            self.notes.append(f"{path} is read as a folder of {len(owners):,} students' work.")
            self._add_each(listing, listing.names)
            return True
        if len(people) > 1:
            self.notes.append(f"{path} is read as one student's. If it is several, unpack it.")
        return False

    def _take(self, where: str, found: Found) -> None:
        platform = found.attempts[0].platform
        self.notes.append(f"{where}: {len(found.attempts):,} from {platform.title()}.")
        repeats = sum(attempt.id in self.attempts for attempt in found.attempts)
        if repeats and platform is Platform.MOODLE:
            self.notes.append(f"{repeats:,} of them replace those in a download named earlier.")
        self.attempts |= {attempt.id: attempt for attempt in found.attempts}

    def _add_each(self, listing: Listing, names: Iterable[str]) -> None:
        for owner, entries in _owners(listing, names).items():
            self._add_plain(owner, partial(listing.read, entries))

    def _add_plain(self, name: str, read: Callable[[], list[File]]) -> None:
        # Files of one name in two places may be two people's.
        unique, count = name, 1
        while f"file/{unique}" in self.attempts:
            count += 1
            unique = f"{name} ({count})"
        person = Person(ids={IdKind.FILE: unique})
        self.attempts[f"file/{unique}"] = Attempt(f"file/{unique}", Platform.PLAIN, (person,), read)


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def _is_entry(name: str) -> bool:
    return any(platform.is_entry(name) for platform in _PLATFORMS)


def _is_download(path: Path) -> bool:
    with ExitStack() as stack, suppress(BadZip):
        return any(map(_recognise, _unwrapped(open_zip(path, stack))))
    return False


def _recognise(listing: Listing) -> Found | None:
    """At least half of the names must fit: one student does not decide how the rest are read."""
    for platform in _PLATFORMS:
        found: Found = platform.find_attempts(listing)
        if found.attempts and len(found.used) * 2 >= len(listing.names):
            return found
    return None


def _unwrapped(listing: Listing) -> Iterator[Listing]:
    """The listing, then that of each folder that is all that the last one holds."""
    yield listing
    for _ in range(MAX_WRAPPING_FOLDERS):
        if len(listing.names) != 1 or not listing.is_folder(listing.names[0]):
            return
        listing = listing.enter(listing.names[0])
        yield listing


def _owners(listing: Listing, names: Iterable[str]) -> dict[str, Sequence[str]]:
    owners: dict[str, list[str]] = {}
    for name in names:
        owner = student_name(name, is_folder=listing.is_folder(name))
        owners.setdefault(printable(owner), []).append(name)
    return dict(owners)
