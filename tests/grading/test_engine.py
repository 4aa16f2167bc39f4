"""Faults in checks and in workers, and what must not change a score."""

import os
import signal
from itertools import islice

import pytest
from support import Upload, grade, lost, notebook, tiny_course

from pacgrade.authoring.synthetic import notebook_bytes, synthetic_students
from pacgrade.errors import CourseError
from pacgrade.grading.pool import Pool
from pacgrade.reports.feedback import render_feedback
from pacgrade.results import Status, Verdict
from pacgrade.submissions.files import File

CHECKS = '''
    @pytest.mark.points(2)
    @given(x=st.integers())
    def test_identity(student, x):
        """f returns its argument."""
        assert student.f(x) == x

    @pytest.mark.points(0)
    def test_for_information(student):
        """f takes text."""
        assert student.f("a") == "a"

    @pytest.mark.points(1)
    def test_with_a_bug(student):
        """f is 13 at 13."""
        if student.f(13) != 13:
            secret_table = {}
            secret_table["oops"]
'''


def test_a_bug_in_a_check_is_a_grader_error_and_never_a_zero(tmp_path):
    with Pool(tiny_course(tmp_path, CHECKS), jobs=1) as pool:
        assert grade(pool, notebook("def f(x): return x")).total == 3
        result = grade(pool, notebook("def f(x): return 0"))
    assert (result.status, result.total) == (Status.GRADER_ERROR, None)
    assert lost(result)["test_with_a_bug"] is Verdict.GRADER_ERROR
    assert "secret_table" in result.checks[-1].staff_note
    assert "secret_table" not in render_feedback("synthetic", result)


def test_a_check_that_calls_nothing_passes_nobody(tmp_path):
    checks = '@pytest.mark.points(1)\ndef test_idle(student):\n    """Idle."""'
    with Pool(tiny_course(tmp_path, checks), jobs=1) as pool:
        assert grade(pool, notebook("def f(x): return x")).status is Status.GRADER_ERROR


@pytest.mark.parametrize(
    ("checks", "problem"),
    [
        ('def test_a(student):\n    """A."""', r"test_q.py, test_a: it needs @pytest.mark.points"),
        ("@pytest.mark.points(1)\ndef test_a(student): pass", "test_a: it needs a docstring"),
        ("def test_a(student:", r"test_q.py, line 5: SyntaxError"),
        ("\nimport no_such_library", r"test_q.py, line 6: ModuleNotFoundError"),
        ("def test_a(studnet): pass", "no fixture or strategy for its argument `studnet`"),
    ],
)
def test_a_mistake_in_a_check_is_reported_with_its_place(tmp_path, checks, problem):
    assignment = tiny_course(tmp_path, checks)
    with Pool(assignment, jobs=1) as pool, pytest.raises(CourseError, match=problem):
        grade(pool, notebook("def f(x): return x"))


def test_a_worker_that_dies_costs_only_the_submission_that_kills_it(tmp_path):
    checks = f'''
        import os

        @pytest.mark.points(1)
        def test_f(student):
            """f is right."""
            if student.f(1) == "fatal":
                os.kill(os.getpid(), {signal.SIGKILL})
    '''
    returns = ["1", "'fatal'", "2", "3"]
    uploads = [Upload([File("a", notebook(f"def f(x): return {value}"))]) for value in returns]
    with Pool(tiny_course(tmp_path, checks), jobs=1) as pool:
        totals = {uploads.index(upload): result.total for upload, result in pool.grade(uploads)}
    assert totals == {0: 1, 1: None, 2: 1, 3: 1}


def test_results_do_not_depend_on_workers_order_or_cache(hw1, hw1_pool, tmp_path, monkeypatch):
    students = islice(synthetic_students(hw1, seed=7), 8)
    uploads = [Upload([File("a", notebook_bytes(student.notebook))]) for student in students]

    def outcomes(pool, order):
        return {
            uploads.index(upload): ([(c.verdict, c.behaviour) for c in result.checks], result.hints)
            for upload, result in pool.grade(order)
        }

    alone = outcomes(hw1_pool, uploads)
    monkeypatch.setitem(os.environ, "XDG_CACHE_HOME", str(tmp_path))
    with Pool(hw1, jobs=2) as pool:
        assert outcomes(pool, uploads[::-1]) == alone
    assert sum(bool(hints) for _, hints in alone.values()) >= 3


def test_a_callback_is_replayed_in_feedback_and_its_own_bug_is_a_grader_error(tmp_path):
    checks = '''
        @pytest.mark.points(1)
        def test_twice(student):
            """f applies its argument twice."""
            assert student.f(lambda x: 3 * x + 4 if x else misspelt) == 25
    '''
    wrong, names = "def f(g): return g(g(1) + 1)", {}
    with Pool(tiny_course(tmp_path, checks), jobs=1) as pool:
        assert grade(pool, notebook("def f(g): return g(0)")).status is Status.GRADER_ERROR
        failure = grade(pool, notebook(wrong)).checks[0].failure
    stand_in, call = failure.script.splitlines()
    exec(f"{wrong}\n{stand_in}", names)
    assert eval(call, names) == int(failure.returned) == 28 and "3 * x" not in failure.script


def test_an_exact_fraction_of_any_length_is_a_real_number(tmp_path):
    checks = '''
        @pytest.mark.points(1)
        def test_near_one(student):
            """f is near 1."""
            assert student.f(10**6) == close_to(1)
    '''
    exact = "from fractions import Fraction\ndef f(x): return 1 - Fraction(1, 2**x)"
    with Pool(tiny_course(tmp_path, checks), jobs=1) as pool:
        assert grade(pool, notebook(exact)).total == 1
