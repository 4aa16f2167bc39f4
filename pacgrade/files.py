"""Reading text, and writing files that are never seen half-written."""

import contextlib
import hashlib
import json
import os
import re
import secrets
from pathlib import Path

_UNSAFE_IN_A_NAME = re.compile(r'[\x00-\x1f/\\:*?"<>|\ufffd]|^\.|[ .]$')
_NAME_BYTES = 200


def safe_file_name(name: str) -> str:
    """The name itself; or, where that is not safe, a safe one that no other name gets."""
    safe = _UNSAFE_IN_A_NAME.sub("_", name).encode()[:_NAME_BYTES].decode(errors="ignore")
    return safe if safe == name else f"{safe}-{hashlib.sha256(name.encode()).hexdigest()[:8]}"


def decode_text(data: bytes) -> str:
    """UTF-8, or what a byte-order mark says."""
    return data.decode(json.detect_encoding(data), "replace")


def files_under(folder: Path) -> list[Path]:
    """In order, and without hidden files or bytecode."""
    found: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = (name for name in folders if not name.startswith((".", "__pycache__")))
        found += (Path(parent, name) for name in names if not name.startswith("."))
    return sorted(found)


def cache_folder() -> Path:
    """For what can be made again. It holds hidden cases, so only its owner may enter."""
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "pacgrade"
    with contextlib.suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def write_atomically(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.getpid()}-{secrets.token_hex(4)}.tmp")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
