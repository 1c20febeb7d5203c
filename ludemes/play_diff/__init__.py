"""Finding moves after which two games differ."""

from ludemes.play_diff.difference import Difference
from ludemes.play_diff.search import contrast

__all__ = ["Difference", "contrast"]
