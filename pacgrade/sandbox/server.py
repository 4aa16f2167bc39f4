"""The fork server: a fresh interpreter with libraries loaded, and no check, seed or answer."""

import contextlib
import faulthandler
import gc
import importlib
import os
import signal
import socket
import sys
from typing import NoReturn

import msgspec

from pacgrade.sandbox.child import Child
from pacgrade.sandbox.confinement import Confinement
from pacgrade.sandbox.control import MESSAGE_BYTES, Reply, Request, Setup
from pacgrade.sandbox.magics import Shell
from pacgrade.sandbox.statements import Compiler
from pacgrade.sandbox.surroundings import furnish


def main(setup_file: str, control_fd: int) -> None:
    with open(setup_file, "rb") as file:  # noqa: PTH123
        setup = msgspec.msgpack.decode(file.read(), type=Setup)
    control = socket.socket(fileno=control_fd)
    gc.disable()
    for module in setup.preload:
        importlib.import_module(module)
    compiler = Compiler(setup.handout, setup.idle_cells)
    os.environ.pop("MPLCONFIGDIR")
    confinement = Confinement(setup.mechanism, setup.readable, setup.scratch, setup.limits)
    shell = furnish()
    # Kept alive here, but no longer importable.
    own_modules = [sys.modules.pop(name) for name in [*sys.modules] if name.startswith("pacgrade")]
    sys.path[:] = setup.module_path
    os.dup2(1, 2)

    child = 0
    try:
        while own_modules:
            # Or each child's collector would touch, and so copy, every page of the libraries.
            gc.freeze()
            message, pipes, _, _ = socket.recv_fds(control, MESSAGE_BYTES, 3)
            if not message:
                break
            request = msgspec.msgpack.decode(message, type=Request)
            if not pipes:
                reply, child = _end(child), 0
            else:
                for module in request.imports:
                    with contextlib.suppress(ImportError):
                        importlib.import_module(module)
                limits = confinement.resource_limits()
                if (child := os.fork()) == 0:
                    control.detach()
                    _become_child(pipes, setup.scratch, confinement, limits, compiler, shell)
                for pipe in pipes:
                    os.close(pipe)
                reply = Reply(pid=child)
            control.sendall(msgspec.msgpack.encode(reply))
    finally:
        if child:
            _end(child)
    os._exit(0)


def _end(child: int) -> Reply:
    os.kill(child, signal.SIGKILL)
    # Only an unconfined child can have started others.
    with contextlib.suppress(OSError):
        os.killpg(child, signal.SIGKILL)
    _, status, usage = os.wait4(child, 0)
    seconds = usage.ru_utime + usage.ru_stime
    return Reply(exit_code=os.waitstatus_to_exitcode(status), cpu_seconds=seconds)


def _become_child(
    pipes: list[int],
    scratch: str,
    confinement: Confinement,
    limits: dict[int, int],
    compiler: Compiler,
    shell: Shell,
) -> NoReturn:
    try:
        incoming, outgoing, stacks = pipes
        start = 3
        for end in [*sorted(pipes), 256]:
            os.closerange(start, end)
            start = end + 1
        os.chdir(scratch)
        sys.path.insert(0, scratch)
        child = Child(incoming, outgoing, compiler, shell)
        signal.signal(signal.SIGINT, child.interrupt)
        faulthandler.enable(stacks)
        faulthandler.register(signal.SIGUSR1, stacks)
        confinement.enter(limits)
        gc.enable()
        child.serve()
    finally:
        os._exit(1)
