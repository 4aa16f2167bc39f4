"""results.json. Only `tests` obey the visibility, so no score or hint stands anywhere else."""

from collections.abc import Iterator
from typing import Any

from pacgrade.gradebook.policy import Standing
from pacgrade.gradebook.rules import Rules
from pacgrade.reports.statement import Statement
from pacgrade.reports.text import describe_check, describe_hint, describe_note
from pacgrade.results import Result, Status
from pacgrade.settings import Visibility

Json = dict[str, Any]

_FORMATS = dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text")


def bare_results(message: str) -> Json:
    return {"score": 0, "output": message, "stdout_visibility": "hidden", **_FORMATS}


def results(
    result: Result | None, standing: Standing, rules: Rules, visibility: Visibility
) -> Json:
    """`result` is None for an attempt over the limit, which was not run."""
    statement = Statement.of(standing, rules)
    lines = [_outcome(result, standing)]
    if limit := rules.policy.max_attempts:
        lines.append(f"You have used {min(standing.attempts_used, limit)} of {limit} attempts.")
    tests = []
    # Always one, or Gradescope would find no hidden test and show the total.
    if statement.total is not None:
        remarks = statement.remarks or ["It is the sum of the checks."]
        tests.append({"name": "About your score", "output": "\n".join(remarks)})
    # Feedback on an attempt that costs nothing would be a way round the limit.
    if result and standing.attempts[-1].points is not None:
        tests += _tests(statement.reweighted(result))
    return bare_results("\n".join(lines)) | {
        "score": statement.total or 0,
        "visibility": visibility,
        "tests": tests,
    }


def _outcome(result: Result | None, standing: Standing) -> str:
    if result is None:
        return "You have no attempts left, so this one was not graded."
    if standing.attempts[-1].points is not None:
        is_plain = result.status in (Status.GRADED, Status.GRADER_ERROR, Status.SEVERAL_NOTEBOOKS)
        return f"{result.file} was graded." if is_plain else f"{result.status_text.capitalize()}."
    advice = "Hand in your .ipynb file."
    if result.status is Status.GRADER_ERROR:
        advice = "Tell your instructor."
    return f"This was not scored, and uses no attempt ({result.status_text}). {advice}"


def _tests(result: Result) -> Iterator[Json]:
    for number, question in enumerate(result.questions, 1):
        hints = [describe_hint(hint) for hint in result.hints if hint.question == question.name]
        checks = [check for check in result.checks if check.question == question.name]
        for position, check in enumerate(checks, 1):
            lines = [describe_check(check)]
            if not check.verdict.earns_points:
                lines, hints = [*hints, *lines], []
            yield {
                "number": f"{number}.{position}",
                "name": check.title,
                "score": check.points or 0,
                "max_score": check.max_points,
                "status": "passed" if check.verdict.earns_points else "failed",
                "output": "\n".join(lines),
            }
    if result.notes:
        notes = "\n".join(map(describe_note, result.notes))
        yield {"name": "Notes on running your notebook, which cost nothing", "output": notes}
