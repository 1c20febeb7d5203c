"""The format of run.db: its tables, and a candidate as a row."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import astuple
from itertools import groupby
from typing import Any

from evolve.candidates import Candidate, Evaluation, Proposal, Review
from evolve.genome import BreedingEdit, Origin, Origins
from evolve.judge.estimates import Estimate
from evolve.judge.verdict import Flaw, Rejection, Stage, Verdict

Row = sqlite3.Row | Mapping[str, Any]

FORMAT = 4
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
    kept TEXT,
    flaws TEXT,
    player TEXT,
    game_fuel INTEGER,
    novelty REAL,
    nearest TEXT,
    variant_of TEXT,
    core TEXT,
    review TEXT,
    labels TEXT
);
"""
_NOVELTY_COLUMNS = ("novelty", "nearest", "variant_of", "core")
_ADDED_COLUMNS = {
    2: ("edits", "origins", "kept"),
    3: ("flaws", "player", "game_fuel", *_NOVELTY_COLUMNS, "review"),
    4: ("labels",),
}
JUDGED_COLUMNS = (
    *("name", "pruned", "kept", "outline", "fingerprint", "promise", "review"),
    *("reason", "detail", "fitness", "metrics", "estimates", "stage", "fuel", "flaws", "player", "game_fuel"),
    *_NOVELTY_COLUMNS,
    "labels",
)
"""Those that judging a candidate again may change."""
TRAITS = "CREATE TABLE IF NOT EXISTS traits (number INTEGER PRIMARY KEY, traits TEXT NOT NULL)"


def upgrade_from(found: int, has_earlier_verdicts: bool = False) -> list[str]:
    """The rows of an earlier format are left as they are, with NULL for what it did not record."""
    names = [name for later in range(found + 1, FORMAT + 1) for name in _ADDED_COLUMNS[later]]
    tables = ["candidates", *["earlier_verdicts"] * has_earlier_verdicts]
    return [
        *(f"ALTER TABLE {table} ADD COLUMN {name} TEXT" for table in tables for name in names),
        f"UPDATE meta SET value = '{FORMAT}' WHERE key = 'format'",
        f"PRAGMA user_version = {FORMAT}",
    ]


def flaws_text(flaws: Sequence[Flaw]) -> str | None:
    """Without spaces, since much of it is a list of choices."""
    entries = [vars(flaw) | {"score": astuple(flaw.score)} for flaw in flaws]
    return json.dumps(entries, separators=(",", ":")) if entries else None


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
        "flaws": flaws_text(verdict.flaws),
        "player": verdict.player or None,
        "game_fuel": verdict.game_fuel,
        **{column: getattr(evaluation, column) for column in _NOVELTY_COLUMNS},
        "review": candidate.review,
        "labels": json.dumps(dict(evaluation.labels)) if evaluation.labels else None,
    }


def from_row(row: Row) -> Candidate:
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
    flaws, review = tuple(map(_flaw, _list_in(row, "flaws"))), _cell(row, "review")
    verdict = Verdict(
        reason, row["detail"], *measured, flaws, _cell(row, "player"), int(_cell(row, "game_fuel") or 0)
    )
    crashed = row["text"] is None and reason is Rejection.CRASHED
    kept, labels = tuple(_list_in(row, "kept")), dict(json.loads(_cell(row, "labels") or "{}"))
    return Candidate(
        Proposal(row["number"], row["text"], row["family"], parents, edits, refusal, crashed, origins),
        Evaluation(
            verdict,
            row["outline"],
            row["fingerprint"],
            row["pruned"],
            row["promise"],
            kept,
            **_novelty(row),
            labels=labels,
        ),
        bool(row["evaluated"]),
        row["name"],
        Review(review) if review else None,
    )


def _novelty(row: Row) -> dict[str, Any]:
    found: dict[str, Any] = {column: _cell(row, column) or None for column in _NOVELTY_COLUMNS}
    # An upgraded table holds the number as text.
    return found | {"novelty": float(_cell(row, "novelty") or 0) if found["nearest"] else None}


def _flaw(entry: dict[str, Any]) -> Flaw:
    kind, score, choices = Rejection(entry["kind"]), Estimate(*entry["score"]), tuple(entry["choices"])
    return Flaw(kind, entry["strategy"], entry["seat"], score, entry["evidence"], entry["start"], choices)


def _list_in(row: Row, column: str) -> list[Any]:
    return list(json.loads(_cell(row, column) or "[]"))


def _cell(row: Row, column: str) -> str:
    """Empty if the row's format lacks the column, as it does until its run is resumed, and then has NULL there."""
    return (row[column] if column in row.keys() else None) or ""  # noqa: SIM118
