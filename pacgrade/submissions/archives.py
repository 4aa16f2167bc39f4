"""Opens zip files in memory, so that no path or link inside one ever touches the disk."""

import io
import re
import stat
import struct
import zipfile
import zlib
from collections.abc import Iterable, Iterator

from pacgrade.submissions.files import (
    Allowance,
    File,
    Refusal,
    is_clutter,
    printable,
    too_large,
    unreadable,
)

MAX_NESTING = 3

_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
_DIRECTORY_ENTRY = b"PK\x01\x02"
# The other methods cannot be unpacked a bounded amount at a time.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_OFFICE_FILE = re.compile(r"\.(docx|xlsx|pptx|odt|ods|pages|npz)$", re.IGNORECASE)
ZIP_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    OSError,
    ValueError,
    OverflowError,
    NotImplementedError,
)


def is_archive(file: File) -> bool:
    return file.data.startswith(_SIGNATURES) and not _OFFICE_FILE.search(file.name)


def unpack(files: Iterable[File]) -> Iterator[File | Refusal]:
    """Yield each file, with archives opened, and a refusal for each one that is damaged.

    Past a limit on the whole submission, the refusal is raised.
    """
    allowance = Allowance()
    for file in files:
        yield from _unpack(file, allowance, depth=0)


def _unpack(file: File, allowance: Allowance, depth: int) -> Iterator[File | Refusal]:
    if not is_archive(file):
        yield file
        return
    if depth == MAX_NESTING:
        raise too_large(f"{file.name} is a zip inside {MAX_NESTING} others")
    # Counted before zipfile builds an object for each.
    allowance.count_entries(file.data.count(_DIRECTORY_ENTRY))
    try:
        archive = zipfile.ZipFile(io.BytesIO(file.data))
    except ZIP_DAMAGE:
        yield unreadable(f"{file.name} is a zip file that is damaged or cut short")
        return
    with archive:
        for entry in archive.infolist():
            parts = re.split(r"[/\\]", entry.filename)
            if not parts[-1] or any(map(is_clutter, parts)):
                continue
            member = read_member(
                archive, entry, f"{file.name}/{printable(entry.filename)}", allowance
            )
            if isinstance(member, Refusal):
                yield member
            else:
                yield from _unpack(member, allowance, depth + 1)


def read_member(
    archive: zipfile.ZipFile, entry: zipfile.ZipInfo, name: str, allowance: Allowance
) -> File | Refusal:
    if stat.S_ISLNK(entry.external_attr >> 16):
        return unreadable(f"{name} is a link, and links are not followed")
    if entry.flag_bits & 1:
        return unreadable(f"{name} is locked with a password")
    if entry.compress_type not in _METHODS:
        return unreadable(f"{name} is compressed by an unusual method; zip it the ordinary way")
    allowance.count_file(name, entry.file_size)
    try:
        with archive.open(entry) as content:
            # With no size given, an entry that lies about its size is inflated whole.
            return File(name, content.read(entry.file_size + 1))
    except ZIP_DAMAGE:
        return unreadable(f"{name} is damaged inside its zip file")
