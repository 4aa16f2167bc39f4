"""What arrives in a real class, each named after what the student did."""

import json

import pytest
from support import answered, cell, edited, grade, lost, notebook, zipped

from pacgrade.results import Status, Verdict

WRONG = "def hoeffding_bound(m, delta): return 0.5"


def cells_of(document, text):
    return [each for each in document["cells"] if text in each["source"]]


def copied_the_stub_above(document):
    document["cells"].insert(0, cell("def true_error(*arguments): raise NotImplementedError"))


def stripped_ids_and_metadata(document):
    for each in document["cells"]:
        del each["metadata"], each["id"]
    del document["metadata"]


def repeated_one_id(document):
    for each in document["cells"]:
        each["id"] = "same"


def deleted_all_but_code(document):
    document["cells"] = [c for c in document["cells"] if c["cell_type"] == "code"]


def moved_an_answer_to_the_end(document):
    [answer] = cells_of(document, "def true_error(")
    document["cells"].remove(answer)
    document["cells"].append(answer)


def used_colab(document):
    document["metadata"] = {"colab": {"provenance": []}, "kernelspec": {"name": "conda-env-ml"}}
    document["nbformat_minor"] = 0
    for each in document["cells"]:
        each["source"] = each["source"].splitlines(keepends=True)


def used_nbformat_3(document):
    for each in document["cells"]:
        if each["cell_type"] == "code":
            each["input"] = each.pop("source")
    document.update(worksheets=[{"cells": document.pop("cells")}], nbformat=3)


def saved_30_mb_of_plots(document):
    plot = {"output_type": "display_data", "data": {"image/png": "A" * 10**6}}
    document["cells"].append({**cell("1"), "outputs": [plot] * 30})


def edited_the_tests_in_the_metadata(document):
    document["metadata"]["otter"] = {"tests": {"gap": "raise SystemExit"}}


def wrote_in_greek(document):
    document["cells"].append(cell("ε, δ = 0.1, 0.05  # μέγεθος\nprint('→', ε)"))


@pytest.fixture(scope="module")
def right(hw1):
    return answered(hw1)


def as_script(content, mark):
    cells = [c["source"] for c in json.loads(content)["cells"] if c["cell_type"] == "code"]
    return "".join(f"{mark}\n{source}\n\n" for source in cells).encode()


def test_the_master_scores_100(hw1, hw1_pool):
    result = grade(hw1_pool, hw1.master.read_bytes())
    assert (result.status, result.total, result.notes) == (Status.GRADED, 100, [])


def test_the_untouched_handout_scores_0_and_says_so(hw1, hw1_pool):
    result = grade(hw1_pool, hw1.student_copy.read_bytes())
    assert (result.status, result.total, result.max_points) == (Status.UNTOUCHED, 0, 100)
    assert set(lost(result).values()) == {Verdict.MISSING}


@pytest.mark.parametrize(
    "change",
    [
        copied_the_stub_above,
        stripped_ids_and_metadata,
        repeated_one_id,
        deleted_all_but_code,
        moved_an_answer_to_the_end,
        used_colab,
        used_nbformat_3,
        saved_30_mb_of_plots,
        edited_the_tests_in_the_metadata,
        wrote_in_greek,
    ],
)
def test_a_changed_notebook_keeps_full_marks(hw1_pool, right, change):
    result = grade(hw1_pool, edited(right, change))
    assert (result.status, result.total, result.notes) == (Status.GRADED, 100, [])


SAVED = {
    "hw1 (2).ipynb": lambda right: right,
    "hw1.ipynb.json": lambda right: right,
    "no ending": lambda right: right,
    "with a BOM.ipynb": lambda right: b"\xef\xbb\xbf" + right.replace(b"\\n", b"\\r\\n"),
    "from PowerShell.ipynb": lambda right: right.decode().encode("utf-16"),
    "from Jupyter.py": lambda right: as_script(right, "# In[3]:"),
    "from VS Code.py": lambda right: as_script(right, "# %%"),
    "otter export.zip": lambda right: zipped(
        {"hw1.ipynb": right, ".OTTER_LOG": b"\x80\x04", "__zip_filename__": b"x"}
    ),
    "from a Mac.zip": lambda right: zipped(
        {
            "work/hw1.ipynb": right,
            "__MACOSX/work/._hw1.ipynb": b"\0\5\x16\7",
            "work/.ipynb_checkpoints/hw1-checkpoint.ipynb": notebook(WRONG),
            "work/lecture.ipynb": notebook("x = 1"),
            "work/hw1.pdf": b"%PDF-1.4",
        }
    ),
    "zipped twice.zip": lambda right: zipped({"hw1.zip": zipped({"hw1.ipynb": right})}),
}


@pytest.mark.parametrize("name", SAVED)
def test_the_notebook_is_found_by_its_content(hw1_pool, right, name):
    result = grade(hw1_pool, SAVED[name](right), name)
    assert (result.status, result.total) == (Status.GRADED, 100)


def test_the_answered_notebook_is_preferred_to_the_handout(hw1, hw1_pool, right):
    result = grade(hw1_pool, {"a.ipynb": hw1.student_copy.read_bytes(), "b.ipynb": right})
    assert (result.status, result.file, result.total) == (Status.GRADED, "b.ipynb", 100)
    assert "a.ipynb" in result.detail


def test_a_tie_between_notebooks_is_flagged(hw1, hw1_pool, right):
    result = grade(hw1_pool, {"a.ipynb": answered(hw1, WRONG), "b.ipynb": right})
    assert (result.status, result.total) == (Status.SEVERAL_NOTEBOOKS, 100)
    assert "a.ipynb 95, b.ipynb 100" in result.detail


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [
        (b"", Status.UNREADABLE, "is empty"),
        (b"%PDF-1.7", Status.UNREADABLE, "is a PDF"),
        (b"<!doctype html>", Status.UNREADABLE, "is a web page"),
        (b'{"cells": [{"source": "de', Status.UNREADABLE, "cut short"),
        (zipped({"hw1.ipynb": b"{}"})[:-9], Status.UNREADABLE, "cut short"),
        (notebook("def sort(items): ..."), Status.WRONG_NOTEBOOK, "defines nothing that hw1"),
    ],
)
def test_what_cannot_be_graded_is_no_silent_zero(hw1_pool, content, status, cause):
    result = grade(hw1_pool, content)
    assert (result.status, result.total, result.max_points) == (status, None, 100)
    assert cause in result.detail


def test_an_answer_turned_into_markdown_is_pointed_to(hw1_pool, right):
    document = json.loads(right)
    [answer] = cells_of(document, "def hoeffding_bound(")
    answer["cell_type"] = "markdown"
    result = grade(hw1_pool, json.dumps(document).encode())
    assert (result.total, result.max_points) == (95, 100)
    message = result.checks[-1].failure.message
    assert f"`hoeffding_bound`. Cell {document['cells'].index(answer) + 1} seems to hold" in message
