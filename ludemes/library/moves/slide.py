"""Moving along a straight line."""

from __future__ import annotations

from functools import partial
from typing import Annotated

from engine.machine.moves import Candidates, Sink
from engine.machine.pieces import add_piece
from engine.machine.routes import once_a_target
from engine.machine.setup import OFF
from engine.machine.surface import Surface
from engine.wasm import Row, Value, choose, minimum
from ludemes.catalogue.declaration import Fixed, Interest, Named, ludeme
from ludemes.library.code import Code
from ludemes.library.directions import Heading, ways_from
from ludemes.library.kinds import holds
from ludemes.library.literals import INFINITY
from ludemes.library.moves.clauses import Between, From, Then, To, Undecided, real_piece
from ludemes.library.moves.travel import Travel


@ludeme("move Slide")
class MoveSlide(Travel):
    """Moves a piece any distance in range along a line of empty sites, or of sites that `between` allows.

    It may also end on the first site that meets the condition of `to`, and goes no further than that.
    """

    from_: Fixed[From | None] = None
    direction: Heading | None = None
    between: Between | None = None
    to: Annotated[To | None, Interest(presence=0.5)] = None
    stack: Named[Fixed[bool | None]] = None
    then: Then | None = None

    binds = {"to": ("from",), "between": ("from",)}
    idioms = ("(move Slide)", "(move Slide (to if:(is Enemy (who at:(to))) (apply (remove (to)))))")

    def check_origin(self, code: Code, surface: Surface, origin: Value) -> None:
        self.expect_board_site(code, surface, origin)

    def offer_from(self, code: Code, surface: Surface, origin: Value, sink: Sink) -> None:
        least, most = self._bounds(code)
        if self.between is None or (self.between.apply is None and self.between.trail is None):
            sink = once_a_target(surface, sink)
        with ways_from(code, self.direction, surface, origin).rays(origin).each() as ray:
            self._follow(code, surface, origin, Row(ray.items, minimum(ray.length, most)), least, least, sink)

    def propose_from(self, code: Code, surface: Surface, origin: Value) -> Candidates | None:
        if surface.board.wrap:
            return None  # A site with two routes would be drawn twice as often.
        least, most = self._bounds(code)
        rays = ways_from(code, self.direction, surface, origin).rays(origin)
        reaches = rays.reaches()

        def offer(index: Value, sink: Sink) -> None:
            ray, place = rays.reach(reaches[index])
            distance = code.let(place + 1)
            with code.when((least <= distance) & (distance <= most)):
                self._follow(code, surface, origin, Row(ray.items, distance), least, distance, sink)

        return Candidates(reaches.length, offer)

    def level(self, code: Code, surface: Surface, origin: Value) -> Value:
        return self.given_level(code)

    def _bounds(self, code: Code) -> tuple[Value, Value]:
        between = self.between or Between()
        between.heeding(code, self, "range", "if_", "trail", "apply")
        (self.to or To()).heeding(code, self, "kind", "if_", "apply")
        return between.bounds(code, 0, INFINITY)

    def _follow(
        self, code: Code, surface: Surface, origin: Value, ray: Row, least: Value, nearest: Value, sink: Sink
    ) -> None:
        """Offers the moves along a ray that go at least as far as `nearest`."""
        between, to = self.between or Between(), self.to or To()
        behind = code.variable(code.register("between"))
        with code.block() as stopped, code.range(ray.length) as place:
            target = code.let(ray[place])
            with code.bind(to=target, between=behind):  # Ludii moves `(between)` on only after this test.
                stops = code.let(holds(code, to.if_, default=False) & (least <= place + 1))
            behind.set(choose(stops, behind, target))
            with code.bind(to=target, between=behind):
                with code.when(~stops):
                    stopped.go_unless(
                        surface.is_empty(target) if between.if_ is None else between.if_.emit(code)
                    )
                with (
                    code.when(nearest <= place + 1),
                    code.when(holds(code, to.apply.if_ if to.apply else None)),
                ):
                    passed = Row(ray.items, place)
                    before = partial(self._write_effects, code, passed)
                    draft = self.journey(code, surface, (origin, target), before, passed)
                    sink(draft.extended_by(partial(self._write_trail, code, surface, origin, passed)))
                stopped.go_if(stops)

    def _write_effects(self, code: Code, passed: Row) -> None:
        if self.between is not None and self.between.apply is not None:
            with passed.each_backwards() as site:
                self.between.write(code, site)
        if self.to is not None and self.to.apply is not None:
            self.to.apply.write_effect(code)

    def _write_trail(self, code: Code, surface: Surface, origin: Value, passed: Row) -> None:
        if self.between is not None and self.between.trail is not None:
            what = real_piece(code, self.between.trail.emit(code))
            add_piece(code, surface.slot(origin), what, 1, OFF)
            with passed.each() as site:
                add_piece(code, surface.slot(site), what, 1, OFF)


@ludeme("slide")
class Slide(MoveSlide, Undecided):
    """Moves a piece along a line, as part of another rule."""

    weight = 0
