import ast
import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as text
from nbformat.v4 import new_raw_cell as raw

from pacgrade.authoring import otter_assign
from pacgrade.authoring.build import build, leaks, public_check_failures, render_student_copy
from pacgrade.course import Course
from pacgrade.errors import CourseError

ANSWER = """\
def double(x):
    # BEGIN SOLUTION
    twice_as_much = x + x
    return twice_as_much
    # END SOLUTION"""
TEST = "def test_double(double):\n    assert double(2) == 4, 'twice 2 is 4'"


def question(*, settings="name: q1", answer=ANSWER, test=TEST):
    return [
        raw(f"# BEGIN QUESTION\n{settings}"),
        text("Double a number."),
        raw("# BEGIN SOLUTION"),
        code(answer),
        raw("# END SOLUTION"),
        raw("# BEGIN TESTS"),
        code(test),
        raw("# END TESTS"),
        raw("# END QUESTION"),
    ]


def with_config(config):
    return question(test=f'""" # BEGIN TEST CONFIG\n{config}\n""" # END TEST CONFIG\n{TEST}')


def demo(source):
    return code(source, metadata={"tags": ["demo"]})


@pytest.fixture
def assignment_of(tmp_path):
    (tmp_path / "autograder/hw").mkdir(parents=True)
    (tmp_path / "solutions/hw").mkdir(parents=True)
    (tmp_path / "autograder/course.toml").write_text('title = "Course"\nseed = 1')
    (tmp_path / "autograder/hw/assignment.toml").write_text('title = "HW"\nquestions.q1 = "Q"')

    def write(cells):
        assignment = Course.load(tmp_path).assignment("hw")
        nbformat.write(nbformat.v4.new_notebook(cells=cells), assignment.master)
        return assignment

    return write


def test_the_committed_student_copy_is_not_stale():
    hw1 = Course.shipped().assignment("hw1")
    assert render_student_copy(hw1) == hw1.student_copy.read_bytes(), "run `pacgrade build`"


def test_the_shipped_master_passes_its_public_checks_and_stores_no_output():
    hw1 = Course.shipped().assignment("hw1")
    assert public_check_failures(hw1) == []
    assert not any(cell.get("outputs") for cell in nbformat.read(hw1.master, 4).cells)


def test_the_handout_states_the_limits_that_apply():
    hw1 = Course.shipped().assignment("hw1")
    handout, limits = hw1.student_copy.read_text("utf-8"), hw1.settings.limits
    assert f"may use **{limits.check_seconds:g} seconds**" in handout
    assert f"call it get **{limits.retry_seconds:g} seconds**" in handout
    assert f"stopped after **{limits.statement_seconds:g} seconds**" in handout
    assert f"may use **{limits.memory_mb} MB**" in handout


def test_building_stamps_manual_questions_and_changes_nothing_the_second_time(assignment_of):
    def cells():
        return [
            text("```otter\n# BEGIN QUESTION\nname: why\nmanual: true\npoints: 5\n```\nWhy?"),
            raw("# BEGIN SOLUTION"),
            text("Because of the union bound."),
            raw("# END SOLUTION"),
            raw("# END QUESTION"),
            *question(test=TEST + " + \"'''ε\""),
            raw("# BEGIN QUESTION\nname: plot\nmanual: true"),
            text("Plot it."),
            raw("# BEGIN SOLUTION"),
            code("%matplotlib inline\nheights = [double(1), double(2)]  # SOLUTION"),
            code("def draw():  # provided\n    print(heights)"),
            raw("# END SOLUTION"),
            raw("# END QUESTION"),
        ]

    assignment = assignment_of(cells())
    assert build(assignment)
    assert not build(assignment_of(cells()))
    assert list(assignment.student_copy.parent.iterdir()) == [assignment.student_copy]

    copy = nbformat.read(assignment.student_copy, 4)
    nbformat.validate(copy)
    stamps = [cell.metadata.get("pacgrade", {}).get("question") for cell in copy.cells]
    assert list(filter(None, stamps)) == ["why", "plot", "plot"]
    for name in ("why", "plot"):
        prompt = copy.cells[stamps.index(name) - 1]
        assert prompt.source.endswith(f"<!-- pacgrade question: {name} -->")
    sources = "\n".join(cell.source for cell in copy.cells)
    assert "heights = ..." in sources
    assert "union bound" not in sources
    assert "twice_as_much" not in sources
    (setup,) = [cell for cell in copy.cells if "otter_setup" in cell.metadata.get("tags", ())]
    test_files = ast.literal_eval(ast.parse(setup.source).body[-1].value.args[0])
    assert TEST + " + \"'''ε\"" in test_files["q1"]


@pytest.mark.parametrize(
    ("answer", "problem"),
    [
        ("x = 42", "nothing in this solution cell is marked"),
        (ANSWER + "\ndef triple(x):\n    return 3 * x", "nothing in triple is marked"),
        (ANSWER.lower(), "line 2: .* Did you mean '# BEGIN SOLUTION'"),
        (ANSWER.replace("SOLUTION", "SOLUTON"), "Did you mean '# BEGIN SOLUTION'"),
        (ANSWER + "\nx = 42  # solution", "line 6: .* Did you mean '# SOLUTION'"),
        (ANSWER.replace("# END SOLUTION", ""), "line 2: .* has no '# END SOLUTION'"),
        (ANSWER.replace("# BEGIN SOLUTION", ""), "line 5: .* has no '# BEGIN SOLUTION'"),
        ("x = max(  # SOLUTION\n    41, 42)", "the rest of this statement would ship"),
        ("x = max(41,\n    42)  # SOLUTION", "the rest of this statement would ship"),
        ("if ready:  # SOLUTION\n    x = 42", "the rest of this statement would ship"),
        ("x: int = 42  # SOLUTION", "annotated assignment drops its name"),
        ("x = = 42  # SOLUTION", "line 1 is not Python"),
    ],
)
def test_an_answer_that_would_ship_is_refused(assignment_of, answer, problem):
    assignment = assignment_of(question(answer=answer))
    with pytest.raises(CourseError, match=rf"hw\.ipynb: question q1, cell 4: .*{problem}"):
        build(assignment)
    assert not assignment.student_copy.exists()


@pytest.mark.parametrize(
    ("cells", "problem"),
    [
        (with_config("points: 2"), "points would not count"),
        (with_config("hidden: true"), "would never run"),
        (question(test=f"# HIDDEN\n{TEST}"), "would never run"),
        (with_config('failure_message: say "four"'), "SyntaxError for students"),
        (with_config("success_message: |\n  well\n  done"), "SyntaxError for students"),
        (question(test="def test(double):\n    break"), "SyntaxError for students"),
        (question(test="assert double(2) == 4"), "one plain function"),
        (question(test=f'""" # BEGIN TEST CONFIG\n{TEST}'), "has no '# END TEST CONFIG'"),
    ],
)
def test_a_public_test_that_would_not_work_is_refused(assignment_of, cells, problem):
    with pytest.raises(CourseError, match=rf"hw\.ipynb: question q1, cell 7: .*{problem}"):
        build(assignment_of(cells))


def replacing(position, cell):
    cells = question()
    cells[position] = cell
    return cells


@pytest.mark.parametrize(
    ("cells", "problem"),
    [
        (question(settings="name: q1\npoints: 3"), "q1, cell 1: otter's points would not count"),
        (question(settings="name: q2"), "q2, cell 1: .*assignment.toml lists only q1"),
        (question(settings="name: q1\nmanual: true"), "q1, cell 1: it is manual"),
        (question(settings="points: 0"), "cell 1: a question needs a `name:`"),
        (question(settings="name: [q1"), "cell 1: its settings are not a YAML mapping"),
        ([text("Nothing yet.")], "has no question q1"),
        (question() + question(), "q1, cell 10: an earlier question has the same name"),
        (question()[:7] + question()[6:], "q1, cell 8: a second test named test_double"),
        (question()[:-1], "q1, cell 1: no raw cell '# END QUESTION'"),
        (replacing(2, raw("# BEGIN SOLUTON")), "q1, cell 3: otter knows no marker"),
        (replacing(2, code("# BEGIN SOLUTION")), "q1, cell 5: '# END SOLUTION' cannot stand"),
        (replacing(1, text("# BEGIN SOLUTION")), "q1, cell 2: line 1: otter ignores"),
        (replacing(1, code(ANSWER)), "q1, cell 2: line 2: otter ignores"),
        (replacing(3, raw("It is 4.")), "q1, cell 4: otter ships raw cells"),
        ([*question(), code("x = 42  # SOLUTION")], "cell 10: line 1: otter ignores"),
        ([*question(), demo("m = 10")], "cell 10: line 1: a demo cell may bind no global"),
        ([*question(), demo("print(m := 10)")], "cell 10: line 1: a demo cell"),
        ([*question(), demo("import math\nfor m in [1]: pass")], "cell 10: line 2: a demo cell"),
        ([*question(), demo("def show():\n    global m")], "cell 10: line 1: a demo cell"),
        ([raw("# ASSIGNMENT CONFIG\nfiles: [a.csv]"), *question()], "`files` is not supported"),
        ([raw("# ASSIGNMENT CONFIG\nruns_on: mars"), *question()], "otter assign failed: .*mars"),
        (
            [*question(), text("Hint: twice_as_much = x + x\nreturn twice_as_much")],
            "q1, cell 4: the student copy holds its solution",
        ),
    ],
)
def test_a_badly_laid_out_master_is_refused(assignment_of, cells, problem):
    with pytest.raises(CourseError, match=rf"hw\.ipynb.*{problem}"):
        build(assignment_of(cells))


def test_an_unreadable_master_is_named(assignment_of):
    assignment = assignment_of([])
    assignment.master.write_text("[]")
    with pytest.raises(CourseError, match=r"hw\.ipynb: not a Jupyter notebook"):
        build(assignment)
    assignment.master.unlink()
    with pytest.raises(CourseError, match=r"hw\.ipynb: cannot read the master"):
        build(assignment)


def test_without_otter_the_way_forward_is_named(assignment_of, monkeypatch):
    monkeypatch.setattr(otter_assign, "find_spec", lambda name: None)
    with pytest.raises(CourseError, match="`author` extra"):
        build(assignment_of(question()))


def test_leaks_are_found_in_cells_and_outputs():
    hw1 = Course.shipped().assignment("hw1")
    clean = hw1.student_copy.read_bytes()
    assert leaks(hw1, clean) == []

    def leaks_with(cell):
        notebook = json.loads(clean)
        notebook["cells"].append(cell)
        return leaks(hw1, json.dumps(notebook).encode())

    output = nbformat.v4.new_output("stream", text="both_true = 0.5**len(hypothesis|concept)")
    (found,) = leaks_with(code("", outputs=[output]))
    assert "question gap" in found
    (found,) = leaks_with(code("x = 1  # end solution"))
    assert "holds the marker" in found
    assert "not a Jupyter notebook" in leaks(hw1, b"{")[0]


@pytest.mark.parametrize(
    ("cells", "failure"),
    [
        (question(answer=ANSWER.replace("x + x", "x")), "cell 7: test_double fails: Assertion"),
        (question(test="def test():\n    assert double(2) == 4"), "cell 7: test fails: NameError"),
        ([code("1 / 0"), *question()], "cell 1: ZeroDivisionError"),
        ([code("raise SystemExit(3)"), *question()], "ended the process with status 3"),
    ],
)
def test_a_master_that_fails_its_public_checks_is_reported(assignment_of, cells, failure):
    (found,) = public_check_failures(assignment_of(cells))
    assert failure in found
