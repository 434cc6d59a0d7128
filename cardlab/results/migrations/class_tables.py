"""The tables in a class's file."""

# Entry n takes a file from version n to version n + 1. A released entry is never changed.
MIGRATIONS = (
    """
    CREATE TABLE class (code TEXT NOT NULL, secret TEXT NOT NULL, open INTEGER NOT NULL);
    CREATE TABLE students (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        token_hash TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL
    );
    CREATE TABLE activities (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        started TEXT NOT NULL DEFAULT (datetime('now', 'localtime')),
        plan TEXT NOT NULL,
        revealed INTEGER NOT NULL DEFAULT 0,
        ended INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE work (
        activity INTEGER NOT NULL REFERENCES activities ON DELETE CASCADE,
        student INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
        done TEXT NOT NULL,
        UNIQUE (activity, student)
    );
    """,
    """
    ALTER TABLE class ADD COLUMN names_hidden INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE students ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE students ADD COLUMN joined_after INTEGER NOT NULL DEFAULT 0; -- an activity's id
    ALTER TABLE students ADD COLUMN personal_code TEXT NOT NULL DEFAULT '';
    ALTER TABLE students ADD COLUMN wrong_codes INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE students ADD COLUMN last_wrong_code REAL NOT NULL DEFAULT 0; -- a time
    CREATE TABLE departures (
        token_hash TEXT NOT NULL,
        student INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
        why TEXT NOT NULL,
        UNIQUE (token_hash, student)
    );
    CREATE TABLE records (
        activity INTEGER NOT NULL REFERENCES activities ON DELETE CASCADE,
        key TEXT NOT NULL,
        value TEXT NOT NULL,
        UNIQUE (activity, key)
    );
    """,
    # A record takes the place of activities.revealed, and class_work.py makes the work Attempts.
    """
    INSERT OR IGNORE INTO records SELECT id, 'revealed', '0' FROM activities WHERE revealed
    """,
    """
    CREATE TABLE gradebook (
        kind TEXT NOT NULL,
        id TEXT NOT NULL,
        value TEXT NOT NULL,
        PRIMARY KEY (kind, id)
    )
    """,
)
