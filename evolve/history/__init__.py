"""What a historian knows of a game: evidence, places and dates, and how well some rules agree with them."""

from evolve.history.concepts import Concept, Concepts, Miscount, read_concepts
from evolve.history.dates import Period
from evolve.history.evidence import Claim, Evidence, Finding, Item
from evolve.history.files import evidence_beside, read_evidence
from evolve.history.origins import Provenance, Sighting, provenance
from evolve.history.places import Location
from evolve.history.score import (
    Backing,
    Donor,
    Filling,
    HistoricalScore,
    Nearness,
    historical_score,
    nearness,
)

__all__ = [
    "Backing",
    "Claim",
    "Concept",
    "Concepts",
    "Donor",
    "Evidence",
    "Filling",
    "Finding",
    "HistoricalScore",
    "Item",
    "Location",
    "Miscount",
    "Nearness",
    "Period",
    "Provenance",
    "Sighting",
    "evidence_beside",
    "historical_score",
    "nearness",
    "provenance",
    "read_concepts",
    "read_evidence",
]
