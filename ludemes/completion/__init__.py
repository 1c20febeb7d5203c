"""Filling the holes of an incomplete description with parts of other games, and changing nothing else."""

from ludemes.completion.donor_parts import offers
from ludemes.completion.fillers import Filler, line_of
from ludemes.completion.fitting import Loan, fill
from ludemes.completion.loose_ends import name_faults, unused_features
from ludemes.completion.open_holes import OpenHole, open_hole
from ludemes.completion.partial_game import PartialGame, read_partial
from ludemes.completion.renumbering import Renumbering, piece_counts, recounting, renumbered
from ludemes.syntax.holes import Gap

__all__ = [
    "Filler",
    "Gap",
    "Loan",
    "OpenHole",
    "PartialGame",
    "Renumbering",
    "fill",
    "line_of",
    "name_faults",
    "offers",
    "open_hole",
    "piece_counts",
    "read_partial",
    "recounting",
    "renumbered",
    "unused_features",
]
