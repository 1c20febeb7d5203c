"""Filling the holes of an incomplete description with parts of other games, and changing nothing else."""

from ludemes.completing.figures import Refiguring, piece_counts, recounting, refigured
from ludemes.completing.fitting import Loan, fill
from ludemes.completing.offers import offers
from ludemes.completing.openings import Opening, opening_of
from ludemes.completing.partial import Partial, read_partial
from ludemes.completing.runs import Run, line_of
from ludemes.syntax.holes import Gap

__all__ = [
    "Gap",
    "Loan",
    "Opening",
    "Partial",
    "Refiguring",
    "Run",
    "fill",
    "line_of",
    "offers",
    "opening_of",
    "piece_counts",
    "read_partial",
    "recounting",
    "refigured",
]
