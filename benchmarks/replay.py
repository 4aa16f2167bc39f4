"""What replaying classmates' cases saves, and that it changes nothing.

python -m benchmarks.replay

Synthetic students share their answers, which favours replay. So this also grades a class in which
no answer occurs twice, made of those that were written from the handout alone.
"""

import time
from collections import Counter
from itertools import zip_longest
from pathlib import Path
from unittest import mock

from benchmarks.classes import distinct_students, workshop
from pacgrade.course import Assignment, Course
from pacgrade.grading.grader import Grader
from pacgrade.grading.known import Assembler, read_known_answers
from pacgrade.grading.pool import Pool
from pacgrade.sandbox.session import Session
from pacgrade.sandbox.transcripts import Transcripts
from pacgrade.submissions.notebooks import Notebook


def compare(grader: Grader, notebooks: list[Notebook]) -> str:
    replayed, replay, runs = Counter[bool](), Session.replay, []

    def counting(*arguments: object) -> bool:
        replayed[outcome := replay(*arguments)] += 1
        return outcome

    # The first round fills the store of hints and shrunk cases.
    for grader.suite.transcripts in (None, None, Transcripts()):
        started = time.monotonic()
        with mock.patch.object(Session, "replay", counting):
            results = [grader.grade_notebook(notebook) for notebook in notebooks]
        runs.append((results, 1000 * (time.monotonic() - started) / len(notebooks)))
    _, (plain, plain_ms), (quick, quick_ms) = runs
    return (
        f"{replayed[True] / replayed.total():.0%} of cases replayed; {plain_ms:.0f} ms a submission"
        f" without, {quick_ms:.0f} with; "
        f"{sum(a == b for a, b in zip(plain, quick, strict=True))} of {len(plain)} results the same"
    )


def without_repeats(assignment: Assignment) -> list[Notebook]:
    """Each student has a right answer to every question, and half have a mistake on top."""
    answers = read_known_answers(assignment, Path(__file__).parent / "held_out" / assignment.name)
    right = [
        [answer.source for answer in answers if answer.question == question and answer.is_right]
        for question in assignment.settings.questions
    ]
    students = [[*filter(None, sources)] for sources in zip_longest(*right)]
    wrong = [answer.source for answer in answers if not answer.is_right]
    for sources, mistake in zip(students[1::2], wrong[:: len(students)], strict=False):
        sources.append(mistake)
    return [*map(Assembler(assignment).assemble, students)]


if __name__ == "__main__":
    course = Course.shipped()
    with workshop():
        for name in course.assignment_names():
            assignment = course.assignment(name)
            classes = {"synthetic": [each.notebook for each in distinct_students(assignment, 40)]}
            if name == "hw1":
                classes["no answer twice"] = without_repeats(assignment)
            with Pool(assignment, jobs=1) as pool:
                for label, notebooks in classes.items():
                    print(f"{name}, {label}: {pool.call(compare, notebooks)}", flush=True)
