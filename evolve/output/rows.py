"""The format of run.db: its tables, and a candidate as a row."""

from __future__ import annotations

import json
import sqlite3
from dataclasses import astuple

from evolve.candidates import Candidate, Evaluation, Proposal
from evolve.judge.estimates import Estimate
from evolve.judge.verdict import Reason, Stage, Verdict

FORMAT = 1
"""Every later version of ludogen must open this format: add to it, and never change a meaning."""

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
        "outline": evaluation.outline,
        "fingerprint": evaluation.fingerprint,
        "promise": evaluation.promise,
    }


def from_row(row: sqlite3.Row) -> Candidate:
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
