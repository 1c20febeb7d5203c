"""Positions as SVG, on top of the picture of an empty board.

- `pictures` puts whole ones together, and `page_parts` gives their parts to a page that does so itself.
- `slot_layout` places the sites and the hands. The layers, from the bottom, are `zones`, `routes` and `pieces`.
- `tokens` are the shapes of pieces, and `icons` tell their kinds apart.
"""

from engine.board.drawing import svg
from engine.board.drawing.overlays import axes
from engine.board.drawing.scene import PITCH, Scene
from engine.board.drawing.svg import Spot
from engine.drawing.icons import initials
from engine.drawing.pictures import draw_board, draw_position

__all__ = ["PITCH", "Scene", "Spot", "axes", "draw_board", "draw_position", "initials", "svg"]
