import contextlib
from textwrap import dedent

import pytest

from pacgrade.sandbox.launcher import Launcher
from pacgrade.sandbox.limits import Limits
from pacgrade.sandbox.session import Session

TIGHT = Limits(
    check_seconds=1, statement_seconds=0.5, retry_seconds=0.1, memory_mb=200, disk_mb=4, threads=8
)


@pytest.fixture(scope="session")
def launcher(own_cache):
    with contextlib.closing(Launcher(TIGHT)) as started:
        yield started


@pytest.fixture
def load(launcher):
    """Load cells into a new session, ready for a check. The one before it is closed."""
    with contextlib.ExitStack() as stack:

        def load(*sources, seed=0):
            stack.close()
            session = Session(launcher, [dedent(source) for source in sources], seed)
            stack.callback(session.close)
            session.start_check()
            return session

        yield load
