"""Boards and positions as SVG. `scene` places a board's geometry; the other modules each draw one layer."""

from engine.drawing.pictures import draw_board, draw_position

__all__ = ["draw_board", "draw_position"]
