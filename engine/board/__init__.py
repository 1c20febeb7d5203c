"""Boards as graphs of vertices, edges and cells."""

from engine.board.directions import Compass, Direction, Relation, Relative, SiteKind, Turn

__all__ = ["Compass", "Direction", "Relation", "Relative", "SiteKind", "Turn"]
