"""Tells an instructor whether an assignment's checks can be trusted."""

from collections.abc import Iterator
from typing import NamedTuple

from pacgrade.authoring import build, trials
from pacgrade.authoring.mutants import EQUIVALENTS_FILE, make_mutants, read_equivalents
from pacgrade.authoring.trials import Trial
from pacgrade.course import Assignment
from pacgrade.grading.known import Assembler, KnownAnswer, read_known_answers
from pacgrade.grading.pool import Pool
from pacgrade.grading.worker import Options
from pacgrade.results import CheckResult, Result, Verdict
from pacgrade.submissions.handout import Handout

TIME_SHARE = 0.25
"""The master may use this much of a limit, which leaves room for slower code and machines."""

# What half-written answers return. A check must fail these, and not break on them.
_NONSENSE = ("None", "'text'", "[]", "[[1.5, None]]", "{None: ()}", "float('nan')", "10**400")
_NONSENSE_ANSWER = """\
class Nonsense:
    def __getattr__(self, name): return lambda *arguments, **options: {value}
def nonsense(*arguments, **options): return {result}
{names}"""


class Finding(NamedTuple):
    summary: str
    faults: list[str]
    remarks: tuple[str, ...] = ()


def verify(
    assignment: Assignment, *, jobs: int | None = None, options: Options | None = None
) -> Iterator[Finding]:
    yield from verify_handout(assignment)
    with Pool(assignment, jobs=jobs, options=options) as pool:
        yield from verify_checks(assignment, pool)


def verify_handout(assignment: Assignment) -> Iterator[Finding]:
    """What does not depend on the hidden cases."""
    Handout.load(assignment)
    shipped = assignment.student_copy.read_bytes().replace(b"\r\n", b"\n")
    yield Finding("The student copy holds no solution or marker", build.leaks(assignment, shipped))
    is_stale = bool(build.stale_files(assignment))
    advice = [f"Run `pacgrade build {assignment.name}`."]
    yield Finding("The student copy is up to date", advice * is_stale)
    yield Finding("The master passes its public checks", build.public_check_failures(assignment))


def verify_checks(assignment: Assignment, pool: Pool) -> Iterator[Finding]:
    scores, times = _master(assignment, pool)
    yield from (scores, times)
    if scores.faults:
        return  # Every answer below is built on the master, and would fail with it.
    yield _stubs(assignment, pool)
    yield _nonsense(assignment, pool)
    yield from _known_answers(assignment, pool)
    yield _mutants(assignment, pool)


def _master(assignment: Assignment, pool: Pool) -> Iterator[Finding]:
    run = pool.call(trials.run_master, None)
    faults = [_describe(check) for check in _lost(run.result)]
    faults += (f"At top level: {note.message}" for note in run.result.notes)
    faults += (f"{name} changes its cases, so students would meet others." for name in run.altering)
    budget = (
        f"{run.statistical_checks} statistical checks share a false-alarm budget of "
        f"{run.false_alarm_budget:g}.",
    )
    summary = f"The master scores full marks ({run.result.max_points:g})"
    yield Finding(summary, faults, budget if run.statistical_checks else ())

    limits = assignment.settings.limits
    shares = {name: seconds / limits.check_seconds for name, seconds in run.seconds.items()}
    shares["A top-level statement"] = run.slowest_statement / limits.statement_seconds
    yield Finding(
        f"The master uses at most {TIME_SHARE:.0%} of each time limit",
        [f"{name} uses {share:.0%}." for name, share in shares.items() if share > TIME_SHARE],
    )


def _stubs(assignment: Assignment, pool: Pool) -> Finding:
    result = pool.call(trials.run, Trial("stubs", Handout.load(assignment).notebook))
    faults = [_describe(check) for check in result.checks if check.points != 0]
    return Finding("The untouched student copy scores 0", faults)


def _nonsense(assignment: Assignment, pool: Pool) -> Finding:
    assembler = Assembler(assignment)
    names = "\n".join(f"{name} = nonsense" for name in Handout.load(assignment).stubs)
    sources = {
        _NONSENSE_ANSWER.format(value=value, names=names, result=result): value
        for value in _NONSENSE * bool(names)
        for result in (value, "Nonsense()")
    }
    work = (Trial(value, assembler.assemble([source])) for source, value in sources.items())
    faults = {
        check.id: f"On answers that return {trial.name}: {_describe(check)}"
        for trial, result in pool.map(trials.run, work)
        for check in result.checks
        if check.verdict is Verdict.GRADER_ERROR
    }
    return Finding("No check breaks on answers that return nonsense", sorted(faults.values()))


def _known_answers(assignment: Assignment, pool: Pool) -> Iterator[Finding]:
    answers = {f"{a.question}: {a.name}": a for a in read_known_answers(assignment)}
    assembler = Assembler(assignment)
    work = (Trial(name, assembler.assemble([answer.source])) for name, answer in answers.items())
    results = {trial.name: result for trial, result in pool.map(trials.run, work)}
    right = [name for name, answer in answers.items() if answer.is_right]
    wrong = [name for name, answer in answers.items() if not answer.is_right]
    yield Finding(
        f"{len(right)} known-right answers score full marks",
        [f"{name}: {_describe(check)}" for name in right for check in _lost(results[name])[:1]],
    )
    yield Finding(
        f"{len(wrong)} known-wrong answers lose points in their own question, and no other",
        [
            f"{name}: {fault}"
            for name in wrong
            for fault in _misgraded(answers[name], results[name])
        ],
    )
    hinted = {name: {hint.mistake for hint in results[name].hints} for name in wrong}
    yield Finding(
        "Each known-wrong answer gets its own hint",
        [
            f"{name} gets {sorted(hinted[name]) or 'none'}: it behaves just as another known "
            "answer does, or does nothing but raise."
            for name in wrong
            if hinted[name] != {answers[name].mistake} and _lost(results[name])
        ],
    )


def _misgraded(answer: KnownAnswer, result: Result) -> list[str]:
    lost = _lost(result)
    if not any(check.question == answer.question and check.max_points for check in lost):
        return ["it loses no point there."]
    return [_describe(c) for c in lost if c.question != answer.question or c.points is None]


def _mutants(assignment: Assignment, pool: Pool) -> Finding:
    mutants, equivalents = make_mutants(assignment), read_equivalents(assignment)
    assembler = Assembler(assignment)
    work = (
        Trial(str(number), assembler.assemble([mutant.source]), mutant.question)
        for number, mutant in enumerate(mutants)
    )
    ends = {int(trial.name): end for trial, end in pool.map(trials.first_failure, work)}
    survivors = [mutants[number].change for number in sorted(ends) if ends[number] is None]
    faults = [
        f"A mutant survives {change.diff}" for change in survivors if change not in equivalents
    ]
    faults += (
        f"A check breaks on a mutant {mutants[number].change.diff}\n{end[1]}"
        for number, end in sorted(ends.items())
        if end and end[0] is Verdict.GRADER_ERROR
    )
    faults += (
        f"{EQUIVALENTS_FILE} lists a mutant that is killed, or is not made, {change.diff}"
        for change in equivalents
        if change not in survivors
    )
    excused = [change for change in survivors if change in equivalents]
    return Finding(
        f"{len(mutants) - len(survivors)} of {len(mutants)} mutants of the master are killed, "
        f"and {len(excused)} are listed as equivalent",
        faults,
        tuple(f"Equivalent {change.diff}\n  {equivalents[change]}" for change in excused),
    )


def _lost(result: Result) -> list[CheckResult]:
    return [check for check in result.checks if not check.verdict.earns_points]


def _describe(check: CheckResult) -> str:
    failure = check.failure
    parts = [failure.message, failure.script[-200:]] if failure else [check.staff_note]
    return " ".join([f"{check.id}: {check.verdict}.", *filter(None, parts)])
