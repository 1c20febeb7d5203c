"""Boards and positions as SVG.

- `pictures` puts whole ones together, and `page_parts` gives their parts to a page that does so itself.
- Places: `scene` for the board's geometry, and `seating` for pieces and hands.
- Layers, from the bottom: `ground`, `zones`, `routes`, `pieces` and `notes`.
- Shapes and paint: `tokens`, their `emblems`, the `palette`, and `svg` markup.
"""

from engine.drawing import svg
from engine.drawing.emblems import initials
from engine.drawing.notes import axes
from engine.drawing.pictures import draw_board, draw_position
from engine.drawing.pieces import Piles
from engine.drawing.scene import PITCH, Scene
from engine.drawing.svg import Spot

__all__ = ["PITCH", "Piles", "Scene", "Spot", "axes", "draw_board", "draw_position", "initials", "svg"]
