import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from desks import Desk, work

from pacgrade.gradebook import database
from pacgrade.gradebook.database import GradebookError
from pacgrade.gradebook.store import FILE_NAME, Gradebook

VERSION_1 = Path(__file__).with_name("synthetic_version_1.sql")


@pytest.fixture
def out(tmp_path):
    (tmp_path / "results").mkdir()
    with closing(sqlite3.connect(tmp_path / "results" / FILE_NAME)) as connection:
        connection.executescript(VERSION_1.read_text("utf-8"))
    return tmp_path / "results"


@pytest.fixture
def next_step(tmp_path, monkeypatch):
    folder = shutil.copytree(database.MIGRATIONS, tmp_path / "migrations")
    monkeypatch.setattr(database, "MIGRATIONS", folder)
    return folder / "9999_next.sql"


def assert_whole(root):
    desk = Desk(root, written=True)
    desk("report")
    assert desk.grades() == {"ada": "14", "bo": "7"}
    assert "Well put" in desk.feedback("ada")
    with Gradebook.open(root / "results") as book:
        assert book.files(1)[0].data == work(answer="Because")


def test_version_1_opens_whole(tmp_path, out):
    assert_whole(tmp_path)


def test_a_migration_keeps_the_data_and_a_copy(tmp_path, out, next_step):
    next_step.write_text("CREATE TABLE added (x);")
    assert_whole(tmp_path)
    assert (out / "gradebook.version-1.sqlite3").exists()
    next_step.unlink()
    with pytest.raises(GradebookError, match="Upgrade pacgrade"):
        Gradebook.open(out)


def test_a_migration_that_fails_leaves_the_old_version(tmp_path, out, next_step):
    next_step.write_text("DROP TABLE files; SELECT * FROM nowhere;")
    with pytest.raises(GradebookError, match="nowhere"):
        Gradebook.open(out)
    next_step.unlink()
    assert_whole(tmp_path)


def test_the_audit_trail_only_grows(out):
    with Gradebook.open(out) as book, pytest.raises(sqlite3.IntegrityError, match="only grows"):
        book.database.run("DELETE FROM entries")


def test_another_file_is_left_alone(tmp_path):
    (tmp_path / FILE_NAME).write_text("Not a database, and long enough to be read as one." * 9)
    with pytest.raises(GradebookError, match="restore it from a backup"):
        Gradebook.open(tmp_path)
