"""What a student handed in, and the limits on it."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from pacgrade.results import Status

MAX_FILE_BYTES = 150 * 2**20
MAX_TOTAL_BYTES = 400 * 2**20
MAX_ENTRIES = 50_000

_CLUTTER = frozenset(
    {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "site-packages", "node_modules"}
)


class File(NamedTuple):
    name: str
    data: bytes


class Refusal(Exception):
    """One submission, or one file of it, cannot be graded. The message names the cause."""

    def __init__(self, status: Status, message: str) -> None:
        super().__init__(status, message)
        self.status = status
        self.message = message


class Readable(Protocol):
    @property
    def read(self) -> Callable[[], list[File]]:
        """Raises `Refusal` where the files cannot be had."""


def read_or_refusal(source: Readable) -> list[File] | Refusal:
    try:
        return source.read()
    except Refusal as refusal:
        return refusal


def unreadable(message: str) -> Refusal:
    return Refusal(Status.UNREADABLE, message)


def too_large(message: str) -> Refusal:
    return Refusal(Status.TOO_LARGE, message)


def is_clutter(name: str) -> bool:
    """Whether a file or folder is one that tools leave around, such as .ipynb_checkpoints."""
    is_hidden = name.startswith(".") and name not in (".", "..")
    return is_hidden or name.lower() in _CLUTTER


def printable(name: str) -> str:
    """A file's name may hold control characters, and bytes that are not text."""
    return "".join(letter if letter.isprintable() else "\ufffd" for letter in name)


class Allowance:
    """Counts what one submission unpacks to, and refuses it past the limits."""

    def __init__(self) -> None:
        self._bytes = self._entries = 0

    def count_entries(self, entries: int) -> None:
        self._entries += entries
        if self._entries > MAX_ENTRIES:
            raise too_large(f"it holds more than {MAX_ENTRIES:,} files")

    def count_file(self, name: str, size: int) -> None:
        self._bytes += size
        if size > MAX_FILE_BYTES:
            raise too_large(f"{name} is over the limit of {MAX_FILE_BYTES // 2**20} MB a file")
        if self._bytes > MAX_TOTAL_BYTES:
            raise too_large(f"its files come to more than {MAX_TOTAL_BYTES // 2**20} MB")
