"""The history's tables, as the steps that lead from an empty file to each format."""

import sqlite3

APPLICATION = int.from_bytes(b"SRMQ")
_TO_FORMAT_1 = (
    f"PRAGMA application_id = {APPLICATION}",
    """CREATE TABLE answers (
        id INTEGER PRIMARY KEY,
        at TEXT NOT NULL,
        topic TEXT NOT NULL,
        form TEXT NOT NULL,
        difficulty TEXT NOT NULL,
        given TEXT NOT NULL,
        correct INTEGER NOT NULL,
        hinted INTEGER NOT NULL,
        mistakes TEXT NOT NULL,
        tempted TEXT NOT NULL
    )""",
)
_TO_FORMAT_2 = (
    """CREATE TABLE attempts (
        id INTEGER PRIMARY KEY,
        at TEXT NOT NULL,
        topic TEXT NOT NULL,
        difficulty TEXT NOT NULL,
        in_exam INTEGER NOT NULL,
        reopened INTEGER NOT NULL,
        hinted INTEGER NOT NULL,
        scored INTEGER NOT NULL,
        share TEXT NOT NULL,
        seconds INTEGER,
        digest TEXT,
        question TEXT
    )""",
    "ALTER TABLE answers ADD COLUMN attempt INTEGER REFERENCES attempts",
    # An answer was a whole question, except in `trace`, whose parts cannot be joined again.
    "UPDATE answers SET attempt = id WHERE topic != 'trace'",
    """INSERT INTO attempts
        SELECT id, at, topic, difficulty, 0, 0, hinted, 1, correct, NULL, NULL, NULL
        FROM answers WHERE attempt IS NOT NULL""",
)
_STEPS = (_TO_FORMAT_1, _TO_FORMAT_2)
FORMAT = len(_STEPS)


def upgrade(database: sqlite3.Connection) -> None:
    """Within the caller's transaction."""
    (found,) = database.execute("PRAGMA user_version").fetchone()
    for step in _STEPS[found:]:
        for statement in step:
            database.execute(statement)
    database.execute(f"PRAGMA user_version = {FORMAT}")
