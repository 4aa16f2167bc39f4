"""The committed student copy in a real kernel, with stock otter and no pacgrade."""

import re

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from pacgrade.course import Course

COURSE = Course.shipped()
HW1 = COURSE.assignment("hw1")
WITHOUT_PACGRADE = "import sys; sys.modules['pacgrade'] = None"
AS_ON_COLAB = (
    "from otter.check.utils import IPythonInterpreter as kind\n"
    "kind.COLAB.value.check_strs = ['']\n"
    "assert kind.COLAB.value.running()"
)
# The master's answers, returned in the least usual forms that the handout allows.
ODD_FORMS = """
from collections import OrderedDict
from fractions import Fraction
from types import SimpleNamespace

def returning(form, function):
    return lambda *arguments: form(function(*arguments))

def in_odd_forms(learner):
    forms = dict(learn=lambda found: np.array(sorted(found)[::-1]), predict=np.bool_,
                 compute_training_error=Fraction, update=str)
    return SimpleNamespace(**{name: returning(form, getattr(learner, name))
                              for name, form in forms.items() if hasattr(learner, name)})

sample_complexity_realizable = returning(float, sample_complexity_realizable)
sample_complexity_finite_class = returning(np.int64, sample_complexity_finite_class)
ERMLearner, FindS = returning(in_odd_forms, ERMLearner), returning(in_odd_forms, FindS)
count_mistakes = returning(float, count_mistakes)
worst_case_stream = returning(
    lambda stream: (iter([iter(x == 1), True]) for x, _ in stream), worst_case_stream)
true_error = returning(Fraction, true_error)
simulate_gap = returning(
    lambda gaps: OrderedDict((np.int64(m), map(np.float32, gaps[m])) for m in gaps), simulate_gap)
hoeffding_bound = returning(Fraction, hoeffding_bound)
"""


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", ())]


def test_the_search_experiment_ends_even_if_the_probability_never_falls():
    def doubling(failure_probability, delta):
        raise LookupError(next(2**k for k in range(60) if failure_probability(2**k) <= delta))

    demonstrations = tagged(nbformat.read(COURSE.assignment("hw2").student_copy, 4), "demo")
    [source] = [cell.source for cell in demonstrations if "def show_delta" in cell.source]
    answers = {"simulate_errors": lambda *_: [], "exact_delta": lambda *_: 1}
    with pytest.raises(LookupError, match="512"):
        exec(source, {"np": np, "least_sufficient_size": doubling, **answers})


def answered_copy():
    notebook = nbformat.read(HW1.student_copy, 4)
    master = nbformat.read(HW1.master, 4)
    answers = [c.source for c in master.cells if c.cell_type == "code" and "SOLUTION" in c.source]
    stubs = [cell for cell in tagged(notebook, "otter_answer_cell") if cell.cell_type == "code"]
    for cell, answer in zip(stubs, answers, strict=True):
        cell.source = answer
    return notebook


def run(notebook, path, *first):
    """Run every cell; one that raises fails the test."""
    nbformat.write(notebook, path)
    notebook.cells[:0] = map(new_code_cell, [WITHOUT_PACGRADE, *first])
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": path.parent}}).execute()


def check_cells(notebook):
    return [cell for cell in notebook.cells if cell.source.startswith("grader.check(")]


def verdicts(notebook):
    return [cell.outputs[-1].data["text/plain"] for cell in check_cells(notebook)]


@pytest.fixture(autouse=True)
def private_kernel(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.delenv("MPLBACKEND", raising=False)


@pytest.mark.parametrize("homework", COURSE.assignment_names())
def test_the_master_runs_from_top_to_bottom_and_draws_its_plots(tmp_path, homework):
    notebook = nbformat.read(COURSE.assignment(homework).master, 4)
    run(notebook, tmp_path / "master.ipynb")
    for cell in tagged(notebook, "demo"):
        assert "waiting for your answer" not in str(cell.outputs)
    assert str(notebook).count("image/png") >= 4


@pytest.mark.parametrize("homework", COURSE.assignment_names())
def test_stubs_fail_every_public_check_and_no_cell_crashes(tmp_path, homework):
    assignment = COURSE.assignment(homework)
    notebook = nbformat.read(assignment.student_copy, 4)
    run(notebook, tmp_path / f"{homework}.ipynb")
    for name, verdict in zip(assignment.settings.questions, verdicts(notebook), strict=True):
        assert verdict.startswith(f"{name} results")
        assert re.search(r"NotImplementedError: Question \d: write", verdict)
        assert "passed" not in verdict
    assert "waiting for your answer" in str([cell.outputs for cell in tagged(notebook, "demo")])


def test_answers_in_any_form_pass_renamed_and_beside_another_notebook(tmp_path):
    nbformat.write(nbformat.v4.new_notebook(), tmp_path / "lecture notes.ipynb")
    notebook = answered_copy()
    again = [cell.source for cell in check_cells(notebook)]
    notebook.cells += map(new_code_cell, [ODD_FORMS, *again])
    notebook.cells += [
        new_code_cell(cell.source, metadata=cell.metadata) for cell in tagged(notebook, "demo")
    ]
    run(notebook, tmp_path / "Ada's hw1 (2).ipynb")
    passed = [f"{name} results: All test cases passed!" for name in HW1.settings.questions]
    assert verdicts(notebook) == passed * 2
    for cell in tagged(notebook, "demo"):
        assert "image/png" in cell.outputs[-1].data


def test_answers_pass_where_otter_takes_itself_to_be_on_colab(tmp_path):
    notebook = answered_copy()
    notebook.cells = [cell for cell in notebook.cells if cell not in tagged(notebook, "demo")]
    # Colab keeps no notebook file in the working folder.
    run(notebook, tmp_path / "kept elsewhere", AS_ON_COLAB)
    assert ["All test cases passed" in verdict for verdict in verdicts(notebook)] == [True] * 4
