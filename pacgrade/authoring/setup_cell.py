"""The cell that gives students `grader`.

otter's own cell looks for the notebook by its file name, which fails once the file is renamed and
on Colab. This one carries the tests, and keeps its imports local: the grader skips it, so an
answer must not come to depend on them.
"""

import ast

from pacgrade.authoring.master import Json
from pacgrade.authoring.public_checks import PublicCheck

SETUP_TAG = "otter_setup"

LOADER = '''\
# @title Run this cell to load the public checks. There is no need to read or change it.
def load_public_checks(sources):
    """Write the checks to a temporary folder, so that they work wherever this file is."""
    import importlib.util, pathlib, subprocess, sys, tempfile

    if "google.colab" in sys.modules and not importlib.util.find_spec("otter"):
        subprocess.check_call([sys.executable, "-m", "pip", "install", "-q", "otter-grader"])
    import otter

    folder = tempfile.mkdtemp(prefix="public-checks-")
    for question, source in sources.items():
        pathlib.Path(folder, question + ".py").write_text(source, errors="backslashreplace")
    return otter.Notebook(tests_dir=folder)
'''


def setup_cell(test_files: dict[str, str], checks: list[PublicCheck]) -> Json:
    entries = "".join(
        f'\n"{question}": {_literal(_as_written(source, checks, question))},\n'
        for question, source in test_files.items()
    )
    return {
        "cell_type": "code",
        "execution_count": None,
        "outputs": [],
        "source": f"{LOADER}\n\ngrader = load_public_checks({{\n{entries}}})",
        "metadata": {
            "tags": [SETUP_TAG],
            "editable": False,
            "deletable": False,
            # Folded away, in Jupyter and on Colab.
            "jupyter": {"source_hidden": True},
            "cellView": "form",
        },
    }


def _as_written(test_file: str, checks: list[PublicCheck], question: str) -> str:
    """Undo otter's `ast.unparse`, whose long lines differ from one Python version to the next."""
    for check in checks:
        if check.cell.question and check.cell.question.name == question:
            test_file = test_file.replace(ast.unparse(ast.parse(check.source)), check.source)
    return test_file.strip() + "\n"


def _literal(text: str) -> str:
    return repr(text) if "'''" in text else f"r'''\n{text}'''"
