"""Ludii's language: reads `.lud` descriptions, and compiles them into games that play."""

from ludemes.contrasting import Difference, contrast
from ludemes.errors import LudemeError, Unsupported
from ludemes.library.boards import load_board
from ludemes.loading import load
from ludemes.syntax import Tree, read
from ludemes.transferring import Subtree, subtrees, transfer
from ludemes.variation import Refused

__all__ = [
    "Difference",
    "LudemeError",
    "Refused",
    "Subtree",
    "Tree",
    "Unsupported",
    "contrast",
    "load",
    "load_board",
    "read",
    "subtrees",
    "transfer",
]
