"""Starts a fork server, and has it start and end one child at a time. Judge side."""

import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import msgspec

from pacgrade.errors import SandboxError
from pacgrade.files import cache_folder
from pacgrade.sandbox.confinement import Mechanism, best_mechanism
from pacgrade.sandbox.control import MESSAGE_BYTES, Reply, Request, Setup
from pacgrade.sandbox.limits import Limits
from pacgrade.sandbox.readable import lay_out_libraries
from pacgrade.sandbox.scratch import empty_folder

PACKAGE = Path(__file__).resolve().parents[1]

_BOOTSTRAP = (
    "import sys; setup, control, *sys.path[:] = sys.argv[1:];"
    "from pacgrade.sandbox.server import main; main(setup, int(control))"
)
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "MPLBACKEND": "agg",
    "MALLOC_ARENA_MAX": "1",
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
}


class Launcher:
    """Returns at once, so that the server loads its libraries while the judge loads its own."""

    def __init__(
        self,
        limits: Limits,
        *,
        hidden: Iterable[Path] = (),
        preload: Iterable[str] = (),
        handout: Iterable[str] = (),
        idle_cells: Iterable[str] = (),
        data: Mapping[str, Path] | None = None,
        confined: bool = True,
    ) -> None:
        self.limits = limits
        self.hidden = [PACKAGE, Path.home(), cache_folder(), *hidden]
        self.mechanism = best_mechanism() if confined else Mechanism.NONE
        self.student_cpu_seconds = 0.0
        self._folder = Path(tempfile.mkdtemp(prefix="pacgrade-")).resolve()
        self.scratch = self._folder / "scratch"
        self.scratch.mkdir(mode=0o700)
        self._folder.chmod(0o711)
        module_path, readable = lay_out_libraries(self._folder / "lib", self.hidden)
        self._data = {name: self._folder / "lib" / "data" / name for name in data or ()}
        for name, path in (data or {}).items():
            self._data[name].parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, self._data[name])
        setup = Setup(
            self.mechanism,
            limits,
            str(self.scratch),
            module_path,
            readable,
            list(preload),
            list(handout),
            list(idle_cells),
        )
        (self._folder / "setup").write_bytes(msgspec.msgpack.encode(setup))
        self._control, theirs = socket.socketpair()
        arguments = [self._folder / "setup", theirs.fileno(), *module_path, PACKAGE.parent]
        with theirs, (self._folder / "log").open("wb") as log:
            self._server = subprocess.Popen(
                [sys.executable, "-SPX", "utf8", "-c", _BOOTSTRAP, *map(str, arguments)],
                env=self._environment(),
                cwd=self.scratch,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=log,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )

    @property
    def server_pid(self) -> int:
        return self._server.pid

    def start_child(self, pipes: Sequence[int], imports: Iterable[str]) -> int:
        """`imports` are loaded in the server first, where later children find them too."""
        empty_folder(self.scratch)
        for name, path in self._data.items():
            # Linked, so that their size costs nothing and no submission can change them.
            for folder in reversed(Path(name).parents[:-1]):
                (self.scratch / folder).mkdir(exist_ok=True)
                (self.scratch / folder).chmod(0o777)  # The child may be another user.
            (self.scratch / name).symlink_to(path)
        return self._ask(Request(list(imports)), pipes).pid

    def end_child(self) -> int:
        """Kill the child, wait until it is gone, and return its exit code."""
        reply = self._ask(Request(), [])
        self.student_cpu_seconds += reply.cpu_seconds
        return reply.exit_code

    def close(self) -> None:
        self._control.close()
        try:
            self._server.wait(timeout=5)
        except subprocess.TimeoutExpired:
            self._server.kill()
            self._server.wait()
        empty_folder(self._folder)
        self._folder.rmdir()

    def _environment(self) -> dict[str, str]:
        return {
            **_ENVIRONMENT,
            "HOME": str(self.scratch),
            "TMPDIR": str(self.scratch),
            # Matplotlib is slow to list the fonts, so the server may keep the list.
            "MPLCONFIGDIR": str(cache_folder() / "matplotlib"),
        }

    def _ask(self, request: Request, pipes: Sequence[int]) -> Reply:
        try:
            socket.send_fds(self._control, [msgspec.msgpack.encode(request)], pipes)
            return msgspec.msgpack.decode(self._control.recv(MESSAGE_BYTES), type=Reply)
        except (OSError, msgspec.DecodeError):
            log = (self._folder / "log").read_text(errors="replace").strip()
            cause = log.rpartition("\n")[2] or "it was killed"
            raise SandboxError(f"The process that runs student code stopped: {cause}") from None
