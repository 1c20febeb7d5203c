"""Moving along a straight line."""

from __future__ import annotations

from functools import partial
from typing import Annotated

from engine.machine import OFF, Candidates, Landing, Sink, SiteView
from engine.machine.fast.ray_masks import RayMasks, first_sites
from engine.machine.geometry.direction_tables import Rays
from engine.machine.pieces.actions import add_piece
from engine.machine.play.moves import once_a_target
from engine.wasm import Row, Value, as_value, choose, minimum
from ludemes.catalogue.declaration import Fixed, Interest, Named, ludeme
from ludemes.catalogue.tags import ConceptTag, PlayTag, Topic
from ludemes.english.narrator import Narrator
from ludemes.english.prose import an, counted, plural, sentences, under
from ludemes.library.base import NonDecision, Then, holds
from ludemes.library.clauses import Between, From, To, real_piece
from ludemes.library.code import Code
from ludemes.library.directions import Heading, directions_from
from ludemes.library.literals import INFINITY
from ludemes.library.moves.piece_move import Travel, places_from, report_move, site_before
from ludemes.library.optimiser.condition_masks import Survey, Verdict, can_mask
from ludemes.library.optimiser.landing import needs_vacancy
from ludemes.library.quirks.stray_sites import expect_board_site
from ludemes.library.ranges import Exactly


@ludeme("move Slide", PlayTag.SLIDE, ConceptTag.SlideDecision, ConceptTag.Slide, Topic.ADJACENCY)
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
    heeds_level = True
    idioms = ("(move Slide)", "(move Slide (to if:(is Enemy (who at:(to))) (apply (remove (to)))))")

    @property
    def landing(self) -> Landing:
        over, stop = self.between and self.between.if_, self.to and self.to.if_
        is_clear = over is None or needs_vacancy(over, "between") or needs_vacancy(over)
        return Landing.EMPTY if is_clear and (stop is None or needs_vacancy(stop)) else Landing.ANY

    def check_origin(self, code: Code, view: SiteView, origin: Value) -> None:
        expect_board_site(self, view, origin)

    def offer_from(self, code: Code, view: SiteView, origin: Value, sink: Sink) -> None:
        least, most = self._bounds(code)
        if self.between is None or (self.between.apply is None and self.between.trail is None):
            sink = once_a_target(view, sink)
        with directions_from(code, self.direction, view, origin).rays(origin).each() as ray:
            self._follow(code, view, origin, Row(ray.items, minimum(ray.length, most)), least, least, sink)

    def propose_from(self, code: Code, view: SiteView, origin: Value) -> Candidates | None:
        if view.board.wrap:
            return None  # A site with two routes would be drawn twice as often.
        ways = directions_from(code, self.direction, view, origin)
        with code.aside():
            nearest, farthest = self._bounds(code)
        if self.between is not None and isinstance(self.between.range, Exactly) and nearest.constant is None:
            return self._propose_ends(code, ways.rays(origin), origin)
        lines = RayMasks.of(ways, origin, range(max(nearest.low, 1) - 1, farthest.high))
        stopping = None if self.to is None else self.to.if_
        obstacles, checked = None, False
        if can_mask(code) and lines.can_be_masked:
            passable = self._passable(
                code.shared_masks.get(id(self)) or Survey(code), ends_early=nearest.high <= 1
            )
            obstacles = None if passable.rules_out_none else (~passable).surely
            checked = passable.exact and (stopping is None or nearest.high <= 1)

        def offer(index: Value, sink: Sink) -> None:
            with lines.reach(index, obstacles, with_end=stopping is None) as (ray, place):
                least, most = self._bounds(code)
                distance = code.let(place + 1)
                with code.when((least <= distance) & (distance <= most)):
                    route = Row(ray.items, distance)
                    self._follow(code, view, origin, route, least, distance, sink, place if checked else None)

        return Candidates(as_value(lines.width), offer)

    def _propose_ends(self, code: Code, rays: Rays, origin: Value) -> Candidates:
        """With an exact distance, a ray has at most one move."""
        numbers = rays.numbered()

        def offer(index: Value, sink: Sink) -> None:
            ray, (distance, _) = rays.ray(numbers[index]), self._bounds(code)
            with code.when((distance - 1).indexes(ray.length)):
                self._follow(code, rays.view, origin, Row(ray.items, distance), distance, distance, sink)

        return Candidates(numbers.length, offer)

    def probe_from(self, code: Code, view: SiteView, origin: Value, sink: Sink) -> None:
        """A slide that may be one site long exists only if such a one does."""
        to = self.to or To()
        with code.aside():
            least, most = self._bounds(code)
        if least.high <= 1 <= most.low and (to.apply is None or to.apply.if_ is None):
            survey = Survey(code)
            ends = self._passable(survey)
            if to.if_ is not None:
                ends |= survey.verdict(to.if_, "to")
            if ends.exact:
                firsts = first_sites(directions_from(code, self.direction, view, origin), origin)
                report_move(code, ~(firsts & ends.surely).is_empty(), sink)
                return
        self.offer_from(code, view, origin, sink)

    def look_ahead(self, survey: Survey) -> None:
        """Reads all that `propose` will ask of the board."""
        self._passable(survey, ends_early=True)

    def _passable(self, survey: Survey, ends_early: bool = False) -> Verdict:
        """With `ends_early`, without the sites that `to` stops at."""
        allowed = self.between.if_ if self.between else None
        found = survey.emptiness() if allowed is None else survey.verdict(allowed, "between", "to")
        if ends_early and self.to is not None and self.to.if_ is not None:
            found &= ~survey.verdict(self.to.if_, "to")
        return found

    def level(self, code: Code, view: SiteView, origin: Value) -> Value:
        return self.given_level(code)

    def _bounds(self, code: Code) -> tuple[Value, Value]:
        between = self.between or Between()
        between.warn_unused_except(code, self, "range", "if_", "trail", "apply")
        (self.to or To()).warn_unused_except(code, self, "if_", "apply")
        return between.bounds(code, 0, INFINITY)

    def _follow(
        self,
        code: Code,
        view: SiteView,
        origin: Value,
        ray: Row,
        least: Value,
        nearest: Value,
        sink: Sink,
        last: Value | None = None,
    ) -> None:
        """Offers the moves along a ray that go at least as far as `nearest`. The way to `last` is clear."""
        between, to = self.between or Between(), self.to or To()
        behind = code.variable(site_before(code, ray, last))
        with code.block() as stopped, places_from(code, ray, last) as place:
            target = code.let(ray[place])
            with code.bind(to=target, between=behind):  # Ludii moves `(between)` on only after this test.
                stops = code.let(holds(code, to.if_, default=False) & (least <= place + 1))
            behind.set(choose(stops, behind, target))
            with code.bind(to=target, between=behind):
                with code.when(~stops):
                    stopped.go_unless(
                        view.is_empty(target) if between.if_ is None else between.if_.emit(code)
                    )
                with (
                    code.when(nearest <= place + 1),
                    code.when(holds(code, to.apply.if_ if to.apply else None)),
                ):
                    passed = Row(ray.items, place)
                    before = partial(self._write_effects, code, passed)
                    draft = self.journey(code, view, (origin, target), before, passed)
                    sink(draft.extended_by(partial(self._write_trail, code, view, origin, passed)))
                stopped.go_if(stops)

    def _write_effects(self, code: Code, passed: Row) -> None:
        if self.between is not None and self.between.apply is not None:
            with passed.each_backwards() as site:
                self.between.write(code, site)
        if self.to is not None and self.to.apply is not None:
            self.to.apply.write_effect(code)

    def _write_trail(self, code: Code, view: SiteView, origin: Value, passed: Row) -> None:
        if self.between is not None and self.between.trail is not None:
            what = real_piece(code, self.between.trail.emit(code))
            add_piece(code, view.slot(origin), what, 1, OFF)
            with passed.each() as site:
                add_piece(code, view.slot(site), what, 1, OFF)

    def in_english(self, say: Narrator) -> str:
        say, piece = self.traveller(say)
        between, to = self.between or Between(), self.to or To()
        amount = "" if between.range is None else say(between.range)
        distance = counted(amount, say.head) if amount else "any distance"
        over = say.such(say.head, between.if_, "between", "to") if between.if_ else f"empty {say.head}"
        slide = f"slide {piece} {say.line(self.direction)}, {distance}, over and onto {plural(over)}"
        stop = "" if to.if_ is None else f"it may also end on, but not pass, {an(to.landing(say))}"
        if between.trail is not None and self.landing is not Landing.EMPTY:
            say.placing_rule()
        limit = (
            ""
            if to.apply is None or to.apply.if_ is None
            else f"it may only end on {an(say.such(say.head, to.apply.if_, 'to'))}"
        )
        inner = say.naming(between=f"that {say.noun}")
        passed = (
            "" if between.apply is None else under(f"for each {say.noun} passed over", inner(between.apply))
        )
        trail = (
            ""
            if between.trail is None
            else f"leave {say.piece(between.trail)} where it started and on each {say.noun} passed over"
        )
        return sentences(slide, stop, limit, passed, to.effects(say, heeds_condition=False), trail)


@ludeme("slide", ConceptTag.Slide, Topic.ADJACENCY)
class Slide(MoveSlide, NonDecision):
    """Moves a piece along a line, as part of another rule."""

    weight = 0
