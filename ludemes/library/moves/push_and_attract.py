"""Shifting whole rows of pieces. A shifted piece keeps only its kind: not its count, state or value."""

from __future__ import annotations

from functools import partial
from typing import Annotated

from engine.board import Direction
from engine.machine import DirectionTable, Landing, MoveDraft, Sink, SiteView
from engine.machine.geometry.direction_sets import First
from engine.machine.pieces.actions import add_piece, lift_piece
from engine.wasm import Value
from ludemes.catalogue.declaration import Feature, Fixed, Usual, ludeme
from ludemes.catalogue.tags import PlayTag
from ludemes.english.narrator import Narrator
from ludemes.library.base import NonDecision, Then
from ludemes.library.clauses import From, FromOneSite
from ludemes.library.code import Code
from ludemes.library.directions import Heading, directions_from


def _lift(view: SiteView, site: Value, sink: Sink) -> None:
    sink(MoveDraft(partial(lift_piece, view.code, view.slot(site), view.what(site)), site, site))


def _put(view: SiteView, site: Value, what: Value, sink: Sink) -> None:
    put = partial(add_piece, view.code, view.slot(site), what, 1, landing=Landing.EMPTY)
    sink(MoveDraft(put, site, site))


@ludeme("push", PlayTag.PUSH)
class Push(FromOneSite, NonDecision):
    """Shifts the piece on a site, and the unbroken row ahead of it, one step. One at the rim falls off.

    Of a list of directions only the first counts.
    """

    from_: Fixed[From | None] = None
    direction: Annotated[Heading, Usual("N", "E", "S", "W")]
    then: Fixed[Then | None] = None

    weight = 0.3
    idioms = (("(push (from (last To)) SameDirection)", Feature.MOVEMENT), "(push (from (last To)) E)")

    def offer(self, code: Code, sink: Sink) -> None:
        view, origin = self.origin(code)
        with code.when(view.on_board(origin)):
            origin = view.narrow(origin)
            directions = directions_from(code, self.direction, view, origin).changed(
                lambda parts: (First(parts),)
            )
            with directions.rays(origin).each() as ray, code.block() as done:
                carried = code.variable(view.what(origin), 0, len(code.setup.pieces) - 1)
                code.quirk_if(carried == 0, "(push ...) starts from an empty site")
                _lift(view, origin, sink)
                with ray.each() as site:
                    displaced = code.let(view.what(site))
                    with code.when(displaced):
                        _lift(view, site, sink)
                    _put(view, site, code.let(carried), sink)
                    done.go_unless(displaced)
                    carried.set(displaced)

    def in_english(self, say: Narrator) -> str:
        origin, way = self.start.subject(say), say.ways(self.direction)
        say.define(
            "after a push",
            f"a rule about the piece just played or moved looks at the {say.noun} that it was on before the push; "
            f"if that is now empty, empty {say.noun}s count as its like in lines and groups",
        )
        if " or " in way or way.endswith(("ally", "direction")):
            way += " (the first of those, clockwise from north)"
        pieces = f"{origin}, and the unbroken row of pieces ahead of it"
        return f"push {pieces}, one step {way}; a piece pushed off the board is lost"


@ludeme("attract", PlayTag.PULL)
class Attract(FromOneSite, NonDecision):
    """Draws all the pieces on each line from a site as close to it as they can come, in the same order."""

    from_: Fixed[From | None] = None
    direction: Direction | None = None
    then: Fixed[Then | None] = None

    weight = 0.3
    idioms = ("(attract (from (last To)))",)

    def offer(self, code: Code, sink: Sink) -> None:
        view, origin = self.origin(code)
        directions = DirectionTable.fixed(view, self.direction or Direction.Adjacent)
        with code.when(view.on_board(origin)), directions.rays(view.narrow(origin)).each() as ray:
            with ray.each() as site, code.when(view.what(site)):
                _lift(view, site, sink)
            placed = code.variable(0, low=0)
            with ray.each() as site, code.when(view.what(site)):
                _put(view, code.let(ray[placed]), code.let(view.what(site)), sink)
                placed.add()

    def in_english(self, say: Narrator) -> str:
        origin = self.start.subject(say)
        lines = f"each straight line{say.along(self.direction)} from {origin}"
        return f"slide all the pieces on {lines} as close to it as they can come, keeping their order"
