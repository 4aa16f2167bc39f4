"""Names a student's mistake where their outputs are those of a known wrong answer."""

import os
import random
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from pacgrade.course import Assignment
from pacgrade.grading.judging import Judgement
from pacgrade.grading.known import Assembler, KnownAnswer, read_known_answers
from pacgrade.grading.store import Store
from pacgrade.results import Hint, Verdict
from pacgrade.submissions.handout import defined_names
from pacgrade.submissions.notebooks import Notebook

JudgeQuestion = Callable[[Notebook, str], list[Judgement]]


class Signature(NamedTuple):
    """How an answer fails the checks that use only `labels`."""

    labels: frozenset[str]
    behaviours: frozenset[tuple[str, str]]


class Diagnostician:
    def __init__(self, assignment: Assignment, store: Store, judge: JudgeQuestion) -> None:
        answers = read_known_answers(assignment)
        # Each worker takes its own order, so that on a first run they share the signing.
        random.Random(os.getpid()).shuffle(answers)
        self._wrong = {a: set(defined_names(a.source)) for a in answers if not a.is_right}
        self._assembler = Assembler(assignment)
        self._store = store
        self._judge = judge
        self._signatures: dict[KnownAnswer, Signature] = {}

    def hints(self, judgements: list[Judgement]) -> list[Hint]:
        matches: dict[Signature, set[Hint]] = {}
        failed = {(j.check.question, _root(j.labels)) for j in _failures(judgements)}
        for answer, names in self._wrong.items():
            if not any(question == answer.question and used <= names for question, used in failed):
                continue
            signature = self.signature(answer)
            own = [j for j in judgements if j.check.question == answer.question]
            if signature.behaviours and _behaviours(own, signature.labels) == signature.behaviours:
                hint = Hint(answer.question, answer.mistake, answer.hint)
                matches.setdefault(signature, set()).add(hint)
        # Where two mistakes look alike, either hint would be a guess.
        found = {hints.pop() for hints in matches.values() if len(hints) == 1}
        return sorted(found, key=lambda hint: (hint.question, hint.mistake))

    def signature(self, answer: KnownAnswer) -> Signature:
        if answer not in self._signatures:
            notebook = self._assembler.assemble([answer.source])
            key = "\n".join(["signature", *(cell.source for cell in notebook.code_cells)])
            self._signatures[answer] = self._store.get(key, partial(self._sign, answer, notebook))
        return self._signatures[answer]

    def _sign(self, answer: KnownAnswer, notebook: Notebook) -> Signature:
        judgements = self._judge(notebook, answer.question)
        # Whether other answers fail along with this one is a matter of style.
        failures = [j for j in _failures(judgements) if _root(j.labels) <= self._wrong[answer]]
        labels = frozenset(label for judgement in failures for label in judgement.labels)
        # Any code that always raises would match, whatever its mistake.
        if all(judgement.always_raised for judgement in failures) and not any(
            j.verdict is Verdict.PASSED and j.labels & labels for j in judgements
        ):
            return Signature(labels, frozenset())
        return Signature(labels, _behaviours(judgements, labels))


def _failures(judgements: Iterable[Judgement]) -> list[Judgement]:
    return [j for j in judgements if j.verdict in (Verdict.WRONG, Verdict.ERROR)]


def _root(labels: Iterable[str]) -> frozenset[str]:
    return frozenset(label.partition(".")[0].removesuffix("()") for label in labels)


def _behaviours(judgements: list[Judgement], labels: frozenset[str]) -> frozenset[tuple[str, str]]:
    """Which statistical check notices a symptom is partly luck, so only the symptom counts."""
    return frozenset(
        ("" if j.check.is_statistical else j.check.id, j.behaviour)
        for j in judgements
        if not j.verdict.earns_points and j.labels <= labels
    )
