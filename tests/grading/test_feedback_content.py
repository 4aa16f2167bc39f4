import math

import msgspec
import numpy as np
import pytest
from support import answered, check_named, grade, lost

from pacgrade.grading.known import read_known_answers
from pacgrade.reports.feedback import render_feedback
from pacgrade.results import Verdict

LOG_2 = """
    def sample_complexity_realizable(e, d, h):
        m = 0
        while m * e < math.log2(h) + math.log2(1 / d):
            m += max(1, int((math.log2(h) + math.log2(1 / d)) / e) - m)
        return m"""
ONE_SIDED = "def true_error(h, c, n): return 0.5 ** len(h) - 0.5 ** len(h | c)"
SKIPS_THE_LAST = """
    class ERMLearner(ERMLearner):
        def learn(self, samples):
            return super().learn(samples[:-1] if len(samples) > 2 else samples)"""


def known(hw1, name):
    [answer] = [answer for answer in read_known_answers(hw1) if answer.name == name]
    return answer.source


def test_a_known_mistake_in_another_style_is_named(hw1, hw1_pool):
    [hint] = grade(hw1_pool, answered(hw1, "import math", LOG_2)).hints
    assert hint.mistake == "log base 2 in the realizable bound"


def test_an_unknown_mistake_gets_no_guess(hw1, hw1_pool):
    source = "def sample_complexity_realizable(e, d, h): return int(np.log(h / d) / e) + 7"
    result = grade(hw1_pool, answered(hw1, source))
    assert lost(result) and not result.hints


def test_the_counterexample_is_small_and_can_be_pasted(hw1, hw1_pool):
    from pacgrade.theory import ERMLearner as Right

    class ERMLearner(Right):
        def learn(self, samples):
            assert len(samples) == 3, "shrunk to the least that fails"
            return super().learn(samples[:-1])

    result = grade(hw1_pool, answered(hw1, SKIPS_THE_LAST))
    failure = check_named(result, "test_learns_the_most_specific_conjunction").failure
    *setup, call = failure.script.splitlines()
    names = {"np": np, "ERMLearner": ERMLearner}
    exec("\n".join(setup), names)
    assert eval(call, names) == set(eval(failure.returned)) != eval(failure.expected)


def test_what_was_expected_is_the_right_value(hw1, hw1_pool):
    result = grade(hw1_pool, answered(hw1, "def hoeffding_bound(m, delta): return 7"))
    failure = result.checks[-1].failure
    right = eval(failure.script, {"hoeffding_bound": lambda m, d: (math.log(2 / d) / 2 / m) ** 0.5})
    assert (failure.returned, float(failure.expected)) == ("7", pytest.approx(right))


def test_a_wrong_distribution_is_plotted(hw1, hw1_pool):
    result = grade(hw1_pool, answered(hw1, known(hw1, "gaps at the wrong frequencies")))
    plot = check_named(result, "test_gaps_follow_their_distribution").failure.plot
    assert sum(plot.observed) == pytest.approx(1, abs=0.01) == sum(plot.expected)
    assert plot.observed != plot.expected


def test_one_mistake_costs_once(hw1, hw1_pool):
    result = grade(hw1_pool, answered(hw1, ONE_SIDED))
    assert set(lost(result)) == {"test_true_error", "test_true_error_at_the_edges"}
    excused = check_named(result, "test_gaps_follow_their_distribution")
    assert (excused.verdict, excused.excused_by) == (Verdict.EXCUSED, "true_error")
    assert "right given your own true_error" in render_feedback("synthetic", result)


def test_a_wrong_learner_does_not_also_cost_the_counting(hw1, hw1_pool):
    result = grade(hw1_pool, answered(hw1, known(hw1, "never generalizes")))
    assert check_named(result, "test_counts_mistakes").verdict is Verdict.EXCUSED


@pytest.mark.parametrize("body", ["return 0.125", "raise NotImplementedError"])
def test_a_constant_or_missing_first_answer_excuses_nothing(hw1, hw1_pool, body):
    result = grade(hw1_pool, answered(hw1, f"def true_error(h, c, n): {body}"))
    assert "test_gaps_follow_their_distribution" in lost(result)


def test_a_second_mistake_is_not_excused_by_the_first(hw1, hw1_pool):
    result = grade(hw1_pool, answered(hw1, ONE_SIDED, known(hw1, "negative gaps")))
    assert "test_gaps_follow_their_distribution" in lost(result)


def test_no_hidden_source_reference_code_or_seed_is_shown(hw1, hw1_pool):
    sources = [a.source for a in read_known_answers(hw1) if not a.is_right][::9]
    result = grade(hw1_pool, answered(hw1, *sources))
    shown = msgspec.json.encode([result.checks, result.hints, result.notes]).decode()
    assert len(lost(result)) > 10
    hidden = [*hw1.checks_folder.glob("*.py"), *(hw1.course.root / "pacgrade/theory").glob("*.py")]
    lines = {line.strip() for path in hidden for line in path.read_text("utf-8").splitlines()}
    code = [line for line in lines if line.startswith(("assert ", "return ")) and len(line) > 25]
    assert [text for text in [*code, hw1.course.settings.seed, ".py"] if text in shown] == []
