"""Reports each hidden check, as a pytest test, with the verdict that grading gives it."""

from pathlib import Path

import pytest

from pacgrade.checks.collection import check_id
from pacgrade.course import Course
from pacgrade.errors import PacgradeError
from pacgrade.grading.pool import Pool
from pacgrade.grading.worker import Options
from pacgrade.reports.text import describe_check, describe_hint, format_points
from pacgrade.results import Result
from pacgrade.submissions.discovery import Submission


class Reporter:
    def __init__(self) -> None:
        self._results: dict[Path, Result] = {}

    @pytest.hookimpl(tryfirst=True)
    def pytest_pyfunc_call(self, pyfuncitem: pytest.Function) -> bool | None:
        folder = pyfuncitem.path.parent
        if not (folder / "assignment.toml").is_file():
            return None
        if folder not in self._results:
            try:
                self._results[folder] = _grade(folder, pyfuncitem.config)
            except PacgradeError as error:
                pytest.exit(str(error), pytest.ExitCode.USAGE_ERROR)
        result = self._results[folder]
        checks = {check.id: check for check in result.checks}
        if (check := checks.get(check_id(pyfuncitem))) is None:
            pytest.fail(result.status_text, pytrace=False)
        if not check.verdict.earns_points:
            pytest.fail(check.staff_note or describe_check(check), pytrace=False)
        return True

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        for result in self._results.values():
            score = f"{format_points(result.total) or '?'} of {format_points(result.max_points)}"
            terminalreporter.write_sep("-", f"{result.assignment}: {score} ({result.status_text})")
            for hint in result.hints:
                terminalreporter.write_line(describe_hint(hint))


def _grade(folder: Path, config: pytest.Config) -> Result:
    assignment = Course.load(folder.parents[1]).assignment(folder.name)
    path = config.invocation_params.dir / (config.getoption("submission") or assignment.master)
    if not path.exists():
        raise PacgradeError(f"There is no file {path}.")
    options = Options(confined=not config.getoption("no_sandbox"))
    with Pool(assignment, jobs=1, options=options) as pool:
        [(_, result)] = pool.grade([Submission(path.stem, (path.resolve(),))])
    return result
