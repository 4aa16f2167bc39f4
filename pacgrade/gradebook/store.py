"""The gradebook of a whole course. Each method is one transaction, on disk when it returns.

Only raw results are stored. standings.py works grades out from them.
"""

import hashlib
import zlib
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath
from typing import NamedTuple, Self, TypeVar

from msgspec import to_builtins
from msgspec.json import decode, encode

from pacgrade.errors import PacgradeError
from pacgrade.gradebook.database import Database
from pacgrade.gradebook.records import Attempt, Entry, Kind, Receipt, Scorecard
from pacgrade.gradebook.students import Student
from pacgrade.results import Outline, Result, Status
from pacgrade.submissions.files import File, Refusal

FILE_NAME = "gradebook.sqlite3"
AUTOMATIC = "pacgrade"
"""The author of entries that no person made."""

# Pictures hardly shrink, and trying would take longer than grading does.
_MOSTLY_PICTURES_BYTES = 2**19

Setting = TypeVar("Setting")


class Stored(NamedTuple):
    """An attempt as `Pool.grade` takes it."""

    book: "Gradebook"
    id: int

    def read(self) -> list[File]:
        return self.book.files(self.id)


class Gradebook:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.transaction = database.transaction
        self._run, self._value = database.run, database.value

    @classmethod
    def open(cls, out: Path, *, create: bool = False) -> Self:
        if create:
            out.mkdir(parents=True, exist_ok=True)
        elif not (out / FILE_NAME).is_file():
            raise PacgradeError(
                f"There is no gradebook in {out}. Run `pacgrade grade`, or name one with --out."
            )
        return cls(Database(out / FILE_NAME))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.database.close()

    @property
    def folder(self) -> Path:
        return self.database.path.parent

    def revision(self) -> int:
        """Differs from the last call's if another process has changed anything since."""
        return int(self._value("PRAGMA data_version"))

    def students(self) -> list[Student]:
        rows = self._run("SELECT record FROM students ORDER BY key")
        return [decode(record, type=Student) for (record,) in rows]

    def save_students(
        self, students: Iterable[Student], merged: Mapping[str, str] | None = None
    ) -> None:
        """`merged` maps old keys to kept ones, which get all that the old ones had."""
        with self.transaction():
            for student in students:
                self._run(
                    "INSERT INTO students VALUES (?, ?) ON CONFLICT DO UPDATE "
                    "SET record = excluded.record WHERE record != excluded.record",
                    *(student.key, encode(student)),
                )
            for old, kept in (merged or {}).items():
                affected = self._run(
                    "SELECT assignment FROM owners JOIN attempts ON id = attempt WHERE student = ?",
                    old,
                )
                self._run("UPDATE OR REPLACE owners SET student = ? WHERE student = ?", kept, old)
                self._run("UPDATE entries SET student = ? WHERE student = ?", kept, old)
                self._run("DELETE FROM students WHERE key = ?", old)
                for (assignment,) in set(affected):
                    self.record(assignment, kept, Entry(Kind.MERGE, AUTOMATIC, f"was also {old}"))

    def add_attempt(
        self,
        assignment: str,
        source: str,
        files: Sequence[File] | Refusal,
        owners: Sequence[str],
        receipt: Receipt,
    ) -> int:
        """Safe to repeat. `source` is the platform's name for the attempt.

        Other bytes under a known source are a new attempt. Whichever bytes came last are the
        latest, and `owners` replace those of every attempt under the source.
        """
        digest = _digest(files)
        with self.transaction():
            known = dict(
                self._run(
                    "SELECT digest, id FROM attempts WHERE assignment = ? AND source = ? "
                    "ORDER BY +arrival",
                    *(assignment, source),
                )
            )
            arrival = self._value("SELECT coalesce(max(arrival), 0) + 1 FROM attempts")
            if digest not in known:
                known[digest] = self._value(
                    "INSERT INTO attempts VALUES (NULL, ?, ?, ?, ?, ?, ?) RETURNING id",
                    *(assignment, source, digest, arrival),
                    *(datetime.now(UTC).isoformat(), encode(receipt)),
                )
                self._save_files(known[digest], files)
            attempt: int = known[digest]
            if digest != list(known)[-1]:
                self._run("UPDATE attempts SET arrival = ? WHERE id = ?", arrival, attempt)
            self.save_receipt(attempt, receipt)
            for each in known.values():
                self._save_owners(each, owners)
            return attempt

    def save_receipt(self, attempt: int, receipt: Receipt) -> None:
        """What an earlier receipt knew and this one does not, such as the time, is kept."""
        with self.transaction():
            old = self._value("SELECT record FROM attempts WHERE id = ?", attempt)
            fields = decode(old) | to_builtins(receipt)
            if receipt.submitted_at and not receipt.due_at:
                fields.pop("due_at", None)  # Whoever knows the time would know of a due date.
            if (record := encode(fields)) != old:
                self._run("UPDATE attempts SET record = ? WHERE id = ?", record, attempt)

    def _save_files(self, attempt: int, files: Sequence[File] | Refusal) -> None:
        if isinstance(files, Refusal):
            self._run("INSERT INTO refusals VALUES (?, ?, ?)", attempt, files.status, files.message)
            return
        for position, file in enumerate(files):
            data = zlib.compress(file.data, 1 if len(file.data) < _MOSTLY_PICTURES_BYTES else 0)
            self._run("INSERT INTO files VALUES (?, ?, ?, ?)", attempt, position, file.name, data)

    def _save_owners(self, attempt: int, owners: Sequence[str]) -> None:
        rows = self._run("SELECT student FROM owners WHERE attempt = ?", attempt)
        if {key for (key,) in rows} != set(owners):
            self._run("DELETE FROM owners WHERE attempt = ?", attempt)
            for key in set(owners):
                self._run("INSERT INTO owners VALUES (?, ?)", attempt, key)

    def owners(self, assignment: str, attempt: int) -> list[str]:
        rows = self._run(
            "SELECT student FROM owners JOIN attempts ON id = attempt "
            "WHERE attempt = ? AND assignment = ? ORDER BY student",
            *(attempt, assignment),
        )
        return [key for (key,) in rows]

    def sources(self, assignment: str) -> dict[str, int]:
        """The latest attempt under each source."""
        query = "SELECT source, id FROM attempts WHERE assignment = ? ORDER BY arrival"
        return dict(self._run(query, assignment))

    def files(self, attempt: int) -> list[File]:
        """Raises the `Refusal` that was stored in their place."""
        for status, message in self._run(
            "SELECT status, message FROM refusals WHERE attempt = ?", attempt
        ):
            raise Refusal(Status(status), message)
        query = "SELECT name, data FROM files WHERE attempt = ? ORDER BY position"
        rows = self._run(query, attempt)
        return [File(name, zlib.decompress(data)) for name, data in rows]

    def stored_bytes(self, student: str) -> int:
        query = (
            "SELECT total(length(data)) FROM owners JOIN files USING (attempt) WHERE student = ?"
        )
        return int(self._value(query, student))

    def attempt_from(self, assignment: str, source: str) -> int | None:
        query = "SELECT max(id) FROM attempts WHERE assignment = ? AND source = ?"
        attempt: int | None = self._value(query, assignment, source)
        return attempt

    def attempts(
        self, assignment: str, version: str, student: str | None = None
    ) -> dict[str, list[Attempt]]:
        """By student, in the order of arrival, as that version of the checks scored them."""
        # With the +, SQLite looks one student up by that index, and not by assignment.
        whose = "assignment = ?" if student is None else "+assignment = ? AND student = ?"
        rows = self._run(
            "SELECT student, id, attempts.record, scorecard FROM attempts "
            "JOIN owners ON owners.attempt = id "
            "LEFT JOIN results ON results.attempt = id AND checks_version = ? "
            f"WHERE {whose} ORDER BY +arrival",
            *(version, assignment, *([] if student is None else [student])),
        )
        found: dict[str, list[Attempt]] = {}
        for key, number, receipt, scorecard in rows:
            scored = scorecard and decode(scorecard, type=Scorecard)
            found.setdefault(key, []).append(Attempt(number, decode(receipt, type=Receipt), scored))
        return found

    def waiting(
        self, assignment: str, version: str, *, retry: bool = True, only: int | None = None
    ) -> list[Stored]:
        """Attempts that this version has not graded; to `retry`, those with a grader error too."""
        which, value = ("assignment", assignment) if only is None else ("id", only)
        rows = self._run(
            "SELECT id FROM attempts LEFT JOIN results ON attempt = id AND checks_version = ? "
            f"WHERE {which} = ? AND (status IS NULL OR status = ?) ORDER BY id",
            *(version, value, Status.GRADER_ERROR if retry else None),
        )
        return [Stored(self, attempt) for (attempt,) in rows]

    def save_result(self, attempt: int, result: Result) -> None:
        """A score, once stored, is never replaced under its version.

        An assignment's first result decides its version. Results of any other are kept beside,
        and count only after `adopt`.
        """
        name, version = result.assignment, result.checks_version
        with self.transaction():
            self._run(
                "INSERT INTO results VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET "
                "(status, scorecard, record) = (excluded.status, excluded.scorecard, "
                "excluded.record) WHERE status = ?",
                *(attempt, version, result.status, encode(Scorecard.of(result)), encode(result)),
                Status.GRADER_ERROR,
            )
            outline = self.outline(name, version)
            if outline is None or (result.checks and not outline.checks):
                record = encode(Outline.of(result))
                self._run("REPLACE INTO outlines VALUES (?, ?, ?)", name, version, record)
            if self.version(name) is None:
                self.adopt(name, version, AUTOMATIC, "first graded")

    def result(self, attempt: int, version: str) -> Result | None:
        query = "SELECT record FROM results WHERE attempt = ? AND checks_version = ?"
        record = self._value(query, attempt, version)
        return None if record is None else decode(record, type=Result)

    def outline(self, assignment: str, version: str) -> Outline | None:
        query = "SELECT record FROM outlines WHERE assignment = ? AND checks_version = ?"
        record = self._value(query, assignment, version)
        return None if record is None else decode(record, type=Outline)

    def version(self, assignment: str) -> str | None:
        """That of the checks whose results count. None until something is graded."""
        query = "SELECT checks_version FROM assignments WHERE name = ?"
        version: str | None = self._value(query, assignment)
        return version

    def adopt(self, assignment: str, version: str, author: str, reason: str) -> None:
        """Score the whole class by this version. regrading.py first says who would move."""
        with self.transaction():
            self._run("REPLACE INTO assignments VALUES (?, ?)", assignment, version)
            self.record(assignment, None, Entry(Kind.CHECKS, author, reason, comment=version))

    def record(self, assignment: str, student: str | None, entry: Entry) -> None:
        """Add to the audit trail. With no student, it is about the whole class."""
        self._run("INSERT INTO entries VALUES (NULL, ?, ?, ?)", assignment, student, encode(entry))

    def trail(self, assignment: str) -> list[tuple[str | None, Entry]]:
        query = "SELECT student, record FROM entries WHERE assignment = ? ORDER BY id"
        return [(key, decode(record, type=Entry)) for key, record in self._run(query, assignment)]

    def entries(self, assignment: str, student: str | None) -> list[Entry]:
        query = "SELECT record FROM entries WHERE student IS ? AND assignment = ? ORDER BY id"
        return [decode(record, type=Entry) for (record,) in self._run(query, student, assignment)]

    def setting(self, assignment: str, name: str, kind: type[Setting]) -> Setting | None:
        query = "SELECT record FROM settings WHERE assignment = ? AND name = ?"
        record = self._value(query, assignment, name)
        return None if record is None else decode(record, type=kind)

    def remember(self, assignment: str, name: str, setting: object) -> None:
        self._run("REPLACE INTO settings VALUES (?, ?, ?)", assignment, name, encode(setting))


def _digest(files: Sequence[File] | Refusal) -> str:
    """Of a name only the ending counts, since zipped and unpacked downloads differ in the rest."""
    parts = (
        [(files.status.value, files.message)]
        if isinstance(files, Refusal)
        else [
            (hashlib.sha256(data).hexdigest(), PurePosixPath(name).suffix) for name, data in files
        ]
    )
    return hashlib.sha256(encode(sorted(parts))).hexdigest()
