"""Writes the zip that Gradescope builds an autograder from."""

import base64
import hashlib
import io
import sys
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from importlib import metadata
from pathlib import Path

import msgspec
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from pacgrade.course import Assignment
from pacgrade.files import files_under
from pacgrade.gradebook.rules import Rules
from pacgrade.lms.gradescope.autograder import COURSE, OUTLINE, grade_master

_PACKAGE = Path(__file__).parents[2]
_NOT_FOR_GRADING = ("shipped", "server", "authoring", "cli")
# What only those parts, and the other LMS routes, import.
_UNUSED_LIBRARIES = {"canvasapi", "charset-normalizer", "openpyxl", "requests", "rich", "typer"}
_THERE = {"sys_platform": "linux", "platform_system": "Linux", "os_name": "posix"}


def autograder_zip(assignment: Assignment) -> bytes:
    # The master is the instructor's own, so a machine with no sandbox can package it.
    outline = grade_master(assignment, confined=False)
    Rules.load(assignment, outline)
    scripts = [Path(__file__).with_name(name) for name in ("setup.sh", "run_autograder")]
    return _zipped(
        {
            # A checkout on Windows may have changed the line ends, which bash would not forgive.
            **{path.name: path.read_bytes().replace(b"\r\n", b"\n") for path in scripts},
            **{f"{COURSE}/{name}": data for name, data in assignment.files_for_grading().items()},
            OUTLINE: msgspec.json.encode(outline),
            "python-version": "{}.{}".format(*sys.version_info).encode(),
            "requirements.txt": "\n".join([*pins(assignment.settings.packages), ""]).encode(),
            f"pacgrade-{metadata.version('pacgrade')}-py3-none-any.whl": _wheel(),
        }
    )


def pins(packages: Iterable[str]) -> list[str]:
    """All that grading imports, directly or not, at the versions that are installed here."""
    ours = [r for r in _requirements("pacgrade", set()) if r.name not in _UNUSED_LIBRARIES]
    pending, found, seen = [*ours, *map(Requirement, packages)], {}, set()
    while pending:
        wanted = pending.pop()
        name = canonicalize_name(wanted.name)
        if (key := (name, frozenset(wanted.extras))) not in seen:
            seen.add(key)
            try:
                found[name] = f"{name}=={metadata.version(name)}"
                pending += _requirements(name, wanted.extras)
            except metadata.PackageNotFoundError:  # One that only Linux needs.
                found[name] = f"{name}{wanted.specifier}"
    return sorted(found.values())


def _requirements(name: str, extras: set[str]) -> Iterator[Requirement]:
    for each in map(Requirement, metadata.requires(name) or ()):
        settings = ({**_THERE, "extra": extra} for extra in ("", *extras))
        if each.marker is None or any(map(each.marker.evaluate, settings)):
            yield each


def _wheel() -> bytes:
    """From the files that are running, since an installed package has no source to build from."""
    version = metadata.version("pacgrade")
    info = f"pacgrade-{version}.dist-info"
    files = {
        path.relative_to(_PACKAGE.parent).as_posix(): path.read_bytes()
        for path in files_under(_PACKAGE)
        if path.relative_to(_PACKAGE).parts[0] not in _NOT_FOR_GRADING
    }
    files[f"{info}/METADATA"] = (
        f"Metadata-Version: 2.1\nName: pacgrade\nVersion: {version}\n".encode()
    )
    files[f"{info}/WHEEL"] = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    record = [f"{name},sha256={_hash(data)},{len(data)}\n" for name, data in files.items()]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()
    return _zipped(files)


def _hash(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")


def _zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
