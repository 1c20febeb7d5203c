"""Positions as SVG, on top of the picture of an empty board.

- `tabletop` puts a whole picture together, and `page_parts` gives its parts to a page that does so itself.
- `slot_layout` places the sites and the hands, and `markings` show zones and tracks.
- `tokens` are the shapes of pieces, and `icons` tell their kinds apart.
- `pointers` explain a position, and `cutouts` put a board and its pieces on paper.
"""

from engine.board.drawing import svg
from engine.board.drawing.overlays import axes
from engine.board.drawing.scene import PITCH, Scene
from engine.board.drawing.svg import Spot
from engine.drawing import cutouts, pointers
from engine.drawing.cutouts import Leaf
from engine.drawing.icons import initials
from engine.drawing.slot_layout import SlotPlace
from engine.drawing.tabletop import Tabletop

__all__ = [
    "PITCH",
    "Leaf",
    "Scene",
    "SlotPlace",
    "Spot",
    "Tabletop",
    "axes",
    "cutouts",
    "initials",
    "pointers",
    "svg",
]
