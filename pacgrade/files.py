"""Reading text, and writing files that are never seen half-written."""

import contextlib
import json
import os
import secrets
from pathlib import Path


def decode_text(data: bytes) -> str:
    """UTF-8, or what a byte-order mark says."""
    return data.decode(json.detect_encoding(data), "replace")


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
