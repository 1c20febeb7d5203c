"""The shapes of pieces, dice and badges, each about the origin at radius `RADIUS`.

A colour and an outline tell the owner, and an icon tells the kind.
"""

from __future__ import annotations

import math

from engine.appearance import Appearance
from engine.board import Relation
from engine.board.drawing import svg
from engine.board.drawing.svg import Spot
from engine.board.drawing.theme import DARK, LIGHT, brightness, lettering_on
from engine.drawing.icons import icons
from engine.machine import NEUTRAL, Setup
from engine.machine.state.setup import PieceType, TileFace
from engine.pieces import is_seed

RADIUS = 20.0
FILL = 0.8
"""How much of the room on its site a piece takes."""
ORIGIN = (0.0, 0.0)
_CORNERS = (0, 0, 4, 6, 5, 3, 7, 10)
"""For each player. A disc has none, and the second player's has a ring."""
_DASHES = ("none", "1 7", "9 7", "1 6 9 6")
MOST_SEEDS = 19
BADGES = {
    "count": ((15, 14), 8.5, "#ffe9a8"),
    "state": ((-16, -16), 6.0, "#cfe8ff"),
    "value": ((15, -15), 7.5, "#d9f2d0"),
}
"""The place, radius and fill of each."""
_PIPS = ("", "4", "26", "246", "0268", "02468", "023568")
"""Places in a grid of three by three."""


class Tokens:
    def __init__(self, setup: Setup, appearance: Appearance) -> None:
        self._setup, self._appearance = setup, appearance
        dice = {die.piece for die in setup.dice}
        self._types = [piece for n, piece in enumerate(setup.pieces) if n and n not in dice]
        self._icons = icons([piece.kind for piece in self._types if not self.is_seed(piece)])

    def is_seed(self, piece: PieceType) -> bool:
        return is_seed(self._setup, self._appearance, piece)

    def sides(self, piece: PieceType) -> tuple[int, ...]:
        """The states in which a piece that flips shows the colour of the player with that number."""
        return tuple(state for state in piece.flips or () if self._is_player(state))

    def piece(self, piece: PieceType, state: int = 0) -> str:
        if piece.face and piece.face.paths:
            return self._tile(piece.face)
        owner = state if state in self.sides(piece) else piece.owner
        icon = self._icons.get(piece.kind, "")
        return self.owner(owner) + svg.group([icon], fill=lettering_on(self.fill(owner)))

    def _tile(self, face: TileFace) -> str:
        """It fills its cell. A path has the colour and the dashes of the player with its number."""
        headings = self._setup.board.supported(Relation.Orthogonal)
        sides, reach = len(face.ends), RADIUS / FILL
        first = 0 if headings and headings[0] == "N" else 0.5
        angles = [math.tau * (first + half / 2) / sides for half in range(2 * sides)]
        spots = [(reach * math.sin(angle), -reach * math.cos(angle)) for angle in angles]
        further = 1 / max(math.cos(math.pi / sides), 0.5)
        outline = svg.around((x * further, y * further) for x, y in spots[1::2])
        parts = [svg.path(outline, fill="#8d9aa5", stroke=DARK)]
        for start, end, colour in face.paths:
            course = f"M{svg.pair(spots[2 * start])}Q0 0 {svg.pair(spots[2 * end])}"
            parts += [svg.path(course, **coat) for coat in self.stroke(colour)]
        return svg.group(parts, fill="none", stroke_linecap="butt")

    def fill(self, owner: int) -> str:
        return self._appearance.fill_of(owner, self._setup.players)

    def owner(self, owner: int) -> str:
        fill = self.fill(owner)
        if not self._is_player(owner):
            return _shape(0, RADIUS, fill=fill, stroke=DARK, stroke_width=1.3, stroke_dasharray="4 4")
        edge = DARK if brightness(fill) > 0.25 else "#777777"  # Or a stack would be one blot.
        lap, seat = divmod(owner - 1, len(_CORNERS))
        shape = _shape(_CORNERS[seat], RADIUS, fill=fill, stroke=edge, stroke_width=1.5 + 2.5 * lap)
        ring = _shape(0, 0.85 * RADIUS, fill="none", stroke=lettering_on(fill), stroke_opacity=0.6)
        return shape + ring * (seat == 1)

    def stroke(self, owner: int) -> list[dict[str, str]]:
        """A piece on an edge is a line along it: the attributes of each coat of paint."""
        fill = self.fill(owner)
        coats = [{"stroke": DARK, "stroke-width": "8"}, {"stroke": fill, "stroke-width": "6"}]
        if self._is_player(owner) and (dashes := _DASHES[(owner - 1) % len(_DASHES)]) != "none":
            coats.append({"stroke": lettering_on(fill), "stroke-width": "2", "stroke-dasharray": dashes})
        return coats

    def cover(self, owner: int) -> dict[str, str]:
        """The attributes of the cells under a large piece."""
        return {"fill": self.fill(owner), "stroke": DARK, "stroke-opacity": "0.5"}

    def _is_player(self, owner: int) -> bool:
        return NEUTRAL < owner < self._setup.shared


def seeds(count: int) -> str:
    """A heap, laid out as a sunflower's are. It stops growing at `MOST_SEEDS`."""
    shown, turn = min(count, MOST_SEEDS), math.pi * (3 - math.sqrt(5))
    size = 4.6 if shown < 8 else 3.7
    spots: list[Spot] = []
    for seed in range(shown):
        reach, angle = 1.1 * size * math.sqrt(seed + 0.5), seed * turn
        if shown < 7:
            reach, angle = (shown > 1) * (4 + shown), math.tau * (seed + 0.5) / shown
        spots.append((reach * math.sin(angle), -reach * math.cos(angle)))
    return svg.group((svg.circle(spot, size) for spot in spots), fill="#f6efdc", stroke="#4a3519")


def die(pips: int) -> str:
    body = svg.element(
        "rect", x=-19, y=-19, width=38, height=38, rx=7, fill=LIGHT, stroke=DARK, stroke_width=1.5
    )
    if not 0 < pips < len(_PIPS):
        return body + svg.text(str(pips), ORIGIN, 22, font_weight="bold", fill=DARK)
    places = (divmod(int(place), 3) for place in _PIPS[pips])
    return body + svg.group((svg.circle((10 * x - 10, 10 * y - 10), 3.6) for y, x in places), fill=DARK)


def badge(meaning: str, content: str) -> str:
    spot, size, fill = BADGES[meaning]
    disc = svg.circle(spot, size, fill=fill, stroke=DARK, stroke_width=0.7)
    number = svg.text(content, spot, size * min(1.45, 2.3 / len(content)), fill=DARK, font_weight="bold")
    return svg.group([disc, number], class_=meaning)


def pointer() -> str:
    """Shows which way a piece is turned, pointing north."""
    return svg.path("M0-25l6 9h-12z", fill="#d55e00", stroke=DARK)


def _shape(corners: int, radius: float, /, **paint: str | float) -> str:
    if not corners:
        return svg.circle(ORIGIN, radius, **paint)
    angles = [math.tau * (corner + 0.5) / corners for corner in range(corners)]
    reach = radius * (1.05 if corners > 4 else 1.2)
    outline = [(reach * math.sin(angle), reach * math.cos(angle)) for angle in angles]
    return svg.path(svg.around(outline), **paint)
