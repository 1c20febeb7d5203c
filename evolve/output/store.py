"""run.db: every candidate of a run, in SQLite."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing
from itertools import takewhile
from pathlib import Path
from textwrap import shorten
from time import monotonic
from typing import Self

from evolve.candidates import Candidate
from evolve.errors import DamagedStore, RunError
from evolve.output.rows import FORMAT, SCHEMA, TRAITS, from_row, to_row, upgrade_from

Values = tuple[object, ...] | Mapping[str, object]
Statement = tuple[str, Values]

COMMIT_SECONDS = 1.0
"""Commits are no more frequent, but for new games. Candidates lost in a crash are bred again from the rest."""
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
    def create(cls, path: Path, is_expected: bool = False) -> Self:
        """A store to write to. If the file holds one, that is checked and opened as it is.

        `is_expected` says that the file has held one, so that it is damaged if it is empty.
        """
        with ExitStack() as undo:
            store = cls(undo.enter_context(closing(_connect(path))))
            if not store._holds_sound_run(path):
                if is_expected:
                    raise DamagedStore.at(path, "it is empty, though the run has written other files")
                store._connection.executescript(SCHEMA)
                store.set_meta(format=str(FORMAT))
            undo.pop_all()
        return store

    @classmethod
    def open(cls, path: Path) -> Self:
        if not path.is_file():
            raise RunError(f"{path} is not a ludogen run: there is no such file.")
        with ExitStack() as undo:
            try:
                # After a kill even a reader may have to write, to roll the last commit back.
                store = cls(undo.enter_context(closing(_connect(path))))
                if not store._holds_sound_run(path):
                    raise RunError(f"{path} is empty: it is damaged, or its run has stored nothing yet.")
            except sqlite3.OperationalError as error:
                raise RunError(f"{path} cannot be read: {error}.") from None
            undo.pop_all()
        return store

    @classmethod
    def copy_of(cls, path: Path) -> Self:
        """A copy in memory. A slow reader of the file itself would hold up the run that is writing it."""
        copy = sqlite3.connect(":memory:")
        with cls.open(path) as original:
            original._connection.backup(copy)
        return cls(copy)

    def upgrade(self) -> None:
        """Brings a store of an earlier format up to date. Reading one needs no upgrade."""
        if (found := self.select("PRAGMA user_version")[0][0]) < FORMAT:
            statements = upgrade_from(found, self.has_table("earlier_verdicts"))
            self.transact(*((statement, ()) for statement in statements))

    def transact(self, *statements: Statement) -> None:
        """Wholly or not at all."""
        self._commit()
        with self._connection:  # Even Ctrl-C undoes it.
            self._write("BEGIN")
            for statement in statements:
                self._write(*statement)
            self._commit()

    def select(self, query: str, *values: object) -> list[sqlite3.Row]:
        return self._connection.execute(query, values).fetchall()

    def meta(self) -> dict[str, str]:
        return {row["key"]: row["value"] for row in self._connection.execute("SELECT * FROM meta")}

    def set_meta(self, **values: str) -> None:
        for pair in values.items():
            self._write("INSERT OR REPLACE INTO meta VALUES (?, ?)", pair)
        self._commit()

    def add(self, candidate: Candidate) -> None:
        row = to_row(candidate)
        self._write(f"INSERT INTO candidates ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)
        if candidate.is_new_game or monotonic() - self._committed >= COMMIT_SECONDS:
            self._commit()

    def count(self) -> int:
        (count,) = self._connection.execute("SELECT ifnull(max(number) + 1, 0) FROM candidates").fetchone()
        return int(count)

    def forget_candidates(self) -> None:
        self._write("DELETE FROM candidates")
        self._commit()

    def seeds(self) -> list[Candidate]:
        return list(takewhile(lambda candidate: candidate.is_seed, self.candidates()))

    def candidates(self) -> Iterator[Candidate]:
        return map(from_row, self._connection.execute("SELECT * FROM candidates ORDER BY number"))

    def candidate(self, number: int) -> Candidate:
        query = "SELECT * FROM candidates WHERE number = ?"
        return from_row(self._connection.execute(query, (number,)).fetchone())

    def new_games(self) -> list[Candidate]:
        """The new viable games, best first."""
        return list(self.each_new_game())

    def each_new_game(self) -> Iterator[Candidate]:
        query = (
            "SELECT number FROM candidates WHERE reason IS NULL AND parents != '[]' ORDER BY -fitness, number"
        )
        return (self.candidate(number) for (number,) in self._connection.execute(query).fetchall())

    def traits(self, number: int) -> dict[str, str] | None:
        """What was kept of a new game's description, which is slow to work out."""
        if not self.has_table("traits"):
            return None
        row = self._connection.execute("SELECT traits FROM traits WHERE number = ?", (number,)).fetchone()
        return None if row is None else _traits(row)

    def keep_traits(self, number: int, traits: Mapping[str, str]) -> None:
        """The first that are kept stay, though the game's file may be written again by another version."""
        self._write(TRAITS)
        self._write("INSERT OR IGNORE INTO traits VALUES (?, ?)", (number, json.dumps(traits)))

    def close(self) -> None:
        try:
            self._connection.commit()
        finally:
            self._connection.close()

    def has_table(self, name: str) -> bool:
        return bool(self.select("SELECT 1 FROM sqlite_master WHERE name = ?", name))

    def _holds_sound_run(self, path: Path) -> bool:
        """False if the file is empty, as a start that was cut short leaves it."""
        try:
            # One transaction, so that a run cannot write between the checks.
            self._connection.execute("BEGIN")
            if not self._holds_run(path):
                return False
            damage = self._damage(path)
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if code == sqlite3.SQLITE_NOTADB:
                raise RunError(f"{path} is damaged, or is not a ludogen run: {error}.") from None
            if code not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR):
                raise
            damage = shorten(str(error), 100)
        except (ValueError, TypeError, LookupError, AttributeError):
            damage = "one of its records cannot be read"
        finally:
            self._connection.rollback()
        if damage:
            raise DamagedStore.at(path, damage)
        return True

    def _holds_run(self, path: Path) -> bool:
        query = "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        found, tables = self._connection.execute(query).fetchone()
        if found > FORMAT:
            raise RunError(f"{path} has format {found}: upgrade ludogen.")
        if found < 1 and (found or tables):
            raise RunError(f"{path} is not a ludogen run.")
        return bool(found)

    def _damage(self, path: Path) -> str | None:
        # SQLite reads the missing end of the last page as zeros, and its own check may not notice.
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        if (lost := self._connection.execute(query).fetchone()[0] - path.stat().st_size) > 0:
            return f"its last {lost:,} bytes are missing"
        (check,) = self._connection.execute("PRAGMA integrity_check(1)").fetchone()
        if check != "ok":
            return " ".join(check.split())
        readers: dict[str, Callable[[sqlite3.Row], object]] = {"meta": dict, "candidates": from_row}
        if self.has_table("traits"):
            readers["traits"] = _traits
        for table, read in readers.items():
            for row in self._connection.execute(f"SELECT * FROM {table}"):
                if any(isinstance(cell, str) and "\0\0" in cell for cell in row):
                    return "one of its records is partly blank"
                read(row)
        (rows,) = self._connection.execute("SELECT count(*) FROM candidates").fetchone()
        return None if rows == self.count() else f"it lacks {self.count() - rows} of its candidates"

    def _write(self, statement: str, values: Values = ()) -> None:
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


def _traits(row: sqlite3.Row) -> dict[str, str]:
    return dict(json.loads(row["traits"]))


def _connect(path: Path) -> sqlite3.Connection:
    """By path, since SQLite refuses the URI of a file on a Windows share."""
    connection = sqlite3.connect(path.absolute())
    connection.execute("PRAGMA fullfsync = ON")  # On macOS a plain sync leaves the data in the drive's cache.
    return connection
