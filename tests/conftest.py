import os

import pytest
from hypothesis import settings

from pacgrade.course import Course
from pacgrade.grading.pool import Pool

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """One cache for the whole run, and never the developer's."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(shared / "cache"))
        yield


@pytest.fixture(scope="session")
def hw1():
    return Course.shipped().assignment("hw1")


@pytest.fixture(scope="session")
def hw1_pool(hw1, own_cache):
    with Pool(hw1, jobs=1) as pool:
        yield pool
