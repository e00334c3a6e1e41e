"""The state folder's SQLite file: opening, checking, versions and transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mien.signals import MienError
from mien.storage.erasures import mark_erasure

FILE_NAME = "memory.sqlite3"
APPLICATION_ID = 0x4D69656E  # "Mien"
BUSY_TIMEOUT_S = 20.0

# One entry for each version of the format. A release only ever appends to this.
MIGRATIONS = (
    (
        """CREATE TABLE people (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            name_digest TEXT NOT NULL UNIQUE,
            name TEXT NOT NULL,
            attitude REAL,
            attitude_unix_s REAL,
            relationship TEXT NOT NULL DEFAULT '{}',
            last_unix_s REAL
        )""",
        """CREATE TABLE memories (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            text TEXT NOT NULL,
            kind TEXT NOT NULL,
            said_unix_s REAL NOT NULL,
            source TEXT NOT NULL,
            confidence REAL NOT NULL,
            status TEXT NOT NULL,
            permission TEXT NOT NULL,
            importance REAL NOT NULL,
            valence REAL NOT NULL,
            mentions INTEGER NOT NULL,
            due TEXT,
            replaced_by INTEGER,
            meaning BLOB
        )""",
        "CREATE INDEX memories_by_person ON memories (person)",
        """CREATE TABLE copies (
            memory INTEGER NOT NULL REFERENCES memories ON DELETE CASCADE,
            path TEXT NOT NULL,
            PRIMARY KEY (memory, path)
        )""",
        "CREATE TABLE personas (digest TEXT PRIMARY KEY, soul_text TEXT NOT NULL)",
    ),
    (
        # What was told before stays private: nobody had been told that it might be shared.
        "ALTER TABLE memories ADD COLUMN shared INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE memories ADD COLUMN addressee TEXT",
        "CREATE INDEX messages ON memories (addressee) WHERE addressee IS NOT NULL",
        "CREATE INDEX lab_facts ON memories (shared) WHERE shared",
        "ALTER TABLE people ADD COLUMN apologies_unix_s TEXT NOT NULL DEFAULT '[]'",
    ),
)


class Database:
    """A rollback journal, not a write-ahead log: a log would keep forgotten words while anyone reads."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self.place = ":memory:" if folder is None else str(folder / FILE_NAME)
        if folder is not None:
            folder.mkdir(parents=True, exist_ok=True)
            if not Path(self.place).exists():
                Path(self.place).touch(mode=0o600)
        with self._explained():
            self._connection = sqlite3.connect(
                self.place, timeout=BUSY_TIMEOUT_S, isolation_level=None, check_same_thread=False
            )
        try:
            self._prepare()
        except MienError:
            self.close()
            raise

    def _prepare(self) -> None:
        with self._explained():
            for pragma in ("foreign_keys = ON", "secure_delete = ON", "synchronous = EXTRA"):
                self._connection.execute(f"PRAGMA {pragma}")
        with self.reading():
            if (finding := self._pragma("quick_check(1)")) != "ok":
                raise self.damaged(str(finding).splitlines()[-1])
            if self._version() == len(MIGRATIONS):
                return
        with self.writing() as sql:
            for statements in MIGRATIONS[self._version() :]:
                for statement in statements:
                    sql.execute(statement)
            sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            sql.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _version(self) -> int:
        if self._pragma("schema_version") and self._pragma("application_id") != APPLICATION_ID:
            raise self.damaged("it is another program's database")
        version = int(self._pragma("user_version"))
        if version > len(MIGRATIONS):
            raise MienError(f"{self.place}: written by a newer Mien (format {version}); upgrade to open it")
        return version

    def _pragma(self, name: str) -> int | str:
        value: int | str = self._connection.execute(f"PRAGMA {name}").fetchone()[0]
        return value

    def outside_changes(self) -> int:
        """A number that changes whenever another process has written."""
        return int(self._pragma("data_version"))

    def own_changes(self) -> int:
        return self._connection.total_changes

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._explained(), self._connection:
            self._connection.execute("BEGIN")
            yield self._connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of it is on the disk when the block ends, or none of it is."""
        with self._explained(), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield self._connection

    def scrub(self) -> None:
        """Rewrite the file. Deleting zeroes a row, but not the stale copies left when pages were split."""
        mark_erasure(self._folder)
        with self._explained():
            self._connection.execute("PRAGMA temp_store = MEMORY")
            self._connection.execute("VACUUM")

    def damaged(self, cause: str) -> MienError:
        return MienError(
            f"{self.place}: damaged ({cause}). It was left untouched: "
            "restore it from a backup, or move it away to start afresh"
        )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:  # full, locked or read-only
            raise MienError(f"{self.place}: {error}") from None
        except sqlite3.DatabaseError as error:
            raise self.damaged(str(error)) from None

    def close(self) -> None:
        self._connection.close()
