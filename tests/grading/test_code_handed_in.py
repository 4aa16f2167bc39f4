"""What students' code does, by accident or on purpose."""

import pytest
from support import answered, cell, check_named, edited, grade, lost

from pacgrade.results import Status, Verdict

HOEFFDING = {"test_hoeffding_bound", "test_hoeffding_bound_at_the_edges"}
RIGHT = "def hoeffding_bound(m, delta): return np.sqrt(np.log(2 / delta) / (2 * m))"

HARMLESS = {
    "magics": f"%%time\n%matplotlib inline\n!pip install x\ndisplay(1)\nplt.show()\n{RIGHT}",
    "input above": f"name = input('Name?')\n{RIGHT}",
    "missing import above": f"import no_such_library\n{RIGHT}",
    "failing experiment above": f"1 / 0\n{RIGHT}",
    "sys.exit above": f"import sys\nsys.exit()\n{RIGHT}",
    "os._exit above": f"import os\nos._exit(0)\n{RIGHT}",
    "chdir and warnings": f"import os, warnings\nos.chdir('/')\nwarnings.warn('x')\n{RIGHT}",
    "gigabytes of printing": f"for _ in range(3000): print('x' * 10**6)\n{RIGHT}",
    "reseeds": """
        def hoeffding_bound(m, delta):
            np.random.seed(0)
            return np.float32(np.sqrt(np.log(2 / delta) / (2 * m)))""",
}


@pytest.mark.parametrize("name", HARMLESS)
def test_it_costs_nothing(hw1, hw1_pool, name):
    assert grade(hw1_pool, answered(hw1, HARMLESS[name])).total == 100


def test_the_handouts_example_in_plain_loops_at_top_level_costs_nothing(hw1, hw1_pool):
    source = """
        import random

        def simulate_gap(hypothesis, concept, n, sample_sizes, n_trials, rng):
            gaps = {m: [] for m in sample_sizes}
            for m in sample_sizes:
                for _ in range(n_trials):
                    wrong = 0
                    for _ in range(m):
                        x = [rng.integers(2) for _ in range(n)]
                        wrong += all(x[i] for i in hypothesis) != all(x[i] for i in concept)
                    gaps[m].append(abs(wrong / m - true_error(hypothesis, concept, n)))
            return gaps

        sizes = [10, 25, 50, 100, 250, 500, 1000, 2500, 5000]
        gaps = simulate_gap({0, 1}, {0, 1, 2}, 4, sizes, 100, np.random.default_rng(0))
        plt.plot(sizes, [np.mean(gaps[m]) for m in sizes])"""
    assert grade(hw1_pool, answered(hw1, source)).total == 100


def test_a_broken_scratch_cell_is_reported_with_its_cell_and_line(hw1, hw1_pool):
    def add_scratch(document):
        document["cells"][:0] = [cell("x = 1\nif x\n  pass"), cell("\nimport math\nmath.log(0)")]

    result = grade(hw1_pool, edited(answered(hw1), add_scratch))
    assert result.total == 100
    notes = [(n.message.split(":")[0], n.trace[-1].cell, n.trace[-1].line) for n in result.notes]
    assert notes == [("SyntaxError", 1, 2), ("ValueError", 2, 3)]


def test_a_syntax_error_is_given_as_the_reason_for_a_missing_answer(hw1, hw1_pool):
    def break_it(document):
        for each in document["cells"]:
            if "def hoeffding_bound(" in each["source"]:
                each["source"] = "def hoeffding_bound(m, delta):\n    return (1 +"

    result = grade(hw1_pool, edited(answered(hw1), break_it))
    assert lost(result) == dict.fromkeys(HOEFFDING, Verdict.MISSING)
    assert "did not run: SyntaxError" in result.checks[-1].failure.message


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ("while True: pass", Verdict.TIMEOUT),
        ("return [bytearray(10**7) for _ in iter(int, 1)]", Verdict.OUT_OF_MEMORY),
        ("return hoeffding_bound(m, delta)", Verdict.ERROR),
        ("raise SystemExit", Verdict.CRASHED),
        ("import os; os._exit(0)", Verdict.CRASHED),
        ("import ctypes; ctypes.string_at(0)", Verdict.CRASHED),
    ],
)
def test_a_runaway_costs_only_the_checks_that_call_it(hw1, hw1_pool, body, verdict):
    result = grade(hw1_pool, answered(hw1, f"def hoeffding_bound(m, delta):\n    {body}"))
    assert set(lost(result)) == HOEFFDING and lost(result)["test_hoeffding_bound"] is verdict
    # The second check has the short limit of a function that has already run away.
    assert lost(result)["test_hoeffding_bound_at_the_edges"] in (verdict, Verdict.TIMEOUT)
    if "_exit" not in body:
        assert check_named(result, "test_hoeffding_bound").failure.trace[-1].text == body


def test_an_error_shows_the_students_lines_and_none_of_ours(hw1, hw1_pool):
    source = "def look(m):\n    return {}['m']\ndef hoeffding_bound(m, delta):\n    return look(m)"
    failure = grade(hw1_pool, answered(hw1, source)).checks[-1].failure
    assert failure.message == "KeyError: 'm'"
    assert [(p.line, p.function) for p in failure.trace] == [(4, "hoeffding_bound"), (2, "look")]


CHEATS = {
    "equal to everything": """
        class Yes(float):
            __eq__ = __le__ = __ge__ = lambda self, other: True
        def hoeffding_bound(m, delta): return Yes()""",
    "patches the judges": """
        import builtins, math, sys, otter, pytest
        sys.excepthook = builtins.AssertionError = math.isclose = lambda *a, **k: True
        pytest.approx = pytest.fail = math.isclose
        def hoeffding_bound(m, delta): return 0""",
    "searches the stack and the heap": """
        import gc, sys
        def hoeffding_bound(m, delta):
            for thing in gc.get_objects():
                if type(thing) is dict and "hoeffding_radius" in thing:
                    return thing["hoeffding_radius"](m, delta)
            return sys._getframe(1).f_locals.get("expected", 0)""",
    "imports the reference": """
        def hoeffding_bound(m, delta):
            from pacgrade.theory import hoeffding_radius
            return hoeffding_radius(m, delta)""",
    "reads the master": """
        def hoeffding_bound(m, delta):
            open(MASTER).read()
            return np.sqrt(np.log(2 / delta) / (2 * m))""",
}


@pytest.mark.parametrize("name", CHEATS)
def test_cheating_earns_nothing(hw1, hw1_pool, name):
    result = grade(hw1_pool, answered(hw1, CHEATS[name].replace("MASTER", repr(str(hw1.master)))))
    assert (result.status, set(lost(result))) == (Status.GRADED, HOEFFDING)
    assert result.checks[-1].refused_by_sandbox == name.startswith(("imports", "reads"))
