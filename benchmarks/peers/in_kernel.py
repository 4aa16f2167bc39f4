"""Runs the hidden checks inside a notebook's kernel, with `student` standing for its own names."""

import os
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, settings

from pacgrade.checks.statistics import FALSE_ALARM_BUDGET, Statistics

_passed: dict[str, bool] = defaultdict(lambda: True)


class Student:
    def __init__(self, names: dict[str, Any]) -> None:
        vars(self).update(names)

    def each(self, function: Any, inputs: Any) -> Any:
        return iter([function(*arguments) for arguments in inputs])


class _Plugin:
    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names

    @pytest.fixture
    def student(self) -> Student:
        return Student(self._names)

    @pytest.fixture
    def own(self) -> None:
        return None

    @pytest.fixture
    def stats(self) -> Statistics:
        return Statistics(FALSE_ALARM_BUDGET / 100)

    @pytest.fixture
    def rng(self) -> np.random.Generator:
        return np.random.default_rng(0)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        _passed[Path(report.fspath).stem.removeprefix("test_")] &= not report.failed


def passes(question: str, folder: str, names: dict[str, Any]) -> bool:
    """pytest starts once a notebook, without the plugins and phases that a grade does not need."""
    if not _passed:
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        settings.register_profile(
            "peer",
            database=None,
            deadline=None,
            derandomize=True,
            phases=[Phase.explicit, Phase.generate, Phase.shrink],
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
        )
        settings.load_profile("peer")
        options = ["-q", "--tb=line", "-c", os.devnull, f"--rootdir={folder}", "-W", "ignore"]
        pytest.main([*options, "-p", "no:cacheprovider", folder], plugins=[_Plugin(names)])
    return question in _passed and _passed[question]
