-- Columns named `record` hold JSON: the types are in records.py, students.py and results.py.

CREATE TABLE students (
    key TEXT PRIMARY KEY,
    record BLOB NOT NULL
);

-- What the checks of each version are worth.
CREATE TABLE outlines (
    assignment TEXT NOT NULL,
    checks_version TEXT NOT NULL,
    record BLOB NOT NULL,
    PRIMARY KEY (assignment, checks_version)
);

-- The one version by which the whole class is scored.
CREATE TABLE assignments (
    name TEXT PRIMARY KEY,
    checks_version TEXT NOT NULL
);

-- Small things that a command remembers, such as where grades are exported to.
CREATE TABLE settings (
    assignment TEXT NOT NULL,
    name TEXT NOT NULL,
    record BLOB NOT NULL,
    PRIMARY KEY (assignment, name)
);

CREATE TABLE attempts (
    id INTEGER PRIMARY KEY,
    assignment TEXT NOT NULL,
    source TEXT NOT NULL,
    digest TEXT NOT NULL,
    -- The order of arrival. Bytes that come back under their source move to the end.
    arrival INTEGER NOT NULL,
    received_at TEXT NOT NULL,
    record BLOB NOT NULL,
    UNIQUE (assignment, source, digest)
);
CREATE INDEX attempts_by_arrival ON attempts (arrival);

CREATE TABLE files (
    attempt INTEGER NOT NULL REFERENCES attempts,
    position INTEGER NOT NULL,
    name TEXT NOT NULL,
    -- zlib
    data BLOB NOT NULL,
    PRIMARY KEY (attempt, position)
);

-- In place of the files, where they could not be read.
CREATE TABLE refusals (
    attempt INTEGER PRIMARY KEY REFERENCES attempts,
    status TEXT NOT NULL,
    message TEXT NOT NULL
);

CREATE TABLE owners (
    attempt INTEGER NOT NULL REFERENCES attempts,
    student TEXT NOT NULL REFERENCES students,
    PRIMARY KEY (attempt, student)
);
CREATE INDEX owners_by_student ON owners (student);

CREATE TABLE results (
    attempt INTEGER NOT NULL REFERENCES attempts,
    checks_version TEXT NOT NULL,
    status TEXT NOT NULL,
    scorecard BLOB NOT NULL,
    record BLOB NOT NULL,
    PRIMARY KEY (attempt, checks_version)
);

-- The audit trail. Overrides, extensions and marks are stored nowhere else.
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    assignment TEXT NOT NULL,
    student TEXT REFERENCES students,
    record BLOB NOT NULL
);
CREATE INDEX entries_by_student ON entries (student, assignment);

CREATE TRIGGER entries_are_never_deleted BEFORE DELETE ON entries
BEGIN SELECT RAISE(ABORT, 'the audit trail only grows'); END;

CREATE TRIGGER entries_are_never_changed BEFORE UPDATE OF record ON entries
BEGIN SELECT RAISE(ABORT, 'the audit trail only grows'); END;
