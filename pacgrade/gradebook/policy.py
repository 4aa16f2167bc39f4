"""The one way from raw scores to a grade. It stores nothing and reads no clock or file."""

import enum
import math
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from msgspec import Struct

from pacgrade.gradebook.records import TOTAL, Attempt, Entry, Kind, Scorecard
from pacgrade.gradebook.rules import Rules
from pacgrade.gradebook.times import format_duration, instant
from pacgrade.results import Status, add_points

_LATE_UNITS = {"day": timedelta(days=1), "hour": timedelta(hours=1)}


class Flag(enum.StrEnum):
    """What the instructor should know about a grade."""

    MISSING = "missing"
    WAITING = "not graded yet"
    PASSED_OVER = "another attempt has no score"
    TIME_UNKNOWN = "submission time unknown"
    LATE_UNTIMED = "late, by an unknown time"
    TOO_LATE = "too late to count"
    OVER_LIMIT = "over the limit on attempts"
    MARKS_OUTSTANDING = "marks outstanding"
    STALE_OVERRIDE = "overridden before this attempt"


class Assessed(Struct, frozen=True):
    """One attempt under the policy."""

    attempt: Attempt
    number: int
    """From 1, in the order of handing in."""
    submitted_at: datetime | None
    due: datetime | None
    late_by: timedelta | None
    """None if on time, within the grace, or not known."""
    late_percent: float
    is_too_late: bool
    questions: dict[str, float | None]
    """From the checks alone."""
    points: float | None


class Standing(Struct, frozen=True):
    """One student's grade for one assignment. None is a score that is not known."""

    attempts: list[Assessed]
    counted: Assessed | None
    why: str
    """Why that attempt counts."""
    status: str
    flags: list[Flag]
    questions: dict[str, float | None]
    """With marks and overrides, before any penalty."""
    penalty: float
    so_far: float | None
    """The total, leaving out any marks that are outstanding."""
    total: float | None
    max_points: float
    outstanding: list[str]
    marks: dict[str, Entry]
    overrides: dict[str, Entry]
    """By question, or under TOTAL."""
    is_withdrawn: bool

    @property
    def attempts_used(self) -> int:
        """An unreadable file or a grader error uses none."""
        return sum(attempt.points is not None for attempt in self.attempts)


def apply_policy(
    rules: Rules, attempts: Sequence[Attempt], entries: Sequence[Entry] = ()
) -> Standing:
    """One student's attempts in the order of arrival, and their part of the audit trail."""
    held = in_force(entries)
    assessed = [
        _assess(rules, attempt, number, held)
        for number, attempt in enumerate(_in_order(rules, attempts, held), 1)
    ]
    counted, why, flags = _choose(rules, assessed, held.get((Kind.CHOICE, "", None)))
    marks = _marks(counted, attempts, held.values())
    overrides = {
        entry.question: entry
        for entry in held.values()
        if entry.kind is Kind.OVERRIDE and entry.question in (TOTAL, *rules.maxima)
    }
    questions = dict.fromkeys(rules.maxima, None) | (counted.questions if counted else {})
    questions |= {name: e.points for name, e in (marks | overrides).items() if name in questions}

    has_run = bool(counted and counted.attempt.scorecard and counted.attempt.scorecard.passed)
    outstanding = [q.name for q in rules.written if has_run and questions[q.name] is None]
    earned = add_points([points for name, points in questions.items() if name not in outstanding])
    penalty = _penalty(rules, counted, earned) if counted and earned is not None else 0
    so_far = None if earned is None else round(earned - penalty, 6)
    if TOTAL in overrides:
        so_far, penalty, outstanding = overrides[TOTAL].points, 0, []

    flags += _time_flags(rules, counted, held) if counted and TOTAL not in overrides else []
    flags += [Flag.MARKS_OUTSTANDING] if outstanding else []
    if counted and any(entry.attempt != counted.attempt.id for entry in overrides.values()):
        flags.append(Flag.STALE_OVERRIDE)
    return Standing(
        assessed,
        counted,
        why,
        _status(counted, flags, outstanding, bool(overrides)),
        flags,
        questions,
        penalty,
        so_far,
        None if outstanding else so_far,
        rules.max_points,
        outstanding,
        marks,
        overrides,
        (Kind.WITHDRAWAL, "", None) in held,
    )


_Held = dict[tuple[Kind, str, int | None], Entry]


def in_force(entries: Iterable[Entry]) -> _Held:
    """The last word on each thing, oldest first, by kind, question and (for some kinds) attempt."""
    held: _Held = {}
    for entry in entries:
        attempt = entry.attempt if entry.kind in (Kind.MARK, Kind.TIME) else None
        held.pop((entry.kind, entry.question, attempt), None)
        if not entry.undoes:
            held[entry.kind, entry.question, attempt] = entry
    return held


def due_date(
    rules: Rules, entries: Iterable[Entry] = (), platform_due: datetime | None = None
) -> datetime | None:
    """One student's own. An extension never brings it forward."""
    due = platform_due or rules.policy.due
    due = due and instant(due, rules.zone)
    extension = in_force(entries).get((Kind.EXTENSION, "", None))
    if extension and extension.time:
        return max(filter(None, (due, instant(extension.time, rules.zone))))
    if extension and extension.days and due:
        # By the clock: 23:59 stays 23:59 when summer time begins.
        return instant(due.astimezone(rules.zone) + timedelta(days=extension.days), rules.zone)
    return due


def _submitted_at(rules: Rules, attempt: Attempt, held: _Held) -> datetime | None:
    stated = held.get((Kind.TIME, "", attempt.id))
    moment = stated.time if stated else attempt.receipt.submitted_at
    return moment and instant(moment, rules.zone)


def _in_order(rules: Rules, attempts: Sequence[Attempt], held: _Held) -> Sequence[Attempt]:
    """By time if all have one, or else by the platform's sequence, or else as they arrived."""
    times = {a.id: t.timestamp() for a in attempts if (t := _submitted_at(rules, a, held))}
    places = {a.id: float(n) for a in attempts if (n := a.receipt.sequence) is not None}
    order = times if len(times) == len(attempts) else places
    return sorted(attempts, key=lambda a: order[a.id]) if len(order) == len(attempts) else attempts


def _assess(rules: Rules, attempt: Attempt, number: int, held: _Held) -> Assessed:
    policy, at = rules.policy, _submitted_at(rules, attempt, held)
    due = due_date(rules, held.values(), attempt.receipt.due_at)
    is_late = at and due and at - due > timedelta(minutes=policy.grace_minutes)
    late_by = at - due if at and due and is_late else None
    percent, is_too_late = 0.0, False
    if late_by and not policy.lms_deducts and (Kind.WAIVER, "", None) not in held:
        units = math.ceil(late_by / _LATE_UNITS[policy.late_unit])
        percent = min(units * policy.late_percent, policy.late_max_percent)
        limit = policy.late_limit_days
        is_too_late = limit is not None and late_by > timedelta(days=limit)
    questions = {name: _earned(worth, attempt.scorecard) for name, worth in rules.worth.items()}
    points = add_points([*questions.values()])
    return Assessed(attempt, number, at, due, late_by, percent, is_too_late, questions, points)


def _earned(worth: dict[str, float], scorecard: Scorecard | None) -> float | None:
    if scorecard is None or not scorecard.passed:
        return None
    # A broken check that is worth nothing hides nothing.
    counted = [(scorecard.passed.get(check), points) for check, points in worth.items() if points]
    return add_points([0, *(None if won is None else won * points for won, points in counted)])


def _penalty(rules: Rules, attempt: Assessed, earned: float) -> float:
    if attempt.is_too_late:
        return earned
    base = rules.max_points if rules.policy.late_percent_of == "maximum" else earned
    return round(min(earned, base * attempt.late_percent / 100), 6)


def _choose(
    rules: Rules, attempts: list[Assessed], choice: Entry | None
) -> tuple[Assessed | None, str, list[Flag]]:
    if not attempts:
        return None, "", [Flag.MISSING]
    for attempt in attempts:
        if choice and choice.attempt == attempt.attempt.id:
            return attempt, "chosen by the instructor", []
    scored = [attempt for attempt in attempts if attempt.points is not None]
    if not scored:
        return attempts[-1], "the latest", []
    rule, allowed = rules.policy.counts, scored[: rules.policy.max_attempts]
    eligible = [attempt for attempt in allowed if not attempt.is_too_late] or allowed

    def merit(attempt: Assessed) -> tuple[float, int]:
        # Marks are left out, since only the attempt that counts is marked.
        points = attempt.points or 0
        return points - _penalty(rules, attempt, points), attempt.number

    counted = {"latest": eligible[-1], "first": eligible[0], "best": max(eligible, key=merit)}[rule]
    before, after = attempts[: counted.number - 1], attempts[counted.number :]
    rivals = {"latest": after, "first": before, "best": before + after}[rule]
    # An unreadable file that was followed by a good one has been put right.
    unscored = [a for a in rivals if a.points is None and (a.number > counted.number or _owed(a))]
    found = {
        Flag.PASSED_OVER: bool(unscored),
        Flag.OVER_LIMIT: len(allowed) < len(scored),
        Flag.TOO_LATE: not counted.is_too_late and len(eligible) < len(allowed),
    }
    flags = [flag for flag, is_so in found.items() if is_so]
    return counted, f"the {rule}{' that can count' if flags else ''}", flags


def _owed(attempt: Assessed) -> bool:
    scorecard = attempt.attempt.scorecard
    return scorecard is None or scorecard.status is Status.GRADER_ERROR


def _marks(
    counted: Assessed | None, attempts: Sequence[Attempt], held: Iterable[Entry]
) -> dict[str, Entry]:
    """A mark holds for its own attempt, and for any other with the very same answer."""
    if counted is None:
        return {}
    answers = {a.id: a.scorecard.answers for a in attempts if a.scorecard}
    marks = {}
    for entry in held:
        if entry.kind is Kind.MARK and entry.attempt is not None:
            ours = answers.get(counted.attempt.id, {}).get(entry.question)
            theirs = answers.get(entry.attempt, {}).get(entry.question)
            if entry.attempt == counted.attempt.id or (ours and ours == theirs):
                marks[entry.question] = entry
    return marks


def _time_flags(rules: Rules, counted: Assessed, held: _Held) -> list[Flag]:
    if counted.is_too_late:
        return [Flag.TOO_LATE]
    is_excused = rules.policy.lms_deducts or (Kind.WAIVER, "", None) in held
    if counted.submitted_at or not counted.due or is_excused:
        return []
    is_late = counted.attempt.receipt.is_late
    return [Flag.TIME_UNKNOWN] if is_late is None else [Flag.LATE_UNTIMED] if is_late else []


def _status(
    counted: Assessed | None, flags: list[Flag], outstanding: list[str], is_overridden: bool
) -> str:
    parts: list[str] = []
    if counted:
        parts.append(describe_outcome(counted))
        parts += [f"late by {format_duration(counted.late_by)}"] if counted.late_by else []
    for flag in flags:
        if flag is Flag.MARKS_OUTSTANDING:
            parts.append(f"{flag}: {', '.join(outstanding)}")
        elif flag is Flag.TOO_LATE and counted and not counted.is_too_late:
            parts.append(f"another attempt was {flag}")
        else:
            parts.append(flag.value)
    if is_overridden and Flag.STALE_OVERRIDE not in flags:
        parts.append("overridden")
    return "; ".join(parts)


def describe_outcome(attempt: Assessed) -> str:
    scorecard = attempt.attempt.scorecard
    if scorecard is None:
        return Flag.WAITING.value
    is_harmless = scorecard.status is Status.GRADER_ERROR and attempt.points is not None
    if scorecard.status is Status.GRADED or is_harmless:
        return Status.GRADED.value
    return ": ".join(filter(None, (scorecard.status.value, scorecard.detail)))
