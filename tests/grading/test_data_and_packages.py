import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import grade, notebook, tiny_course

from pacgrade.checks import close_to
from pacgrade.course import Course
from pacgrade.errors import CourseError
from pacgrade.grading.pool import Pool
from pacgrade.grading.scripts import show
from pacgrade.sandbox import replies

CHECKS = '''
    import pandas as pd

    @pytest.mark.points(1)
    def test_fit(student):
        """f predicts by the line through the data."""
        assert as_mapping(student.f(pd.DataFrame({"x": [5]}, index=["a"]))) == {"a": close_to(10)}
'''
ANSWER = """
    import pandas as pd
    from sklearn.linear_model import LinearRegression

    data = pd.read_csv("data/line.csv")
    open("data/line.csv", "w").write("spoilt for the next student")
    def f(table):
        model = LinearRegression().fit(data[["x"]], data.y)
        return pd.Series(model.predict(table), table.index)
"""


def course_with(root, settings):
    path = tiny_course(root, CHECKS).checks_folder / "assignment.toml"
    path.write_text(f"{settings}\n{path.read_text()}")
    (root / "assignments/tiny/data").mkdir()
    (root / "assignments/tiny/data/line.csv").write_text("x,y\n1,2\n2,4\n")
    return Course.load(root).assignment("tiny")


def test_answers_can_use_data_files_and_further_packages(tmp_path):
    settings = 'files = ["data/line.csv"]\npackages = ["pandas>=2", "scikit-learn"]'
    with Pool(course_with(tmp_path, settings), jobs=1) as pool:
        assert [grade(pool, notebook(ANSWER)).total for _ in range(2)] == [1, 1]


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ('packages = ["pandas<1"]', "pip install 'pandas<1'"),
        ('files = ["absent.csv"]', "absent.csv is no file"),
        ('files = ["../../autograder/course.toml"]', "is not a data file"),
        ("pakages = []", "assignment.toml: .*unknown field `pakages`"),
        ("files = [", r"assignment.toml: .*line 2"),
    ],
)
def test_a_mistake_in_the_settings_is_named(tmp_path, settings, problem):
    with pytest.raises(CourseError, match=problem), Pool(course_with(tmp_path, settings)) as pool:
        grade(pool, notebook(ANSWER))


def sent(value):
    writer = replies.Writer(id)
    writer.write(value)
    return replies.decode(writer.finish(), None)[0][0]


FRAME = pd.DataFrame(
    {
        "n": [1, 2],
        "x": [0.5, np.nan],
        "word": ["a", None],
        "day": pd.to_datetime(["2027-01-01"] * 2),
    }
)


@pytest.mark.parametrize(
    "table", [FRAME, FRAME[:0], FRAME.x, FRAME.set_index(["day", "n"]), FRAME.describe()]
)
def test_a_table_arrives_equal(table):
    assert (sent(table) == close_to(table)) is True


def test_order_and_types_are_form_and_values_and_labels_are_not():
    table = FRAME[["n", "x"]]
    assert sent(table[["x", "n"]][::-1].astype(float)) == close_to(table)
    assert eval(show(sent(table))) == close_to(table)
    for other in (table + 1e-3, table[:1], table.rename(index={0: 7}), table.n, None, 1):
        assert (sent(other) == close_to(table)) is False


CELLS = st.none() | st.integers(0, 2) | st.text(max_size=1) | st.tuples(st.integers(0, 1))
PARTS = st.recursive(CELLS, lambda inner: st.lists(inner, max_size=2))


@given(st.booleans(), PARTS, PARTS, PARTS)
def test_any_forged_table_is_a_table_or_a_refusal(is_frame, index, names, columns):
    writer = replies.Writer(id)
    writer._container(replies.TABLE, (is_frame, index, names, columns), 0)
    try:
        [table], _ = replies.decode(writer.finish(), None)
    except replies.MalformedReply:
        return
    assert len(table) == len(index)
