"""What a historian knows of a game: evidence, places and dates, and how well some rules agree with them."""

from evolve.history.concepts import Concept, Concepts, Miscount, read_concepts
from evolve.history.dates import Period
from evolve.history.evidence import CheckedClaim, EvidenceClaim, EvidenceItem, HistoricalEvidence
from evolve.history.evidence_files import evidence_beside, read_evidence
from evolve.history.places import Location
from evolve.history.score import FilledHole, HistoricalScore, Nearness, historical_score, nearness
from evolve.history.sightings import Provenance, Sighting, library_provenance, provenance

__all__ = [
    "CheckedClaim",
    "Concept",
    "Concepts",
    "EvidenceClaim",
    "EvidenceItem",
    "FilledHole",
    "HistoricalEvidence",
    "HistoricalScore",
    "Location",
    "Miscount",
    "Nearness",
    "Period",
    "Provenance",
    "Sighting",
    "evidence_beside",
    "historical_score",
    "library_provenance",
    "nearness",
    "provenance",
    "read_concepts",
    "read_evidence",
]
