"""Where the pieces of each slot go: on the board's sites, or in the hands that lie under the board."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from engine.board import SiteKind
from engine.board.drawing import svg
from engine.board.drawing.scene import LANES, PITCH, Scene
from engine.board.drawing.svg import Spot
from engine.board.drawing.theme import INK, SHADES
from engine.drawing.tokens import FILL
from engine.machine import NEUTRAL, Setup

SHOWN_LEVELS = 5
_HAND_ROW, _HAND_GAP, _NAME_HEIGHT = 1.55 * PITCH, 0.45 * PITCH, 0.45 * PITCH
_NAME_WIDTH = 1.6 * PITCH


@dataclass(frozen=True)
class SlotPlace:
    """The place of one slot."""

    name: str
    spot: Spot
    radius: float
    outline: str = ""
    """The path round a site that is more than a spot."""
    course: str = ""
    """The path along an edge."""
    spread: int = 0
    """1 or -1 where a pile is laid out down or up the picture, piece by piece."""
    shown: int = SHOWN_LEVELS
    """How many of a pile's top pieces are drawn."""


def levels(height: int, spread: int) -> list[tuple[float, float]]:
    """For each shown piece of a pile, from the lowest: how far down it is and its size, in radii."""
    if spread:
        return [(1.95 * spread * level, 1.0) for level in range(height)]
    size = 1.0 if height == 1 else 0.82
    return [(round(((height - 1) / 2 - level) * 0.27, 3), size) for level in range(height)]


class SlotLayout:
    def __init__(self, scene: Scene, setup: Setup) -> None:
        self._scene, self._setup = scene, setup
        self.places: dict[int, SlotPlace] = {}
        for kind, slots in setup.slots.items():
            self.places.update(zip(slots, self._on_board(kind), strict=True))
        self._trays: list[str] = []
        left, top, right, bottom = scene.frame
        self.frame = (left, top, *self._lay_hands(left + 0.3 * PITCH, right, bottom))
        reach = max((self.places[site].spot[0] + PITCH for site in setup.hand_sites), default=left)
        self.hands_frame = left, bottom, reach, self.frame[3]
        self.hands = svg.group(self._trays, class_="hands")

    def _on_board(self, kind: SiteKind) -> Iterator[SlotPlace]:
        scene, view = self._scene, self._scene.board.view(kind)
        radius = FILL * scene.room(kind) if len(view) else 0
        for site, spot in enumerate(scene.spots(kind)):
            name = view.label(site) or f"#{site}"
            name = name if kind is scene.board.kind else f"{kind} {name}"
            if scene.theme.style in LANES and kind is scene.board.kind:
                shown, _ = LANES[scene.theme.style]
                yield SlotPlace(name, spot, 1.08 * radius, scene.lane(site), "", scene.inward(site), shown)
            elif kind is SiteKind.Cell:
                yield SlotPlace(name, spot, radius, outline=svg.around(scene.cells[site]))
            elif kind is SiteKind.Edge:
                yield SlotPlace(name, spot, radius, course=svg.through(scene.edges[site]))
            else:
                yield SlotPlace(name, spot, radius)

    def _lay_hands(self, left: float, right: float, top: float) -> Spot:
        """Side by side while they fit, and a long one on several rows. Gives the picture's far corner."""
        right = max(right, left + 4.3 * PITCH) if self._setup.hands else right
        across = max(int((right - left) / PITCH - 0.3), 1)
        x, y, bottom = left, top, top
        for number, hand in enumerate(self._setup.hands):
            width = max(min(len(hand.sites), across) * PITCH, _NAME_WIDTH)
            if x > left and x + width > right:
                x, y = left, bottom
            self._lay_hand(number, (x, y), across)
            bottom = max(bottom, y + _HAND_ROW + (len(hand.sites) - 1) // across * PITCH + 0.1 * PITCH)
            x += width + _HAND_GAP
        return right, bottom

    def _titles(self, number: int) -> tuple[str, str]:
        """What is written over a hand, and what a site of it is called."""
        setup = self._setup
        owner = setup.hands[number].owner
        holder = {NEUTRAL: "Neutral", setup.shared: "Shared"}.get(owner, f"Player {owner}")
        whose = f"{holder}'s" if NEUTRAL < owner < setup.shared else holder
        if any(die.hand == number for die in setup.dice):
            return ("Dice", "Die") if owner == setup.shared else (f"{whose} dice", f"{whose} die")
        return holder, f"{whose} hand"

    def _lay_hand(self, number: int, corner: Spot, across: int) -> None:
        hand, (title, whole), (left, top) = self._setup.hands[number], self._titles(number), corner
        self._trays.append(
            svg.text(title, (left, top + 0.4 * _NAME_HEIGHT), 11, fill=INK, text_anchor="start")
        )
        for place, site in enumerate(hand.sites):
            row, column = divmod(place, across)
            x, y = left + column * PITCH, top + _NAME_HEIGHT + row * PITCH
            outline = svg.around([(x, y), (x + PITCH, y), (x + PITCH, y + PITCH), (x, y + PITCH)])
            self._trays.append(svg.path(outline, fill=SHADES[-1], stroke=SHADES[0]))
            name = whole + f" {place + 1}" * (len(hand.sites) > 1)
            self.places[site] = SlotPlace(name, (x + PITCH / 2, y + PITCH / 2), 0.38 * PITCH, outline)
