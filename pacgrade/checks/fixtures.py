"""The marks and fixtures of hidden checks, as pytest sees them.

pytest only finds the checks. The engine calls them, once a case and a submission, and passes
these arguments itself.
"""

from typing import NoReturn

import pytest

ENGINE_ARGUMENTS = ("student", "own", "stats", "rng")


class _Placeholder:
    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):
            raise AttributeError(name)
        raise TypeError("fixtures are made once for the whole class, so only a check can use this")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "points(n): what a hidden check is worth")
    config.addinivalue_line("markers", "builds_on(name): an earlier answer that this one may call")


@pytest.fixture(scope="session")
def student() -> object:
    """The names that the submitted notebook defines."""
    return _Placeholder()


@pytest.fixture(scope="session")
def own() -> object:
    """None; or, when a check marked `builds_on` is judged again, the student's own names."""
    return _Placeholder()


@pytest.fixture(scope="session")
def stats() -> object:
    """Assertions about random answers, which share the assignment's false-alarm budget."""
    return _Placeholder()


@pytest.fixture(scope="session")
def rng() -> object:
    """A NumPy generator seeded from the course's seed, the check and the case."""
    return _Placeholder()
