"""Pieces in their places."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from engine.appearance import Appearance
from engine.board.drawing import svg
from engine.drawing import tokens
from engine.drawing.slot_layout import SlotLayout, SlotPlace, levels
from engine.drawing.tokens import RADIUS, Tokens
from engine.machine import Setup
from engine.pieces import Piece, Piles


class Pieces:
    def __init__(self, seating: SlotLayout, setup: Setup, look: Appearance) -> None:
        self._seats, self._setup, self._tokens = seating.seats, setup, Tokens(setup, look)

    def dice(self, pips: Sequence[int]) -> Iterator[str]:
        for die, shown in zip(self._setup.dice, pips, strict=False):
            yield svg.group([tokens.die(shown)], class_="die", transform=_placing(self._seats[die.site]))

    def draw(self, piles: Piles) -> Iterator[str]:
        for slot in piles:
            if slot in self._seats:
                yield from self._pile(piles, slot)

    def _pile(self, piles: Piles, slot: int) -> Iterator[str]:
        """The top few pieces of a stack, each a little above the last, and the total if it is over one."""
        pile = piles[slot]
        seat, top, total = self._seats[slot], pile[-1], sum(piece.count for piece in pile)
        sort = piles.type_of(top)
        badges = [tokens.badge("count", str(total))] * (total > 1)
        if all(map(piles.is_seed, pile)):
            yield _titled(top, tokens.seeds(total), _placing(seat))
        elif seat.course:
            coats = (svg.element("path", d=seat.course, **coat) for coat in self._tokens.stroke(sort.owner))
            yield svg.group([svg.element("title", svg.words(top.name)), *coats], class_="piece", fill="none")
        else:
            if covered := "".join(self._seats[cell].outline for cell in piles.cells_under(slot)):
                yield svg.element("path", d=covered, **self._tokens.cover(sort.owner))
            each = (
                [piece for piece in pile for _ in range(min(piece.count, seat.shown))]
                if seat.spread
                else pile
            )
            shown = each[-seat.shown :]
            for piece, (drop, size) in zip(shown, levels(len(shown), seat.spread), strict=True):
                token = self._tokens.piece(piles.type_of(piece), piece.state)
                yield _titled(piece, token, _placing(seat, drop, size))
            badges *= not seat.spread or total > seat.shown
        if top.state and top.state not in self._tokens.sides(sort) and not sort.walks:
            badges.append(tokens.badge("state", str(top.state)))
        yield svg.group(badges, transform=_placing(seat))


def _titled(piece: Piece, shape: str, placing: str) -> str:
    return svg.group([svg.element("title", svg.words(piece.name)), shape], class_="piece", transform=placing)


def _placing(seat: SlotPlace, drop: float = 0, size: float = 1) -> str:
    x, y = seat.spot
    return f"translate({svg.pair((x, y + drop * seat.radius))}) scale({seat.radius * size / RADIUS:.3g})"
