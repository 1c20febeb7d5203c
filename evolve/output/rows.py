"""The format of run.db: its tables, and a candidate as a row."""

from __future__ import annotations

import json
import sqlite3
from dataclasses import astuple
from itertools import groupby
from typing import Any

from evolve.candidates import Candidate, Evaluation, Proposal
from evolve.genome import BreedingEdit, Origin, Origins
from evolve.judge.estimates import Estimate
from evolve.judge.verdict import Rejection, Stage, Verdict

FORMAT = 2
"""Every later version of ludogen must open this format and those before it: add to it, and never change a meaning."""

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
    promise REAL NOT NULL,
    edits TEXT,
    origins TEXT,
    kept TEXT
);
"""
UPGRADE = (
    *(f"ALTER TABLE candidates ADD COLUMN {name} TEXT" for name in ("edits", "origins", "kept")),
    f"UPDATE meta SET value = '{FORMAT}' WHERE key = 'format'",
    f"PRAGMA user_version = {FORMAT}",
)
"""From format 1, whose rows are left as they are, with NULL for what it did not record."""
TRAITS = "CREATE TABLE IF NOT EXISTS traits (number INTEGER PRIMARY KEY, traits TEXT NOT NULL)"


def to_row(candidate: Candidate) -> dict[str, object]:
    proposal, evaluation, verdict = candidate.proposal, candidate.evaluation, candidate.verdict
    return {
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
        "outline": evaluation.canonical_form,
        "fingerprint": evaluation.fingerprint,
        "promise": evaluation.promise,
        "edits": json.dumps([edit._asdict() for edit in proposal.edits]),
        "origins": json.dumps([[len(list(run)), origin] for origin, run in groupby(proposal.origins)]),
        "kept": json.dumps(evaluation.kept),
    }


def from_row(row: sqlite3.Row) -> Candidate:
    parents = tuple(json.loads(row["parents"]))
    recorded = _list_in(row, "edits") or [{"operator": name} for name in json.loads(row["operators"])]
    edits = tuple(BreedingEdit(**fields) for fields in recorded)
    origins: Origins = ()
    for length, origin in _list_in(row, "origins"):
        origins += (origin and Origin(*origin),) * length
    refusal = row["detail"] if row["text"] is None else ""
    reason = Rejection(row["reason"]) if row["reason"] else None
    estimates = {name: Estimate(*parts) for name, parts in json.loads(row["estimates"]).items()}
    measured = row["fitness"], json.loads(row["metrics"]), estimates, Stage(row["stage"]), row["fuel"]
    verdict = Verdict(reason, row["detail"], *measured)
    crashed = row["text"] is None and reason is Rejection.CRASHED
    kept = tuple(_list_in(row, "kept"))
    return Candidate(
        Proposal(row["number"], row["text"], row["family"], parents, edits, refusal, crashed, origins),
        Evaluation(verdict, row["outline"], row["fingerprint"], row["pruned"], row["promise"], kept),
        bool(row["evaluated"]),
        row["name"],
    )


def _list_in(row: sqlite3.Row, column: str) -> list[Any]:
    """Empty if the row is of format 1, which lacks the column until its run is resumed, and then has NULL there."""
    cell = row[column] if column in row.keys() else None  # noqa: SIM118
    return list(json.loads(cell or "[]"))
