from contextlib import closing

import pytest
from desks import Desk
from server.fake_lms import LEARNER, FakeLms
from server.tool import Tool
from typer.testing import CliRunner

from pacgrade.cli.app import app


class Campus:
    """A server for the tiny course, and the LMSs that are registered with it."""

    def __init__(self, root):
        self.desk, self.out = Desk(root), root / "results"
        self.tool = Tool(*self.desk.places, "--jobs", 1)

    def close(self):
        self.tool.stop()

    def lti(self, *arguments):
        words = ["lti", *arguments, "--out", str(self.out)]
        return CliRunner().invoke(app, words, catch_exceptions=False).output

    def open(self, lms, subject, roles=(LEARNER,), **where):
        return self.tool.launch(lms, lms.claims(subject, list(roles), "tiny", **where))

    def command(self, lms, *arguments):
        """On the gradebook of that LMS's first course."""
        [line] = [line for line in self.lti("status").splitlines() if f"{lms.client_id} c1" in line]
        self.desk.places[-1] = line.partition("--out ")[2]
        return self.desk(*arguments)


@pytest.fixture(scope="module")
def campus(tmp_path_factory):
    with closing(Campus(tmp_path_factory.mktemp("campus"))) as campus:
        yield campus


@pytest.fixture
def new_lms(campus):
    made = []

    def make(rules="canvas", *options, register=True):
        made.append(FakeLms(campus.tool.url, rules))
        if register:
            campus.lti("register", *made[-1].registration(), *options)
        return made[-1]

    yield make
    for each in made:
        each.close()
    assert [fault for each in made for fault in each.violations] == []


@pytest.fixture
def lms(new_lms):
    return new_lms()
