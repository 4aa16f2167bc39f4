import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import psutil
from clusters import dask_cluster, kill
from desks import Desk, work
from support import notebook

SLOW = "import time; time.sleep(0.2)\ndef f(x): return min(x, {})"
PRYING = """
    import pathlib, socket

    def f(x):
        try:
            socket.create_connection(("127.0.0.1", {port}))
        except OSError:
            [*pathlib.Path({folder!r}).iterdir()]
        return x
"""


def graded_so_far(desk):
    with closing(sqlite3.connect(desk.root / "results/gradebook.sqlite3")) as book:
        return book.execute("SELECT count(*) FROM results").fetchone()[0]


def test_a_cluster_gives_the_local_grades_though_a_worker_is_killed(tmp_path):
    local, remote, folder = Desk(tmp_path / "local"), Desk(tmp_path / "remote"), tmp_path / "dask"
    folder.mkdir()
    with dask_cluster(folder) as (address, _, workers):
        works = {f"s{cap}": notebook(SLOW.format(cap)) for cap in range(0, 100, 4)}
        prying = PRYING.format(port=address.rpartition(":")[2], folder=str(folder))
        works |= {"prying": notebook(prying), "pdf": b"%PDF"}
        remote("grade", remote.hand_in(first=work()))
        command = [sys.executable, "-m", "pacgrade", "grade", "tiny", remote.hand_in(**works)]
        with subprocess.Popen([*command, *remote.places, "--scheduler", address]) as run:
            while graded_so_far(remote) < 8 and run.poll() is None:
                time.sleep(0.05)
            family = psutil.Process(workers[0].pid).children(recursive=True)
            kill(workers[0])
            assert graded_so_far(remote) < len(works)
        assert run.returncode == 0
    local("grade", local.hand_in(first=work(), **works))
    assert remote.grades() == local.grades() and remote.grades()["prying"] == "0"
    assert "PermissionError" in remote.feedback("prying")
    assert not [each for each in family if each.is_running() and each.status() != "zombie"]
