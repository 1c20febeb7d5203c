"""run.db: every candidate of a run, in SQLite."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterator, Mapping
from dataclasses import astuple
from pathlib import Path
from typing import Self

from evolve.errors import RunError
from evolve.fitness.estimates import Estimate
from evolve.fitness.verdict import Reason, Stage, Verdict
from evolve.search.candidates import Candidate, Evaluation, Proposal

FORMAT = 1
"""Every later version of ludogen must open this format: add to it, and never change a meaning."""
BATCH = 50
"""The most candidates that wait for a commit. Those lost in a crash can be bred again from the rest."""

SCHEMA = f"""
BEGIN;
PRAGMA user_version = {FORMAT};
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE candidates (
    number INTEGER PRIMARY KEY,
    name TEXT,
    family INTEGER NOT NULL,
    parents TEXT NOT NULL,
    operators TEXT NOT NULL,
    text TEXT,
    pruned TEXT,
    evaluated INTEGER NOT NULL,
    reason TEXT,
    detail TEXT NOT NULL,
    fitness REAL NOT NULL,
    metrics TEXT NOT NULL,
    estimates TEXT NOT NULL,
    stage TEXT NOT NULL,
    fuel INTEGER NOT NULL,
    outline TEXT,
    fingerprint TEXT,
    promise REAL NOT NULL
);
"""


class Store:
    """Holds candidates 0 to n with no gap. Only a run's main process writes it."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        connection.row_factory = sqlite3.Row

    @classmethod
    def create(cls, path: Path, meta: Mapping[str, str]) -> Self:
        connection = sqlite3.connect(path)
        connection.executescript(SCHEMA)
        connection.executemany("INSERT INTO meta VALUES (?, ?)", {"format": str(FORMAT), **meta}.items())
        connection.commit()
        return cls(connection)

    @classmethod
    def open(cls, path: Path) -> Self:
        try:
            connection = sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True)
            (found,) = connection.execute("PRAGMA user_version").fetchone()
        except sqlite3.DatabaseError as error:
            raise RunError(f"{path} is not a ludogen run: {error}.") from None
        if found != FORMAT:
            connection.close()
            problem = f"has format {found}: upgrade ludogen" if found > FORMAT else "is not a ludogen run"
            raise RunError(f"{path} {problem}.")
        return cls(connection)

    @classmethod
    def copy_of(cls, path: Path) -> Self:
        """A copy in memory. A slow reader of the file itself would hold up the run that is writing it."""
        copy = sqlite3.connect(":memory:")
        with cls.open(path) as original:
            original._connection.backup(copy)
        return cls(copy)

    def meta(self) -> dict[str, str]:
        return {row["key"]: row["value"] for row in self._connection.execute("SELECT * FROM meta")}

    def add(self, candidate: Candidate) -> None:
        proposal, evaluation, verdict = candidate.proposal, candidate.evaluation, candidate.verdict
        row = {
            "number": proposal.number,
            "name": candidate.name,
            "family": proposal.family,
            "parents": json.dumps(proposal.parents),
            "operators": json.dumps(proposal.operators),
            "text": proposal.text,
            "pruned": evaluation.pruned,
            "evaluated": candidate.evaluated,
            "reason": verdict.reason,
            "detail": verdict.detail,
            "fitness": verdict.fitness,
            "metrics": json.dumps(dict(verdict.metrics)),
            "estimates": json.dumps({name: astuple(found) for name, found in verdict.estimates.items()}),
            "stage": verdict.stage,
            "fuel": verdict.fuel,
            "outline": evaluation.outline,
            "fingerprint": evaluation.fingerprint,
            "promise": evaluation.promise,
        }
        self._connection.execute(
            f"INSERT INTO candidates ({', '.join(row)}) VALUES (:{', :'.join(row)})", row
        )
        if candidate.is_find or proposal.number % BATCH == 0:
            self._connection.commit()

    def candidates(self) -> Iterator[Candidate]:
        return map(_candidate, self._connection.execute("SELECT * FROM candidates ORDER BY number"))

    def candidate(self, number: int) -> Candidate:
        query = "SELECT * FROM candidates WHERE number = ?"
        return _candidate(self._connection.execute(query, (number,)).fetchone())

    def finds(self) -> list[Candidate]:
        """The new viable games, best first."""
        query = "SELECT * FROM candidates WHERE reason IS NULL AND parents != '[]' ORDER BY -fitness, number"
        return list(map(_candidate, self._connection.execute(query)))

    def close(self) -> None:
        try:
            self._connection.commit()
        finally:
            self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _candidate(row: sqlite3.Row) -> Candidate:
    parents, operators = tuple(json.loads(row["parents"])), tuple(json.loads(row["operators"]))
    refusal = row["detail"] if row["text"] is None else ""
    reason = Reason(row["reason"]) if row["reason"] else None
    estimates = {name: Estimate(*parts) for name, parts in json.loads(row["estimates"]).items()}
    measured = row["fitness"], json.loads(row["metrics"]), estimates, Stage(row["stage"]), row["fuel"]
    verdict = Verdict(reason, row["detail"], *measured)
    crashed = row["text"] is None and reason is Reason.CRASHED
    return Candidate(
        Proposal(row["number"], row["text"], row["family"], parents, operators, refusal, crashed),
        Evaluation(verdict, row["outline"], row["fingerprint"], row["pruned"], row["promise"]),
        bool(row["evaluated"]),
        row["name"],
    )
