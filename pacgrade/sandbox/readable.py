"""Which files student code may read: Python, installed libraries and fonts. Judge side."""

import importlib.util
import os
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path

_SYSTEM_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib")
_SYSTEM_DATA = (
    *("/etc/ld.so.cache", "/etc/localtime", "/dev/urandom", "/dev/zero"),
    *("/usr/share/fonts", "/usr/share/zoneinfo", "/System/Library", "/Library/Fonts"),
)
# Any of these may hold pacgrade, and with it the answers.
_NEVER = ("pacgrade", "_pacgrade", "site-packages", "dist-packages")


def lay_out_libraries(folder: Path, hidden: Iterable[Path]) -> tuple[list[str], list[str]]:
    """Return the child's `sys.path`, and every path that it may read.

    Landlock cannot deny a folder inside an allowed one, so libraries are allowed entry by entry.
    Python must list a folder to import from it, so it is given folders of links to those entries.
    """
    module_path: list[str] = []
    entries: list[str] = [*_SYSTEM_DATA]
    for number, root in enumerate(_import_roots()):
        links = folder / str(number)
        links.mkdir(parents=True)
        module_path.append(str(links))
        for entry in _entries(root, _NEVER):
            (links / entry.name).symlink_to(entry.path)
            entries.append(entry.path)
    for root in {os.path.realpath(path) for path in (*_SYSTEM_LIBRARIES, f"{sys.base_prefix}/lib")}:
        entries += (entry.path for entry in _entries(root, ("python", *_NEVER)))
    secrets = [os.path.realpath(path) for path in hidden]
    readable = (path for entry in set(entries) for path in _around(entry, secrets))
    return module_path, [str(folder), *readable]


def _import_roots() -> list[str]:
    """The folders of `sys.path` that hold libraries; the others hold the user's own files."""
    paths = sysconfig.get_paths()
    known = {paths["stdlib"], paths["purelib"], paths["platlib"], *site.getsitepackages()}
    numpy = importlib.util.find_spec("numpy")
    if numpy and numpy.origin:
        known.add(str(Path(numpy.origin).parents[1]))
    endings = ("site-packages", "dist-packages", "lib-dynload")
    return [path for path in dict.fromkeys(sys.path) if path in known or path.endswith(endings)]


def _entries(root: str, excluded: tuple[str, ...]) -> list[os.DirEntry[str]]:
    if not Path(root).is_dir() or not os.access(root, os.R_OK):
        return []
    with os.scandir(root) as entries:
        return [entry for entry in entries if not entry.name.startswith(excluded)]


def _around(path: str, secrets: list[str]) -> Iterator[str]:
    """Yield the path, or where it holds a secret, the parts of it that do not."""
    real = os.path.realpath(path)
    if real in secrets or not os.access(real, os.R_OK):
        return
    if any(secret.startswith(real.rstrip("/") + "/") for secret in secrets):
        for entry in _entries(real, _NEVER):
            if not entry.is_symlink():
                yield from _around(entry.path, secrets)
    else:
        yield real
