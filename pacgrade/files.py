"""Reading text, and writing files that are never seen half-written."""

import json
import os
import secrets
from pathlib import Path


def decode_text(data: bytes) -> str:
    """UTF-8, or what a byte-order mark says."""
    return data.decode(json.detect_encoding(data), "replace")


def write_atomically(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.getpid()}-{secrets.token_hex(4)}.tmp")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
