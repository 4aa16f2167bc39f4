"""A real Dask scheduler and its workers, as processes on loopback."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress


@contextmanager
def dask_cluster(folder, workers=2):
    """Yields the scheduler's address, its process, and the workers' processes."""
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, "--no-dashboard"]
            local = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0"]
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            process = subprocess.Popen(command + local, cwd=folder, start_new_session=True, **quiet)
            stack.enter_context(process)
            stack.callback(kill, process)
            return process

        described = folder / "scheduler.json"
        scheduler = start("scheduler", "--port", "0", "--scheduler-file", described)
        while not described.exists() or not described.read_text().rstrip().endswith("}"):
            assert scheduler.poll() is None
            time.sleep(0.05)
        address = json.loads(described.read_text())["address"]
        options = ["--nthreads", "1", "--local-directory", folder]
        yield address, scheduler, [start("worker", address, *options) for _ in range(workers)]


def kill(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
