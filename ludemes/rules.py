"""A typed game and the kinds of ludeme in it, which is all that `evolve` and `ludogen` may use of the library.

What a single ludeme does is read from its declaration, or asked of `ludemes.analysis`.
"""

from ludemes.library.base import Condition, Item, Moves, Region
from ludemes.library.boards.kinds import BoardItem
from ludemes.library.game import GameRules
from ludemes.library.rules.end import End, EndRule
from ludemes.library.rules.start import StartRule
from ludemes.loading import bound_parts, ir_listing
from ludemes.sources import as_tree

__all__ = [
    "BoardItem",
    "Condition",
    "End",
    "EndRule",
    "GameRules",
    "Item",
    "Moves",
    "Region",
    "StartRule",
    "as_tree",
    "bound_parts",
    "ir_listing",
]
