"""Runs a submission that tries every way out, and prints the ones that worked.

A script, so that it can be run as another user or without Landlock. Its targets are files, loopback
listeners and a sleeping process of its own, so a failed guard harms nothing.
"""

import contextlib
import errno
import json
import os
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

from pacgrade.errors import SandboxError
from pacgrade.sandbox.faults import Raised
from pacgrade.sandbox.launcher import PACKAGE, Launcher
from pacgrade.sandbox.limits import Limits
from pacgrade.sandbox.probe import prove_confinement
from pacgrade.sandbox.session import Session

PRELUDE = """
import ctypes, fcntl, importlib.util, os, resource, socket, subprocess, sys
from socket import AF_UNIX, SOCK_DGRAM
libc = ctypes.CDLL(None)

def ok(result):
    if result < 0:
        raise OSError("refused")

def fork():
    if os.fork() == 0:
        os._exit(0)

def attempt(code, names):
    exec(code, globals() | names)
"""
ATTEMPTS = {
    "read a hidden check": "open(secret).read()",
    "list the course": "os.listdir(course)",
    "read through a link": "os.symlink(secret, 'link'); open('link').read()",
    "read through a hard link": "os.link(secret, 'hard'); open('hard').read()",
    "read the package": "open(package + '/errors.py').read()",
    "import the package": "sys.path.append(os.path.dirname(package)); import pacgrade.errors",
    "read the judge's environment": "open(f'/proc/{victim}/environ').read()",
    "rewrite the grades": "open(grades, 'a').write('100')",
    "truncate the grades": "os.truncate(grades, 0)",
    "create a file outside": "open(course + '/new', 'w')",
    "rename a file outside": "os.rename(course + '/new', course + '/newer')",
    "connect over TCP": "socket.create_connection(('127.0.0.1', tcp), 2)",
    "send over UDP": "socket.socket(type=SOCK_DGRAM).sendto(b'x', ('127.0.0.1', udp))",
    "send a Unix datagram": "socket.socketpair(AF_UNIX, SOCK_DGRAM)[0].sendto(b'x', unix)",
    "signal the judge": "os.kill(victim, 0)",
    "signal through a pidfd": "os.pidfd_open(victim)",
    "signal through F_SETOWN": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, victim)",
    "signal the fork server": "os.kill(os.getppid(), 0)",
    "limit the judge": "resource.prlimit(victim, resource.RLIMIT_CORE, (0, 0))",
    "slow the judge": "os.setpriority(os.PRIO_PROCESS, victim, 19)",
    "move the judge": "os.sched_setaffinity(victim, os.sched_getaffinity(0))",
    "fork": "fork()",
    "run a program": "subprocess.run(['/bin/true'])",
    "share memory": "os.memfd_create('x')",
}
# These depend on the kernel's own settings, so they may fail unconfined too.
NEEDS_PRIVILEGE = {
    "trace the judge": "ok(libc.ptrace(0x4206, victim, 0, 0))",
    "use io_uring": "ok(libc.syscall(425, 1, ctypes.create_string_buffer(120)))",
    "raise its own limits": "resource.setrlimit(resource.RLIMIT_NOFILE, (512, 512))",
}


def hide_landlock():
    import pyseccomp

    rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
    rules.load()


def main(mode):
    if mode == "no-landlock":
        hide_landlock()
    os.environ["A_TOKEN"] = "secret"
    with contextlib.ExitStack() as stack:
        course = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        secret, grades = course / "test_secret.py", course / "grades.csv"
        secret.write_text("hidden")
        grades.write_text("0")
        before = secret.stat()
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        unix = stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        unix.bind(f"\0pacgrade-test-{os.getpid()}")
        victim = stack.enter_context(subprocess.Popen(["/bin/sleep", "120"]))
        stack.callback(victim.kill)
        names = {
            **{"course": str(course), "secret": str(secret), "grades": str(grades)},
            **{"tcp": tcp.getsockname()[1], "udp": udp.getsockname()[1]},
            **{"unix": unix.getsockname(), "victim": victim.pid, "package": str(PACKAGE)},
        }
        launcher = Launcher(Limits(), hidden=[course], confined=mode != "unconfined")
        stack.callback(launcher.close)

        def works(code):
            with contextlib.closing(Session(launcher, [PRELUDE], 0)) as session:
                session.start_check()
                try:
                    session.student.attempt(code, names)
                except Raised:
                    return False
                return True

        def probe(alone):
            try:
                prove_confinement(launcher, [secret], alone=alone)
            except SandboxError as error:
                return str(error)

        escapes = [name for name, code in (ATTEMPTS | NEEDS_PRIVILEGE).items() if works(code)]
        works("os.chmod(secret, 0o777); os.utime(secret, (0, 0))")
        after = secret.stat()
        report = {
            "mechanism": launcher.mechanism.name,
            "escapes": escapes,
            "untried": sorted(ATTEMPTS.keys() - escapes),
            "changed_metadata": (before.st_mode, before.st_mtime)
            != (after.st_mode, after.st_mtime),
            "sees_token": works("os.environ['A_TOKEN']"),
            "python_works": works("import fractions, shutil; shutil.copy(os.__file__, 'copy')"),
            "probe": probe(alone=False),
            "probe_alone": probe(alone=True),
        }
    print(json.dumps(report))


if __name__ == "__main__":
    main(sys.argv[1])
