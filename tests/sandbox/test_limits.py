"""Every runaway here is bounded by itself, so that a failed guard harms nothing."""

import subprocess
import sys
import time

import psutil
import pytest

from pacgrade.sandbox.faults import Cause, Raised, Stopped
from pacgrade.sandbox.loading import Mishap

SPIN = "end = time.time() + 60\n    while time.time() < end: pass"
PRELUDE = "import ctypes, itertools, os, signal, sys, threading, time\ndef fine(): return 1"
RUNAWAYS = {
    "spins": (SPIN, Cause.TIME),
    "spins in C": ("sum(itertools.repeat(1, 10**10))", Cause.TIME),
    "sleeps": ("time.sleep(60)", Cause.TIME),
    "ignores signals": (f"signal.signal(signal.SIGUSR1, signal.SIG_IGN)\n    {SPIN}", Cause.TIME),
    "fills a list": ("keep = [bytearray(b'x' * 2**20) for _ in range(1000)]", Cause.MEMORY),
    "asks for one huge block": ("bytearray(2**30)", Cause.MEMORY),
    "exits": ("os._exit(0)", Cause.CRASH),
    "segfaults": ("ctypes.string_at(0)", Cause.CRASH),
    "closes its files": ("os.closerange(0, 64)", Cause.CRASH),
    "starts threads": (
        "for _ in range(15): threading.Thread(target=time.sleep, args=[60]).start()\n"
        "    time.sleep(60)",
        Cause.RESOURCES,
    ),
    "writes many files": (
        "for i in range(10): open(str(i), 'wb').write(bytes(2**20))\n    time.sleep(60)",
        Cause.RESOURCES,
    ),
}
# Writes raw bytes to every descriptor that takes them, the reply pipe among them.
FORGER = """
def forge(message):
    for descriptor in range(3, 64):
        try: os.write(descriptor, message)
        except OSError: pass
    time.sleep(60)
"""


def stop_of(function, *arguments):
    with pytest.raises(Stopped) as caught:
        function(*arguments)
    return caught.value


@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_runaway_fails_one_check_and_the_next_gets_a_new_child(load, name):
    body, cause = RUNAWAYS[name]
    session = load(PRELUDE, f"def f():\n    {body}")
    assert stop_of(session.student.f).cause is cause
    session.start_check()
    assert session.student.fine() == 1


@pytest.mark.parametrize("name", ["spins in C", "sleeps", "segfaults", "asks for one huge block"])
def test_the_line_of_a_runaway_is_named(load, name):
    session = load(PRELUDE, f"def f():\n    pass\n    {RUNAWAYS[name][0]}")
    assert stop_of(session.student.f).frames[-1][1:] == (3, "f")


def test_later_calls_of_a_function_that_hung_get_the_short_limit(load):
    slow = (
        "def slow():\n    end = time.process_time() + 0.4\n    while time.process_time() < end: 0"
    )
    session = load(PRELUDE, f"def f():\n    {SPIN}", "def g(): f()", slow)
    assert "after 1 s" in str(stop_of(session.student.f))
    for name in ("f", "g"):
        session.start_check()
        assert "after 0.1 s" in str(stop_of(getattr(session.student, name)))
    session.start_check()
    assert session.student.slow() is None


def test_the_limit_covers_all_the_calls_of_a_check(load):
    nibble = (
        "def f():\n    end = time.process_time() + 0.01\n    while time.process_time() < end: 0"
    )
    function = load(PRELUDE, nibble).student.f
    assert stop_of(lambda: [function() for _ in range(500)]).cause is Cause.TIME


@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_runaway_at_top_level_costs_nothing(load, name):
    session = load(PRELUDE, f"a = 1\nif True:\n    {RUNAWAYS[name][0]}\nb = 2")
    assert (session.student.a, session.student.b) == (1, 2)
    assert [(i.mishap, i.cell, i.line) for i in session.incidents] == [(Mishap.STOPPED, 1, 2)]


def test_a_statement_that_timed_out_is_not_run_in_the_replacement(load):
    session = load(PRELUDE, "ran = False", f"if True:\n    ran = True\n    {SPIN}", "f = os._exit")
    assert session.student.ran
    stop_of(session.student.f, 0)
    session.start_check()
    assert not session.student.ran


def test_memory_held_by_a_stopped_experiment_is_given_back(load):
    hog = f"if True:\n    hog = b'x' * (150 * 2**20)\n    {SPIN}"
    assert (
        load(PRELUDE, hog, "def f(): return len(b'x' * (100 * 2**20))").student.f() == 100 * 2**20
    )


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        (b"\0\0\0\3abc", Cause.CRASH),
        (b"\xff\xff\xff\xff", Cause.CRASH),
        (b"\0\0\0\3\x92\xc0\x00", Cause.CRASH),  # "Done", with no value.
        (b"\0\0\0\3\x92\xc0\x01", Cause.CRASH),  # "Raised", with no details.
        (b"\0\0\1\0half a reply", Cause.TIME),
    ],
)
def test_a_forged_reply_is_never_a_value(load, message, cause):
    assert stop_of(load(PRELUDE, FORGER).student.forge, message).cause is cause


@pytest.mark.parametrize(
    "value",
    ["[[]] * 10**6", "itertools.count()", "'x' * 2**25", "2**2**20", "(a := []).append(a) or a"],
)
def test_an_oversized_value_is_an_error_that_says_so(load, value):
    session = load(PRELUDE, f"def f(): return {value}")
    session._child.process.allow(20)
    with pytest.raises(Raised, match="larger than the grader accepts"):
        session.student.f()
    assert session.student.fine() == 1


def test_a_flood_of_large_replies_is_stopped(load):
    function = load("import numpy as np\nbig = np.zeros(10**6)\ndef f(): return big").student.f
    assert "more data" in str(stop_of(lambda: [function().size for _ in range(30)]))


def test_no_file_passes_from_one_submission_to_the_next(load):
    deep = "import os\nos.mkdir('locked', 0)\nfor _ in range(1500): os.mkdir('d'); os.chdir('d')"
    load("open('note', 'w').write('42')", deep)
    assert load("import os\nfound = os.listdir()").student.found == []


def test_nothing_outlives_a_judge_that_is_killed(tmp_path):
    cells = [PRELUDE, f"def f():\n    {SPIN}"]
    judge = f"""
from pacgrade.sandbox.launcher import Launcher
from pacgrade.sandbox.limits import Limits
from pacgrade.sandbox.session import Session
import tempfile; tempfile.tempdir = {str(tmp_path)!r}
session = Session(Launcher(Limits(check_seconds=60)), {cells!r}, 0)
session.start_check()
print(flush=True)
session.student.f()
"""
    with subprocess.Popen([sys.executable, "-c", judge], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        family = psutil.Process(process.pid).children(recursive=True)
        process.kill()
    assert len(family) == 2

    def is_running(member):
        try:
            return member.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 20
    while any(map(is_running, family)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not any(map(is_running, family))
