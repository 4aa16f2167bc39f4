"""One student's whole record in plain text, for staff."""

from collections.abc import Iterator
from textwrap import indent

from pacgrade.gradebook.policy import Assessed, Standing, describe_outcome
from pacgrade.gradebook.records import Entry
from pacgrade.gradebook.rules import Rules
from pacgrade.gradebook.standings import Standings
from pacgrade.gradebook.students import Student
from pacgrade.gradebook.times import format_duration, format_time
from pacgrade.reports.statement import Statement
from pacgrade.reports.text import describe_check, describe_hint, format_points


def describe_record(standings: Standings, student: Student) -> Iterator[str]:
    standing, rules = standings.of(student.key), standings.rules
    yield ", ".join(filter(None, (student.key, student.name, student.email, student.section)))
    total = format_points(standing.so_far) or "no score"
    yield f"Total: {total} of {format_points(standing.max_points)} ({standing.status})"
    for name, most in rules.maxima.items():
        yield f"  {name}: {format_points(standing.questions[name]) or '?'} of {format_points(most)}"
    if standing.penalty:
        yield f"  late penalty: -{format_points(standing.penalty)}"
    for attempt in standing.attempts:
        yield ""
        yield from _attempt(standings, standing, attempt)
    if entries := standings.book.entries(standings.assignment.name, student.key):
        yield "\nChanges:"
        numbers = {attempt.attempt.id: attempt.number for attempt in standing.attempts}
        yield from (f"  {describe_entry(e, rules, numbers.get(e.attempt or 0))}" for e in entries)


def describe_entry(entry: Entry, rules: Rules, attempt: int | None = None) -> str:
    details = [
        entry.question,
        format_points(entry.points),
        entry.time and format_time(entry.time, rules.zone),
        entry.days and f"{entry.days:g} days",
        attempt and f"on attempt {attempt}",
        entry.comment and f"({entry.comment})",
    ]
    what = " ".join([entry.kind, *(str(detail) for detail in details if detail)])
    when = format_time(entry.at, rules.zone)
    return f"{when}  {entry.author}: {'undid ' * entry.undoes}{what}. Reason: {entry.reason}"


def _attempt(standings: Standings, standing: Standing, attempt: Assessed) -> Iterator[str]:
    zone, counts = standings.rules.zone, attempt is standing.counted
    score = "" if attempt.points is None else f", {format_points(attempt.points)} from the checks"
    why = f". It counts: {standing.why}" * counts
    yield f"Attempt {attempt.number}: {describe_outcome(attempt)}{score}{why}."
    at = format_time(attempt.submitted_at, zone) if attempt.submitted_at else "at an unknown time"
    due = f", due {format_time(attempt.due, zone)}" if attempt.due else ""
    late = f", late by {format_duration(attempt.late_by)}" if attempt.late_by else ""
    yield f"  Handed in {at}{due}{late}."
    if not (result := standings.book.result(attempt.attempt.id, standings.version)):
        return
    yield f"  {result.file or 'No file'}, by version {result.checks_version} of the checks."
    for check in Statement.of(standing, standings.rules).reweighted(result).checks:
        is_lost = not check.verdict.earns_points
        if counts or is_lost:
            points = f"{format_points(check.points) or '?'}/{format_points(check.max_points)}"
            yield f"  {points:>7}  {check.verdict:<9} {check.id}"
        if counts and is_lost:
            yield indent(check.staff_note or describe_check(check), " " * 11)
    yield from (f"  {describe_hint(hint)}" for hint in result.hints)
