"""Changing a typed game so that it stays one. `operators` propose a change, and `graft` makes and repairs it."""

from ludemes.variation import game_parts, operators
from ludemes.variation.def_use import defs_and_uses
from ludemes.variation.grafting import Graft, graft
from ludemes.variation.points import MutationPoint
from ludemes.variation.proposing import CROSSOVERS, MUTATIONS
from ludemes.variation.references import dangling, unread
from ludemes.variation.refusal import Reason, Refused
from ludemes.variation.tidying import tidy
from ludemes.variation.values import every_ludeme, is_call, ludemes_in, rewrite_inside
from ludemes.variation.writing import with_defines

__all__ = [
    "CROSSOVERS",
    "MUTATIONS",
    "Graft",
    "MutationPoint",
    "Reason",
    "Refused",
    "dangling",
    "defs_and_uses",
    "every_ludeme",
    "game_parts",
    "graft",
    "is_call",
    "ludemes_in",
    "operators",
    "rewrite_inside",
    "tidy",
    "unread",
    "with_defines",
]
