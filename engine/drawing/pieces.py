"""Pieces: a colour and a shape for the owner, and letters for the kind."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from engine.board import SiteKind
from engine.drawing import svg
from engine.drawing.ground import INK, SHADES
from engine.drawing.scene import PITCH, Scene
from engine.drawing.svg import Spot
from engine.machine.setup import NEUTRAL, PieceType, Setup

if TYPE_CHECKING:
    from engine.state import Piece

DARK, LIGHT = "#1d1d1d", "#ffffff"
STYLES = (
    (LIGHT, DARK, 0),
    ("#2b2b2b", LIGHT, 8),
    ("#c8401e", LIGHT, 4),
    ("#0072b2", LIGHT, 6),
    ("#007a59", LIGHT, 5),
    ("#f0e442", DARK, 3),
    ("#e5a3c8", DARK, 7),
    ("#56b4e9", DARK, 10),
)
"""For each player: the fill, the lettering and the corners, of which a disc has none."""
HAND_ROW = 1.2 * PITCH
HAND_NAME_WIDTH = 1.6 * PITCH
SHOWN_LEVELS = 5


class Pieces:
    """The pieces of one game in one scene. Hands are rows under the board."""

    def __init__(self, scene: Scene, setup: Setup, top: float) -> None:
        self._scene, self._setup, self._top = scene, setup, top
        self._types = {piece.name: piece for piece in setup.pieces[1:]}
        self._letters = _initials([piece.kind for piece in setup.pieces[1:]])
        self._in_hand: dict[int, Spot] = {}
        left = scene.bounds[0] + HAND_NAME_WIDTH
        for row, hand in enumerate(setup.hands):
            for column, site in enumerate(hand.sites):
                self._in_hand[site] = left + (column + 0.5) * PITCH, top + (row + 0.5) * HAND_ROW

    @property
    def corner(self) -> Spot:
        """How far right and down the hands reach."""
        right = max((x + PITCH for x, _ in self._in_hand.values()), default=-math.inf)
        return right, self._top + len(self._setup.hands) * HAND_ROW

    def hands(self) -> Iterator[str]:
        for hand in self._setup.hands:
            spots = [self._in_hand[site] for site in hand.sites]
            for x, y in spots:
                corner = {"x": x - PITCH / 2, "y": y - PITCH / 2}
                yield svg.element("rect", **corner, width=PITCH, height=PITCH, fill=SHADES[-1], stroke=INK)
            owner = {NEUTRAL: "Neutral", self._setup.shared: "Shared"}.get(hand.owner, f"Player {hand.owner}")
            for x, y in spots[:1]:
                yield svg.text(owner, (x - (PITCH + HAND_NAME_WIDTH) / 2, y), 12, fill=INK)

    def draw(self, pieces: Iterable[Piece]) -> Iterator[str]:
        piles: defaultdict[tuple[SiteKind, int], list[Piece]] = defaultdict(list)
        for piece in sorted(pieces, key=lambda piece: piece.level):
            piles[piece.kind, piece.site].append(piece)
        rooms = {kind: self._scene.room(kind) for kind in dict.fromkeys(kind for kind, _ in piles)}
        for (kind, site), pile in piles.items():
            spots = self._scene.spots(kind)
            if site < len(spots):
                yield from self._pile(pile, spots[site], 0.78 * rooms[kind])
            else:
                yield from self._pile(pile, self._in_hand[site], 0.39 * PITCH)

    def _pile(self, pile: Sequence[Piece], spot: Spot, radius: float) -> Iterator[str]:
        """The top few pieces of a stack, each a little above the last, and the total if it is over one."""
        shown, (x, y) = pile[-SHOWN_LEVELS:], spot
        size = radius if len(shown) == 1 else 0.8 * radius
        for level, piece in enumerate(shown):
            yield self._piece(piece, (x, y - (level - (len(shown) - 1) / 2) * 0.25 * radius), size)
        if (total := sum(piece.count for piece in pile)) > 1:
            yield _badge(str(total), (x + 0.75 * radius, y + 0.7 * radius), radius, "count", "#ffe9a8")
        if pile[-1].state:
            yield _badge(
                str(pile[-1].state), (x - 0.75 * radius, y - 0.7 * radius), radius, "state", "#cfe8ff"
            )

    def _piece(self, piece: Piece, spot: Spot, radius: float) -> str:
        sort = self._types.get(piece.name, PieceType("", "", NEUTRAL))
        letters = self._letters.get(sort.kind, "")
        if NEUTRAL < sort.owner < self._setup.shared:
            lap, seat = divmod(sort.owner - 1, len(STYLES))
            fill, lettering, corners = STYLES[seat]
            shape = _shape(spot, radius, corners, fill=fill, stroke=DARK, stroke_width=1.3 + 2.2 * lap)
        else:
            lettering = DARK
            shape = _shape(spot, radius, 0, fill="#b5b5b5", stroke=DARK, stroke_dasharray="3 3")
        parts = [svg.element("title", svg.words(piece.name)), shape]
        if letters:
            size = radius * min(1.1, 1.8 / len(letters))
            parts.append(svg.text(letters, spot, size, fill=lettering, font_weight="bold"))
        return svg.group(parts, class_="piece")


def _shape(spot: Spot, radius: float, corners: int, /, **paint: str | float) -> str:
    if not corners:
        return svg.circle(spot, radius, **paint)
    angles = [math.tau * (corner + 0.5) / corners for corner in range(corners)]
    reach = radius * (1.05 if corners > 4 else 1.2)
    outline = [(spot[0] + reach * math.sin(angle), spot[1] + reach * math.cos(angle)) for angle in angles]
    return svg.element("path", d=svg.through(outline) + "z", **paint)


def _badge(content: str, spot: Spot, radius: float, meaning: str, fill: str) -> str:
    disc = svg.circle(spot, 0.45 * radius, fill=fill, stroke=DARK, stroke_width=0.6)
    return svg.group([disc, svg.text(content, spot, radius * min(0.65, 1.15 / len(content)))], class_=meaning)


def _initials(kinds: Sequence[str]) -> dict[str, str]:
    """A letter for each kind, or two where that is taken, or a letter and a number. A lone kind needs none."""
    distinct = list(dict.fromkeys(kinds))
    chosen: dict[str, str] = {}
    for kind in sorted(distinct, key=len) if len(distinct) > 1 else ():
        first = kind[:1].upper()
        choices = [first, *(first + letter for letter in kind[1:]), f"{first}{len(chosen)}"]
        chosen[kind] = next((choice for choice in choices if choice not in chosen.values()), choices[-1])
    return chosen
