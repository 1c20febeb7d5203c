"""What the page reads as it opens: the ranking, the holes and the evidence."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from evolve.history import EvidenceClaim, EvidenceItem, HistoricalEvidence, Location, Period
from evolve.reconstruction.results import Alternative, Completion, Donor, Hole, Reconstruction

MOST_DONORS = 5
"""For one alternative. A common rule has hundreds in a large library."""

Data = dict[str, Any]


def summary(result: Reconstruction, evidence: HistoricalEvidence) -> Data:
    return {
        "games": [_completion(each, result.holes, evidence) for each in result.completions],
        "candidates": result.tried,
        "name": result.name,
        "file": Path(result.file).name,
        "ruleset": result.ruleset,
        "exhaustive": result.exhaustive,
        "library": result.library,
        "rejected": list(result.rejected.items()),
        "notes": list(result.notes),
        "holes": [
            {
                "where": hole.where,
                "line": hole.line,
                "alternatives": list(map(_alternative, hole.alternatives)),
            }
            for hole in result.holes
        ],
        "caveat": evidence.note,
        "evidence": list(map(_item, evidence.items)),
        "claims": [
            _claim(number, claim) for number, item in enumerate(evidence.items) for claim in item.claims
        ],
        "concepts": {
            "wanted": list(map(str, result.concepts.wanted)),
            "notUnderstood": result.concepts.not_understood,
        },
        "provenance": _where_and_when(result.provenance.location, result.provenance.period),
    }


def _completion(completion: Completion, holes: tuple[Hole, ...], evidence: HistoricalEvidence) -> Data:
    return {
        "number": completion.rank,
        "name": completion.name,
        "score": completion.score,
        "historical": completion.historical,
        "playability": completion.playability.score,
        "parts": list(completion.playability.parts.items()),
        "plies": completion.playability.plies,
        "pareto": completion.pareto,
        "alike": completion.alike,
        "fillings": [
            None if filling is None else [each.text for each in hole.alternatives].index(filling.text)
            for hole, filling in zip(holes, completion.fillings, strict=True)
        ],
        "met": [finding.met for finding in evidence.findings(completion.rules)],
    }


def _alternative(alternative: Alternative) -> Data:
    return {
        "text": alternative.text,
        "probability": alternative.probability,
        "findings": [_claim(each.item, each.claim) | {"met": each.met} for each in alternative.findings],
        "donors": list(map(_donor, alternative.donors[:MOST_DONORS])),
        "refigured": alternative.refigured,
        "moreDonors": len(alternative.donors[MOST_DONORS:]),
    }


def _donor(donor: Donor) -> Data:
    near = donor.nearness
    return {
        "name": donor.name,
        "weight": donor.weight,
        "kilometres": near.kilometres,
        "years": near.years,
        "rules": near.rules,
    } | _where_and_when(donor.provenance.location, donor.provenance.period)


def _item(item: EvidenceItem) -> Data:
    return {
        "kind": item.kind,
        "source": item.source,
        "confidence": item.confidence,
        "note": item.note,
        "context": item.context,
    } | _where_and_when(item.location, item.period)


def _claim(item: int, claim: EvidenceClaim) -> Data:
    return {"item": item, "text": claim.text, "wanted": claim.wanted}


def _where_and_when(location: Location | None, period: Period | None) -> Data:
    return {"place": location.name if location else None, "date": str(period) if period else None}
