"""A game's board and hands, and a position on them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from engine.appearance import Appearance
from engine.board.drawing import overlays, svg
from engine.board.drawing.background import background
from engine.board.drawing.picture import document
from engine.board.drawing.scene import Scene
from engine.drawing import tokens
from engine.drawing.markings import Zones, route_arrows
from engine.drawing.slot_layout import SlotLayout, SlotPlace, levels
from engine.drawing.tokens import RADIUS, Tokens
from engine.machine import Setup
from engine.pieces import Piece, Piles


class Tabletop:
    """All of a game's picture that no move changes."""

    def __init__(self, setup: Setup, appearance: Appearance) -> None:
        self.setup, self._appearance = setup, appearance
        self.scene, self.tokens = Scene(setup.board, appearance), Tokens(setup, appearance)
        self.layout = SlotLayout(self.scene, setup)
        self._zones = Zones(self.scene, self.layout, self.tokens, appearance, setup.players)
        self.frame = self._zones.frame

    def under(self, *layers: str) -> str:
        """The picture, with these layers on top."""
        return document(self.setup.name, self.frame, [*self.fixed_layers(), *layers])

    def fixed_layers(self) -> list[str]:
        arrows = route_arrows(self.scene, self._appearance.routes)
        return [background(self.scene), self._zones.layer, arrows, self.layout.hands]

    def position(self, pieces: Sequence[Piece], pips: Sequence[int]) -> Iterator[str]:
        """The layers of the coordinates, the dice and the pieces."""
        yield overlays.rim(self.scene)
        for die, shown in zip(self.setup.dice, pips, strict=True):
            yield svg.group(
                [tokens.die(shown)], class_="die", transform=_placing(self.layout.places[die.site])
            )
        piles = Piles(self.setup, self._appearance, pieces)
        for slot in piles:
            if slot in self.layout.places:
                yield from self._pile(piles, slot)

    def _pile(self, piles: Piles, slot: int) -> Iterator[str]:
        """The top few pieces of a stack, each a little above the last, and the total if it is over one."""
        pile = piles[slot]
        place, top, total = self.layout.places[slot], pile[-1], sum(piece.count for piece in pile)
        sort = piles.type_of(top)
        badges = [tokens.badge("count", str(total))] * (total > 1)
        if all(map(piles.is_seed, pile)):
            yield _titled(top, tokens.seeds(total), _placing(place))
        elif place.course:
            coats = (svg.path(place.course, **coat) for coat in self.tokens.stroke(sort.owner))
            yield svg.group([svg.element("title", svg.words(top.name)), *coats], class_="piece", fill="none")
        else:
            if covered := "".join(self.layout.places[cell].outline for cell in piles.cells_under(slot)):
                yield svg.path(covered, **self.tokens.cover(sort.owner))
            if place.spread:
                pile = [piece for piece in pile for _ in range(min(piece.count, place.shown))]
            shown = pile[-place.shown :]
            for piece, (drop, size) in zip(shown, levels(len(shown), place.spread), strict=True):
                token = self.tokens.piece(piles.type_of(piece), piece.state)
                yield _titled(piece, token, _placing(place, drop, size))
            badges *= not place.spread or total > place.shown
        if top.state and top.state not in self.tokens.sides(sort) and not sort.walks:
            badges.append(tokens.badge("state", str(top.state)))
        yield svg.group(badges, transform=_placing(place))


def _titled(piece: Piece, shape: str, placing: str) -> str:
    return svg.group([svg.element("title", svg.words(piece.name)), shape], class_="piece", transform=placing)


def _placing(place: SlotPlace, drop: float = 0, size: float = 1) -> str:
    x, y = place.spot
    return f"translate({svg.pair((x, y + drop * place.radius))}) scale({place.radius * size / RADIUS:.3g})"
