"""Changing a typed game so that it stays one. `operators` propose a change, and `graft` makes and repairs it."""

from ludemes.variation import compound, game_parts, operators
from ludemes.variation.grafting import Graft, graft, rewriting
from ludemes.variation.operator_registry import CROSSOVERS, MUTATIONS
from ludemes.variation.points import MutationPoint
from ludemes.variation.refusal import Reason, Refused
from ludemes.variation.repeats import with_defines
from ludemes.variation.start_position import set_up_only
from ludemes.variation.tidying import tidy
from ludemes.variation.tuning import Tuning, TuningKind, reshapings, smaller_boards, tunings, without_swap
from ludemes.variation.usage import NO_USAGE, Usage
from ludemes.variation.values import every_ludeme, is_call, rewrite_inside

__all__ = [
    "CROSSOVERS",
    "MUTATIONS",
    "NO_USAGE",
    "Graft",
    "MutationPoint",
    "Reason",
    "Refused",
    "Tuning",
    "TuningKind",
    "Usage",
    "compound",
    "every_ludeme",
    "game_parts",
    "graft",
    "is_call",
    "operators",
    "reshapings",
    "rewrite_inside",
    "rewriting",
    "set_up_only",
    "smaller_boards",
    "tidy",
    "tunings",
    "with_defines",
    "without_swap",
]
