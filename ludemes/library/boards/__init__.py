"""Boards: the `board` ludeme, the graphs that it is made of, and the numbers that size them."""

from ludemes.library.boards.kinds import BoardItem
from ludemes.library.boards.loading import load_board

__all__ = ["BoardItem", "load_board"]
