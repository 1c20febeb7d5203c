"""run.db: every candidate of a run, in SQLite."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, suppress
from itertools import takewhile
from pathlib import Path
from time import monotonic
from typing import Self

from evolve.errors import RunError
from evolve.run.rows import FORMAT, SCHEMA, TRAITS, from_row, to_row
from evolve.search.candidates import Candidate

COMMIT_SECONDS = 1.0
"""Commits are no more frequent, but for finds. Candidates lost in a crash are bred again from the rest."""
LOCKED_SECONDS = 600
"""How long a commit waits for a reader, such as a slow query in the sqlite3 shell."""


class Store:
    """Holds candidates 0 to n with no gap. Only a run's main process writes it.

    It keeps SQLite's rollback journal and full syncing: a write-ahead log does not work over a network.
    """

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        connection.row_factory = sqlite3.Row
        self._committed = monotonic()

    @classmethod
    def create(cls, path: Path, meta: Mapping[str, str]) -> Self:
        """A store to write to. If the file holds one, that is opened as it is."""
        with ExitStack() as undo:
            store = cls(undo.enter_context(closing(sqlite3.connect(path))))
            if not store._holds_run(path):
                store._connection.executescript(SCHEMA)
                store.set_meta(format=str(FORMAT), **meta)
            store._write(TRAITS)
            undo.pop_all()
        return store

    @classmethod
    def open(cls, path: Path) -> Self:
        # After a kill even a reader may have to write, to roll the last commit back.
        address = f"{path.absolute().as_uri()}?mode=rw"
        with ExitStack() as undo:
            try:
                store = cls(undo.enter_context(closing(sqlite3.connect(address, uri=True))))
                if not store._holds_run(path):
                    raise RunError(f"{path} is empty: its run has stored nothing yet.")
            except sqlite3.DatabaseError as error:
                problem = "cannot be read" if path.is_file() else "is not a ludogen run"
                raise RunError(f"{path} {problem}: {error}.") from None
            undo.pop_all()
        return store

    @classmethod
    def copy_of(cls, path: Path) -> Self:
        """A copy in memory. A slow reader of the file itself would hold up the run that is writing it."""
        copy = sqlite3.connect(":memory:")
        with cls.open(path) as original:
            original._connection.backup(copy)
        return cls(copy)

    def meta(self) -> dict[str, str]:
        return {row["key"]: row["value"] for row in self._connection.execute("SELECT * FROM meta")}

    def set_meta(self, **values: str) -> None:
        for pair in values.items():
            self._write("INSERT OR REPLACE INTO meta VALUES (?, ?)", pair)
        self._commit()

    def add(self, candidate: Candidate) -> None:
        row = to_row(candidate)
        self._write(f"INSERT INTO candidates ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)
        if candidate.is_find or monotonic() - self._committed >= COMMIT_SECONDS:
            self._commit()

    def count(self) -> int:
        (count,) = self._connection.execute("SELECT ifnull(max(number) + 1, 0) FROM candidates").fetchone()
        return int(count)

    def damage(self) -> str | None:
        """What is wrong with the file, if anything."""
        (check,) = self._connection.execute("PRAGMA quick_check(1)").fetchone()
        if check != "ok":
            return " ".join(check.split())
        (rows,) = self._connection.execute("SELECT count(*) FROM candidates").fetchone()
        return None if rows == self.count() else f"it lacks {self.count() - rows} of its candidates"

    def seeds(self) -> list[Candidate]:
        return list(takewhile(lambda candidate: candidate.is_seed, self.candidates()))

    def candidates(self) -> Iterator[Candidate]:
        return map(from_row, self._connection.execute("SELECT * FROM candidates ORDER BY number"))

    def candidate(self, number: int) -> Candidate:
        query = "SELECT * FROM candidates WHERE number = ?"
        return from_row(self._connection.execute(query, (number,)).fetchone())

    def finds(self) -> list[Candidate]:
        """The new viable games, best first."""
        return list(self.each_find())

    def each_find(self) -> Iterator[Candidate]:
        query = (
            "SELECT number FROM candidates WHERE reason IS NULL AND parents != '[]' ORDER BY -fitness, number"
        )
        return (self.candidate(number) for (number,) in self._connection.execute(query).fetchall())

    def traits(self, number: int) -> dict[str, str] | None:
        """What was kept of a find's description, which is slow to work out. The table may be missing."""
        row = None
        with suppress(sqlite3.OperationalError):
            row = self._connection.execute("SELECT traits FROM traits WHERE number = ?", (number,)).fetchone()
        return None if row is None else dict(json.loads(row["traits"]))

    def keep_traits(self, number: int, traits: Mapping[str, str]) -> None:
        self._write("INSERT OR REPLACE INTO traits VALUES (?, ?)", (number, json.dumps(traits)))

    def close(self) -> None:
        try:
            self._connection.commit()
        finally:
            self._connection.close()

    def _holds_run(self, path: Path) -> bool:
        """False if the file is empty, as a start that was cut short leaves it."""
        query = "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        try:
            found, tables = self._connection.execute(query).fetchone()
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_NOTADB:
                raise
            raise RunError(f"{path} is not a ludogen run: {error}.") from None
        if found > FORMAT:
            raise RunError(f"{path} has format {found}: upgrade ludogen.")
        if found != FORMAT and (found or tables):
            raise RunError(f"{path} is not a ludogen run.")
        return bool(found)

    def _write(self, statement: str, values: tuple[object, ...] | Mapping[str, object] = ()) -> None:
        try:
            self._connection.execute(statement, values)
        except sqlite3.OperationalError:
            # On a full disk SQLite may or may not have undone the whole transaction.
            self._connection.rollback()
            raise

    def _commit(self) -> None:
        deadline = monotonic() + LOCKED_SECONDS
        while self._connection.in_transaction:
            try:
                self._connection.commit()
            except sqlite3.OperationalError as error:
                # Each attempt waits a few seconds, and Ctrl-C is heard between them.
                may_retry = error.sqlite_errorcode == sqlite3.SQLITE_BUSY and self._connection.in_transaction
                if not may_retry or monotonic() > deadline:
                    self._connection.rollback()
                    raise
        self._committed = monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
