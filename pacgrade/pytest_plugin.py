"""`pytest autograder/hw1 --submission FILE`: the grading engine behind pytest's own report.

pytest loads this in every project, so it imports nothing more until it meets an assignment.
"""

from pathlib import Path

import pytest

_NAME = "pacgrade-assignments"


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("pacgrade")
    group.addoption(
        "--submission",
        type=Path,
        help="the notebook that hidden checks grade (default: the master)",
    )
    group.addoption("--no-sandbox", action="store_true", help="run the notebook unconfined")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> None:
    plugins = parent.config.pluginmanager
    if (file_path.parent / "assignment.toml").is_file() and not plugins.has_plugin(_NAME):
        from pacgrade.checks import fixtures
        from pacgrade.reports.pytest_report import Reporter

        plugins.register(fixtures)
        plugins.register(Reporter(), _NAME)
