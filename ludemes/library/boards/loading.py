"""A board from its text."""

from __future__ import annotations

from engine.board import Board
from ludemes.catalogue import bind
from ludemes.library.boards.kinds import BoardItem
from ludemes.syntax import parse_node


def load_board(text: str) -> Board:
    """Builds a board such as `(board (hex 5))`, or raises `LudemeError`."""
    return bind(parse_node(text), BoardItem).build()
