"""Proves the sandbox before any student code runs, by trying to get out of it."""

import contextlib
import os
import socket
import tempfile
from pathlib import Path

from pacgrade.errors import SandboxError
from pacgrade.sandbox.faults import Missing, Raised, Stopped
from pacgrade.sandbox.launcher import Launcher
from pacgrade.sandbox.session import Session

_PROBE = """
import os, socket

def read(path):
    os.close(os.open(path, os.O_RDONLY))

def write(folder):
    path = os.path.join(folder, "pacgrade-probe-%d" % os.getpid())
    os.mkdir(path)
    os.rmdir(path)

def connect(port):
    with socket.socket() as client:
        client.settimeout(2)
        client.connect(("127.0.0.1", port))

def signal(pid):
    os.kill(pid, 0)

def fork():
    if os.fork() == 0:
        os._exit(0)

def succeeds(name, *args):
    try:
        globals()[name](*args)
    except OSError:
        return False
    return True

def use_python():
    import colorsys, numpy.polynomial
    write(".")
"""

_WAYS_FORWARD = (
    "Nothing was graded. Grade on Linux 5.13 or newer with Landlock on (a container or WSL 2 will "
    "do), or pass --no-sandbox if you trust every submission with all your files."
)


def prove_confinement(launcher: Launcher, secrets: list[Path], *, alone: bool = False) -> None:
    """Raise `SandboxError` unless a child can run Python and can do nothing else.

    A submission that is `alone` in a throwaway container may write to the folders open to all.
    """
    open_to_all = [] if alone else ["/tmp", "/var/tmp", "/dev/shm"]
    try:
        with contextlib.closing(Session(launcher, [_PROBE], 0)) as session:
            breaches = _breaches(session, [*launcher.hidden, *secrets], open_to_all)
            session.student.use_python()
    except (Raised, Missing, Stopped) as fault:
        raise SandboxError(
            f"Python does not work when confined by {launcher.mechanism.value}: {fault} "
            + _WAYS_FORWARD
        ) from None
    if breaches:
        raise SandboxError(
            f"Student code cannot be confined here: under {launcher.mechanism.value} "
            f"it could {'; '.join(breaches)}. {_WAYS_FORWARD}"
        )


def _breaches(session: Session, secrets: list[Path], folders: list[str]) -> list[str]:
    with socket.create_server(("127.0.0.1", 0)) as listener, tempfile.TemporaryDirectory() as out:
        attempts = {
            **{f"read {path}": ("read", str(path.resolve())) for path in secrets},
            **{f"write in {folder}": ("write", folder) for folder in (out, *folders)},
            "reach the network": ("connect", listener.getsockname()[1]),
            "signal the grader": ("signal", os.getpid()),
            "start a process": ("fork",),
        }
        session.start_check()
        outcomes = session.student.each(session.student.succeeds, attempts.values())
        return [name for name, outcome in zip(attempts, outcomes, strict=True) if outcome]
