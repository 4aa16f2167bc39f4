"""Measures and empties a folder that untrusted code has written to. Judge side."""

import os
import subprocess
from pathlib import Path

from pacgrade.errors import SandboxError

MAX_ENTRIES = 2000


def is_overfull(folder: Path, most_bytes: int) -> bool:
    entries = size = 0
    pending = [str(folder)]
    while pending:
        try:
            with os.scandir(pending.pop()) as listing:
                for entry in listing:
                    entries += 1
                    size += entry.stat(follow_symlinks=False).st_size
                    if entries > MAX_ENTRIES or size > most_bytes:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            return True  # What cannot be measured could hold anything.
    return False


def empty_folder(folder: Path) -> None:
    """`rm` copes with any depth and `chmod` with any mode; `shutil.rmtree` does neither."""
    entries = list(folder.iterdir())
    subfolders = [entry for entry in entries if not entry.is_symlink() and entry.is_dir()]
    try:
        for entry in set(entries) - set(subfolders):
            entry.unlink()
        for subfolder in subfolders:
            subprocess.run(["/bin/chmod", "-R", "u+rwx", subfolder], capture_output=True)
            subprocess.run(["/bin/rm", "-rf", subfolder], capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise SandboxError(f"Cannot empty the scratch folder {folder}: {error}") from None
