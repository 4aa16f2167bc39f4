"""Has pytest find an assignment's checks, once a worker."""

import inspect
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from unittest import mock

import pytest

from pacgrade.checks import fixtures
from pacgrade.checks.rewriting import rewriting_asserts
from pacgrade.course import Assignment
from pacgrade.errors import CourseError

Case = dict[str, Any]
"""The arguments of one run of a check, but for those that the engine passes."""

_UNUSED_PLUGINS = """
    cacheprovider terminal capture faulthandler logging junitxml doctest pastebin stepwise
    unraisableexception threadexception
"""


@dataclass(eq=False)
class Check:
    id: str
    question: str
    title: str
    points: float
    builds_on: str
    test: Any
    """The function as written, with any `@given` around it."""
    body: Callable[..., None]
    engine_arguments: tuple[str, ...]
    variants: list[Case] = field(default_factory=list)
    """The values of its fixtures, once for each `parametrize` row."""

    @property
    def is_property(self) -> bool:
        return self.body is not self.test

    @property
    def is_statistical(self) -> bool:
        return "stats" in self.engine_arguments


def check_id(item: pytest.Function) -> str:
    owner = f"{item.cls.__name__}." if item.cls else ""
    return f"{item.path.stem.removeprefix('test_')}/{owner}{item.originalname}"


def collect_checks(assignment: Assignment) -> list[Check]:
    folder = assignment.checks_folder
    files = [folder / f"test_{question}.py" for question in assignment.settings.questions]
    for path in sorted(set(files) ^ set(folder.glob("test_*.py"))):
        problem = "is of no question" if path.exists() else "is missing, though its question is"
        raise CourseError(f"{path} {problem} in assignment.toml.")

    collector = _Collector()
    options = ["-c", os.devnull, f"--rootdir={folder}", f"--confcutdir={folder}", "--assert=plain"]
    for plugin in _UNUSED_PLUGINS.split():
        options += ("-p", f"no:{plugin}")
    # Nothing on this machine may change which checks there are.
    isolated = {"PYTEST_ADDOPTS": "", "PYTEST_PLUGINS": "", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    with rewriting_asserts(folder), mock.patch.dict(os.environ, isolated):
        exit_code = pytest.main([*options, *map(str, files)], plugins=[fixtures, collector])
    if collector.problems:
        raise CourseError("\n".join(dict.fromkeys(collector.problems)))
    checks = list(collector.checks.values())
    for question, path in zip(assignment.settings.questions, files, strict=True):
        if not any(check.question == question for check in checks):
            raise CourseError(f"No check could be loaded from {path} (pytest: {exit_code!r}).")
    return checks


class _Collector:
    def __init__(self) -> None:
        self.checks: dict[str, Check] = {}
        self.problems: list[str] = []

    def pytest_exception_interact(self, node: pytest.Item | pytest.Collector, call: Any) -> None:
        error = call.excinfo.value
        if isinstance(error, pytest.Collector.CollectError) and error.__cause__:
            error = error.__cause__
        self.problems.append(f"{_place(node, error)}: {_describe(error)}")

    @pytest.hookimpl(tryfirst=True)
    def pytest_pyfunc_call(self, pyfuncitem: pytest.Function) -> bool:
        item = pyfuncitem
        if (name := check_id(item)) not in self.checks:
            self.checks[name] = _make_check(item)
        wanted = inspect.signature(item.function).parameters
        values = {**item.funcargs, "self": item.instance}
        unmanaged = wanted.keys() & values.keys() - set(fixtures.ENGINE_ARGUMENTS)
        self.checks[name].variants.append({key: values[key] for key in sorted(unmanaged)})
        return True


def _make_check(item: pytest.Function) -> Check:
    test = item.function
    body = test.hypothesis.inner_test if hasattr(test, "hypothesis") else test
    wanted = inspect.signature(test).parameters
    points, builds_on = _mark(item, "points"), _mark(item, "builds_on")
    title = " ".join((inspect.getdoc(body) or "").partition("\n\n")[0].split())
    if type(points) not in (int, float) or not 0 <= points < 1e6:
        raise CourseError("it needs @pytest.mark.points(N), with N at least 0")
    if not title:
        raise CourseError("it needs a docstring, which is the line that students see")
    if "student" not in wanted:
        raise CourseError("it needs the argument `student`")
    if ("own" in wanted) != isinstance(builds_on, str):
        raise CourseError('the argument `own` and @pytest.mark.builds_on("NAME") go together')
    if inspect.iscoroutinefunction(body) or inspect.isgeneratorfunction(body):
        raise CourseError("it must be a plain function, or its assertions would never run")
    arguments = tuple(name for name in fixtures.ENGINE_ARGUMENTS if name in wanted)
    name = check_id(item)
    return Check(
        name, name.partition("/")[0], title, points, builds_on or "", test, body, arguments
    )


def _mark(item: pytest.Function, name: str) -> Any:
    mark = item.get_closest_marker(name)
    return mark.args[0] if mark and len(mark.args) == 1 else None


def _place(node: pytest.Item | pytest.Collector, error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        return f"{error.filename}, line {error.lineno}"
    place, trace = f"{node.path}", error.__traceback__
    if isinstance(node, pytest.Function):
        place += f", {node.originalname}"
    while trace:
        if (file := trace.tb_frame.f_code.co_filename).startswith(str(node.path.parent)):
            place = f"{file}, line {trace.tb_lineno}"
        trace = trace.tb_next
    return place


def _describe(error: BaseException) -> str:
    if isinstance(error, pytest.FixtureLookupError):
        return f"there is no fixture or strategy for its argument `{error.argname}`"
    return str(error) if isinstance(error, CourseError) else f"{type(error).__name__}: {error}"
