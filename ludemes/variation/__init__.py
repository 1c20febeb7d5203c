"""Changing a typed game so that it stays one: grafting, growing, repairing and tidying."""

from ludemes.variation.grafting import Graft, check_fit, graft
from ludemes.variation.growing import Grower
from ludemes.variation.points import MutationPoint, mutation_points
from ludemes.variation.refusal import Reason, Refused
from ludemes.variation.tidying import tidy

__all__ = [
    "Graft",
    "Grower",
    "MutationPoint",
    "Reason",
    "Refused",
    "check_fit",
    "graft",
    "mutation_points",
    "tidy",
]
