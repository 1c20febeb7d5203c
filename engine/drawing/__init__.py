"""Boards and positions as SVG.

- `pictures` puts whole ones together, and `stencil` gives their parts to a page that does so itself.
- Places: `scene` for the board's geometry, and `seating` for pieces and hands.
- Layers, from the bottom: `ground`, `zones`, `routes`, `pieces` and `notes`.
- Shapes and paint: `tokens`, their `emblems`, the `palette`, and `svg` markup.
"""

from engine.drawing.pictures import draw_board, draw_position

__all__ = ["draw_board", "draw_position"]
