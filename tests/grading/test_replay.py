"""With `pure_checks`, a case that a classmate passed is replayed. Only the speed may differ."""

from itertools import islice
from unittest import mock

import pytest
from support import check_named, grade, lost, notebook, tiny_course

from pacgrade.authoring.synthetic import synthetic_students
from pacgrade.grading.pool import Pool
from pacgrade.results import Status, Verdict
from pacgrade.sandbox.process import Process
from pacgrade.sandbox.transcripts import Ending, Exchange, Step, Transcripts

CHECKS = '''
    @pytest.mark.points(1)
    def test_counting(student):
        """f counts its calls."""
        with open({log!r}, "a") as log:
            log.write("run ")
        for count in (1, 2, 3):
            assert student.f(count) == count
'''
COUNTER = "calls = 0\ndef f(x):\n    global calls\n    calls += 1\n    {last}\n    return calls"


def pure_course(root, checks):
    course = tiny_course(root, checks, limits="check_seconds = 0.3").course
    settings = root / "autograder/tiny/assignment.toml"
    settings.write_text("pure_checks = true\n" + settings.read_text())
    return course.assignment("tiny")


def counter(last="pass"):
    return notebook(COUNTER.format(last=last))


@pytest.fixture(scope="module")
def counting(tmp_path_factory):
    root = tmp_path_factory.mktemp("replay")
    with Pool(pure_course(root, CHECKS.format(log=str(root / "log"))), jobs=1) as pool:
        assert grade(pool, counter()).total == 1
        yield pool, root / "log"


def test_a_classmate_with_the_same_answers_passes_with_no_check_run(counting):
    pool, log = counting
    before = log.read_text()
    assert grade(pool, notebook("def f(x): return x")).total == 1
    assert log.read_text() == before


def test_an_answer_in_another_form_passes_and_is_asked_nothing_twice(counting):
    assert grade(counting[0], counter("if x == 2: return float(calls)")).total == 1


@pytest.mark.parametrize(
    ("last", "verdict"),
    [
        ("return 7", Verdict.WRONG),
        ("1 / 0", Verdict.ERROR),
        ("__import__('os')._exit(3)", Verdict.CRASHED),
        ("sum(iter(int, 1))", Verdict.TIMEOUT),
    ],
)
def test_a_fault_after_answers_like_a_classmates_is_found_in_its_place(counting, last, verdict):
    for _ in range(2):
        result = grade(counting[0], counter(f"if x == 3: {last}"))
        assert lost(result) == {"test_counting": verdict}
        assert check_named(result, "test_counting").failure.script == "f(1)\nf(2)\nf(3)"


IMPURE = '''
    import itertools
    numbers = itertools.count()

    @pytest.mark.points(1)
    def test_moving(student):
        """f returns its argument."""
        x = next(numbers)
        assert student.f(x) == x
'''


def test_a_check_that_is_not_pure_as_claimed_is_a_grader_error(tmp_path):
    with Pool(pure_course(tmp_path, IMPURE), jobs=1) as pool:
        assert grade(pool, notebook("def f(x): return x")).total == 1
        result = grade(pool, notebook("def f(x): return float(x)"))
    assert result.status is Status.GRADER_ERROR and "pure_checks" in result.checks[0].staff_note


def test_by_default_every_check_runs_for_everyone(tmp_path):
    with Pool(tiny_course(tmp_path, IMPURE), jobs=1) as pool:
        assert [grade(pool, notebook("def f(x): return 0")).total for _ in range(2)] == [1, 0]


def test_a_function_that_was_lent_is_called_back_for_everyone(tmp_path):
    checks = '''
        @pytest.mark.points(1)
        @pytest.mark.parametrize("step", [1, 2])
        def test_lending(student, step):
            """f keeps a function, and then calls it."""
            assert student.f((lambda: 5) if step == 1 else None) == (None if step == 1 else 5)
    '''
    keeper = "kept = []\ndef f(g): return kept.append(g) if g else kept[0]()"
    with Pool(pure_course(tmp_path, checks), jobs=1) as pool:
        assert [grade(pool, notebook(keeper)).total for _ in range(2)] == [1, 1]


def with_and_without_replay(grader, notebooks):
    kept, exchange, runs = grader.suite.transcripts, Process.exchange, []

    def noting(process, request):
        sent.append(request)
        return exchange(process, request)

    try:
        # The first round fills the store of shrunk cases, whose search makes calls too.
        for grader.suite.transcripts in (kept, kept, None):
            sent = []
            with mock.patch.object(Process, "exchange", noting):
                runs.append(([*map(grader.grade_notebook, notebooks)], sent))
    finally:
        grader.suite.transcripts = kept
    return runs[1][0] == runs[2][0], runs[1][1] == runs[2][1], len(kept.first_steps)


def test_replay_changes_no_result_and_no_request(hw1, hw1_pool):
    notebooks = [student.notebook for student in islice(synthetic_students(hw1, seed=4), 8)]
    same_results, same_requests, cases = hw1_pool.call(with_and_without_replay, notebooks)
    assert same_results and same_requests and cases > 500


def test_transcripts_stop_growing():
    transcripts, ending = Transcripts(), Ending(frozenset(), frozenset(), False, 0)
    for number in range(1000):
        transcripts.add("random", [Exchange(b"ask", b"%d" % number, 0)], ending)
    for number in range(1000):
        transcripts.add(number, [Exchange(b"ask", bytes(10**5), 0)], ending)
    assert transcripts.first_steps["random"] == Step(b"ask", {b"%d" % n: ending for n in range(16)})
    assert 300 < len(transcripts.first_steps) < 400
