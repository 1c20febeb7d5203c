"""Finding moves after which two games differ."""

from ludemes.contrasting.difference import Difference
from ludemes.contrasting.search import contrast

__all__ = ["Difference", "contrast"]
