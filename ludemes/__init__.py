"""Ludii's language: reads `.lud` descriptions, and compiles them into games that play."""

from ludemes.errors import LudemeError, Unsupported
from ludemes.library.boards import load_board
from ludemes.loading import load
from ludemes.play_diff import Difference, contrast
from ludemes.rulebook import Explanation, explain
from ludemes.syntax import Tree, read
from ludemes.transferring import Subtree, subtrees, transfer
from ludemes.tree_diff import Distance, distance
from ludemes.variation import Refused

__all__ = [
    "Difference",
    "Distance",
    "Explanation",
    "LudemeError",
    "Refused",
    "Subtree",
    "Tree",
    "Unsupported",
    "contrast",
    "distance",
    "explain",
    "load",
    "load_board",
    "read",
    "subtrees",
    "transfer",
]
