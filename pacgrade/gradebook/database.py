"""The SQLite file: opening it, bringing its schema up to date, and transactions."""

import fcntl
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from pacgrade.errors import PacgradeError

MIGRATIONS = Path(__file__).with_name("migrations")
"""Step N takes the schema from version N - 1 to N. A released step is never edited."""

_APPLICATION_ID = int.from_bytes(b"PACG")
_BUSY_SECONDS = 120


class GradebookError(PacgradeError):
    """The gradebook cannot be read or written. What it held before is still there."""


class Database:
    """Threads may share one, and processes may each open the file."""

    def __init__(self, path: Path, migrations: Path | None = None) -> None:
        self.path = path
        self._migrations = migrations or MIGRATIONS
        self._turn = threading.RLock()
        with self.lock("opening"), self._errors_reported():
            # It holds grades and students' work. SQLite gives its journal the same mode.
            if not path.exists():
                path.touch(0o600)
            self._connection = sqlite3.connect(
                path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
            try:
                self._prepare()
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        self._connection.close()

    def run(self, statement: str, *values: object) -> list[Any]:
        """Its rows. Outside a transaction, a change is on disk when this returns."""
        with self._turn, self._errors_reported():
            return self._connection.execute(statement, values).fetchall()

    def value(self, statement: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.run(statement, *values)
        return rows[0][0] if rows else None

    @contextmanager
    def transaction(self, *, writing: bool = True) -> Iterator[None]:
        """All or nothing. One inside another is part of it. A reader sees one moment."""
        with self._turn:
            if self._connection.in_transaction:
                yield
                return
            try:
                self.run("BEGIN IMMEDIATE" if writing else "BEGIN")
                yield
                self.run("COMMIT")
            finally:
                self._connection.rollback()

    @contextmanager
    def lock(self, name: str, waiting: Callable[[], object] = lambda: None) -> Iterator[None]:
        """One holder at a time, across processes. The system frees it if the holder is killed."""
        with self.path.with_name(f".{name}.lock").open("a") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                waiting()
                fcntl.flock(file, fcntl.LOCK_EX)
            yield

    def _prepare(self) -> None:
        version, steps = self.value("PRAGMA user_version"), sorted(self._migrations.glob("*.sql"))
        is_empty = not self.value("SELECT count(*) FROM sqlite_master")
        if not is_empty and self.value("PRAGMA application_id") != _APPLICATION_ID:
            raise GradebookError(f"{self.path} is not a gradebook. Name another folder with --out.")
        if version > len(steps):
            raise GradebookError(
                f"{self.path} has schema version {version}, and this pacgrade knows up to "
                f"{len(steps)}. Upgrade pacgrade."
            )
        self.run("PRAGMA journal_mode = WAL")
        self.run("PRAGMA synchronous = FULL")
        if version < len(steps):
            self._migrate(version, steps)
        self.run("PRAGMA foreign_keys = ON")

    def _migrate(self, version: int, steps: list[Path]) -> None:
        if version:
            copy = self.path.with_suffix(f".version-{version}{self.path.suffix}")
            copy.touch(0o600)
            with closing(sqlite3.connect(copy)) as backup:
                self._connection.backup(backup)
        script = "\n".join(step.read_text("utf-8") for step in steps[version:])
        # SQLite rolls back changes of schema too, so a failure leaves the old version whole.
        self._connection.executescript(
            f"BEGIN IMMEDIATE;\n{script}\nPRAGMA application_id = {_APPLICATION_ID};\n"
            f"PRAGMA user_version = {len(steps)};\nCOMMIT;"
        )

    @contextmanager
    def _errors_reported(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if type(error) not in (sqlite3.OperationalError, sqlite3.DatabaseError):
                raise
            advice = "It is damaged: restore it from a backup."
            if isinstance(error, sqlite3.OperationalError):
                advice = "Nothing stored is lost. Check the disk, then run the same command again."
            raise GradebookError(f"{self.path}: {error}. {advice}") from None
