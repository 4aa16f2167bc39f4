"""An instructor at a terminal, with a tiny synthetic course."""

import csv

from support import essay, notebook, tiny_course
from typer.testing import CliRunner

from pacgrade.cli.app import app

CHECKS = '''
    @pytest.mark.points(6)
    def test_small(student):
        """f is right at 1."""
        assert student.f(1) == 1

    @pytest.mark.points(4)
    def test_large(student):
        """f is right at 50."""
        assert student.f(50) == 50
'''


def work(cap=100, answer=None):
    """Scores 10 by default, 6 with a cap under 50, and 0 with a cap of 0."""
    return notebook(f"def f(x): return min(x, {cap})", *(essay(answer) if answer else ()))


class Desk:
    def __init__(self, root, checks=CHECKS, **options):
        self.root = root
        self.assignment = tiny_course(root, checks, **options)
        self.settings = self.assignment.checks_folder / "assignment.toml"
        self.plain_settings = self.settings.read_text()
        self.out = root / "results" / "tiny"
        self.places = ["--course", root, "--out", root / "results"]

    def __call__(self, command, *arguments, exit_code=0):
        """What it printed. An error for the user is raised."""
        words = [*command.split(), "tiny", *arguments, *self.places]
        done = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
        assert done.exit_code == exit_code, done.output
        return done.output

    def hand_in(self, **works):
        (self.root / "in").mkdir(exist_ok=True)
        for student, content in works.items():
            (self.root / "in" / f"{student}.ipynb").write_bytes(content)
        return self.root / "in"

    def set_policy(self, text):
        self.settings.write_text(f"{self.plain_settings}\n[policy]\n{text}")

    def change_checks(self, old, new):
        path = self.assignment.checks_folder / "test_q.py"
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    def grades(self, column="total"):
        with (self.out / "grades.csv").open(encoding="utf-8", newline="") as file:
            return {row["student"]: row[column] for row in csv.DictReader(file)}

    def feedback(self, student):
        return (self.out / "feedback" / f"{student}.html").read_text("utf-8")
