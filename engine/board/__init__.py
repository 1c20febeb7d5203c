"""Boards as graphs of vertices, edges and cells."""

from engine.board.board import Board
from engine.board.directions import Compass, Direction, Relation, Relative, SiteKind, Turn
from engine.board.errors import BoardError
from engine.board.radials import Radial

__all__ = [
    "Board",
    "BoardError",
    "Compass",
    "Direction",
    "Radial",
    "Relation",
    "Relative",
    "SiteKind",
    "Turn",
]
