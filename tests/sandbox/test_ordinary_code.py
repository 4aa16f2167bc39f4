"""What honest notebooks do must work, and values must cross unchanged."""

from fractions import Fraction

import numpy as np
import pytest

from pacgrade.sandbox.faults import Missing, Raised
from pacgrade.sandbox.loading import Mishap
from pacgrade.sandbox.proxies import contents

NOTEBOOKS = {
    "dataclass and pickle": """
        from __future__ import annotations
        import dataclasses, pickle
        @dataclasses.dataclass
        class A:
            x: NotYetDefined
        answer = pickle.loads(pickle.dumps(A(42))).x""",
    "threads": """
        from concurrent.futures import ThreadPoolExecutor
        answer = sum(ThreadPoolExecutor(3).map(abs, [-40, 2]))""",
    "await": "import asyncio\nanswer = await asyncio.sleep(0, 42)",
    "files": """
        import os, pathlib, shutil, tempfile
        os.chdir(tempfile.mkdtemp())
        (pathlib.Path.home() / 'a').write_text('42')
        answer = int(open(shutil.copy2(os.path.expanduser('~/a'), 'b')).read())""",
    "gigabytes of printing": """
        import sys
        text = 'é' * 10**7
        for _ in range(300): print(text); sys.stderr.write(text)
        answer = 42""",
    "captured printing": """
        import contextlib, io
        with contextlib.redirect_stdout(io.StringIO()) as out: print(42)
        answer = int(out.getvalue())""",
    "line magics": "%matplotlib inline\n%autoreload\nanswer = %time 6 * 7\ndisplay(answer)",
    "cell magic": "\n%%time\ndef f(): return 42\nanswer = f()",
    "exported cell magic": "get_ipython().run_cell_magic('time', '', 'answer = 42')",
    "main guard": "if __name__ == '__main__':\n    answer = 42\nbreakpoint()",
    "patched builtins": "import builtins\nbuiltins.len = builtins.getattr = None\nanswer = 42",
    "otter": "import otter\ngrader = otter.Notebook('x')\ngrader.export(pdf=False)\nanswer = 42",
}


@pytest.mark.parametrize("name", sorted(NOTEBOOKS.keys() - {"patched builtins"}))
def test_it_runs_without_a_note(load, name):
    session = load(NOTEBOOKS[name])
    assert session.incidents == []
    assert session.student.answer == 42


def test_patched_builtins_do_not_break_the_serving(load):
    assert load(NOTEBOOKS["patched builtins"]).student.answer == 42


def test_a_module_written_by_a_cell_can_be_imported(load):
    assert load("%%writefile mine.py\nanswer = 42", "from mine import answer").student.answer == 42


def test_statements_fail_one_by_one_with_their_own_lines(load):
    session = load("%%time\n!pip install x\ninput()\nimport nothing\nexit()\nanswer = 42", "\n\nif")
    assert session.student.answer == 42
    assert [(i.mishap, i.cell, i.frames[-1].line) for i in session.incidents] == [
        (Mishap.SHELL, 0, 2),
        *((Mishap.ERROR, 0, line) for line in (3, 4, 5)),
        (Mishap.SYNTAX, 1, 3),
    ]


def test_multiprocessing_is_refused_in_plain_words(load):
    [incident] = load("import multiprocessing\nmultiprocessing.Pool(1)").incidents
    assert "rules out multiprocessing" in incident.message


def test_every_source_of_randomness_follows_the_seed(load):
    draw = """
        import random, numpy as np
        def f():
            return random.random(), np.random.rand(), np.random.default_rng().random(), hash('a')"""
    first, again, other = (load(draw, seed=seed).student.f() for seed in (1, 1, 2))
    assert first == again
    assert [a == b for a, b in zip(first, other, strict=True)] == [False, False, False, True]


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        (
            "(3**50, -2**63 - 1, {1}, (), None, b'x', 1j)",
            (3**50, -(2**63) - 1, {1}, (), None, b"x", 1j),
        ),
        ("[np.int8(1), np.float32(0.5), np.True_, np.array(2)]", [1, 0.5, True, 2]),
        ("Fraction(1, 3)", Fraction(1, 3)),
        ("collections.Counter('aa')", {"a": 2}),
        ("{frozenset({1}): range(2)}", {frozenset({1}): [0, 1]}),
        ("((k for _ in 'x') for k in range(2))", [[0], [1]]),
    ],
)
def test_values_arrive_as_plain_data(load, expression, value):
    imports = "import collections, numpy as np\nfrom fractions import Fraction"
    assert repr(load(imports, f"def f(): return {expression}").student.f()) == repr(value)


def test_calls_in_a_batch_do_not_share_arguments_or_results(load):
    student = load(
        "seen = []\ndef f(x):\n    x += 1\n    seen.append(x[0])\n    return seen"
    ).student
    x = np.zeros(1, int)
    assert list(student.each(student.f, [[x], [x]])) == [[1], [1, 1]]
    assert x[0] == 0


def test_an_object_is_both_a_learner_and_a_collection(load):
    student = load(
        "class A(set):\n    def update(self, x, y): self.add(x + y); return self"
    ).student
    assert contents(student.A().update(1, 2)) == {3}


def test_an_object_equal_to_everything_equals_nothing(load):
    thing = load("class A:\n    def __eq__(self, other): return True").student.A()
    assert thing != 1
    assert not thing


def test_objects_and_functions_can_be_passed_back(load):
    student = load(
        "class A: size = 3", "def f(g, a): return g(a.size)", "double = (2).__mul__"
    ).student
    assert student.f(student.double, student.A()) == 6


def test_a_callback_stays_in_the_judge_and_ends_with_its_check(load):
    session = load(
        "def keep(g):\n    global kept; kept = g; return g(1)", "def f(): return kept(2)"
    )
    seen = []
    assert session.student.keep(lambda x: seen.append(x) or 5) == 5
    session.start_check()
    with pytest.raises(Raised, match="earlier check"):
        session.student.f()
    assert seen == [1]


def test_errors_keep_their_type_and_missing_names_are_named(load):
    student = load("def f(): return {}['key']", "class A: pass").student
    with pytest.raises(KeyError, match="KeyError: 'key'"):
        student.f()
    with pytest.raises(Missing, match=r"A\.predict"):
        student.A().predict()
