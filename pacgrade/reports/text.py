"""Results in plain words, for terminals and for platforms that take no HTML."""

from textwrap import indent

from pacgrade.results import CheckResult, Hint, Note, Place, Verdict
from pacgrade.submissions.files import printable
from pacgrade.tables.cells import format_number


def format_points(points: float | None) -> str:
    """Empty where the score is not known."""
    return "" if points is None else format_number(points)


def describe_place(place: Place) -> str:
    inside = f", in {place.function}" if place.function else ""
    return f"Cell {place.cell}, line {place.line}{inside}"


def describe_verdict(check: CheckResult) -> str:
    """What a verdict needs said besides its failure, if anything."""
    if check.verdict is Verdict.EXCUSED:
        return (
            f"This is right given your own {check.excused_by}. "
            "The mistake there has cost points already, so it costs nothing here."
        )
    if check.verdict is Verdict.GRADER_ERROR:
        return "This check is broken, through no fault of yours. Your instructor must mend it."
    return ""


def describe_check(check: CheckResult) -> str:
    lines = [describe_verdict(check)]
    if failure := check.failure:
        lines += [failure.message, failure.script and "Call:\n" + indent(failure.script, "    ")]
        values = {
            "Returned": failure.returned,
            "Read as": failure.read_as,
            "Expected": failure.expected,
        }
        lines += (f"{name}: {value}" for name, value in values.items() if value)
        lines += _trace(failure.trace)
        if plot := failure.plot:
            lines.append(f"{'value':>10} {'yours':>8} {'expected':>8}")
            shares = zip(plot.labels, plot.observed, plot.expected, strict=True)
            lines += (f"{value:>10} {yours:8.1%} {right:8.1%}" for value, yours, right in shares)
    return _join(lines)


def describe_hint(hint: Hint) -> str:
    return f"Hint: {hint.text}"


def describe_note(note: Note) -> str:
    return _join([note.message, *_trace(note.trace)])


def _trace(places: list[Place]) -> list[str]:
    return [f"{describe_place(place)}: {place.text}" for place in places]


def _join(parts: list[str]) -> str:
    """A student's error message must not steer the terminal."""
    return "\n".join(printable(line) for part in parts if part for line in part.split("\n"))
