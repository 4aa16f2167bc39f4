-- Columns named `record` hold JSON: the types are in lti/registration.py, state.py and outbox.py.

CREATE TABLE registrations (
    issuer TEXT NOT NULL,
    client_id TEXT NOT NULL,
    record BLOB NOT NULL,
    PRIMARY KEY (issuer, client_id)
);

CREATE TABLE invitations (
    secret_hash TEXT PRIMARY KEY,
    expires REAL NOT NULL
);

-- A course of an LMS. Its id names the folder of its gradebook, so none is ever used again.
CREATE TABLE courses (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    issuer TEXT NOT NULL,
    client_id TEXT NOT NULL,
    deployment TEXT NOT NULL,
    context TEXT NOT NULL,
    UNIQUE (issuer, client_id, deployment, context)
);

CREATE TABLE links (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    course INTEGER NOT NULL REFERENCES courses,
    resource TEXT NOT NULL,
    record BLOB NOT NULL,
    UNIQUE (course, resource)
);

CREATE TABLE outbox (
    link INTEGER NOT NULL REFERENCES links,
    subject TEXT NOT NULL,
    -- When to try next. NULL once the LMS has the score.
    due REAL,
    record BLOB NOT NULL,
    PRIMARY KEY (link, subject)
);
CREATE INDEX outbox_by_due ON outbox (due) WHERE due IS NOT NULL;
