"""Changing a typed game so that it stays one: grafting, growing, repairing and tidying."""

from ludemes.variation.grafting import Edit, check_fit, graft
from ludemes.variation.growing import Grower
from ludemes.variation.refusal import Reason, Refused
from ludemes.variation.spots import Spot, spots
from ludemes.variation.tidying import tidy

__all__ = ["Edit", "Grower", "Reason", "Refused", "Spot", "check_fit", "graft", "spots", "tidy"]
