"""Sliding along a straight line, or along a track."""

from __future__ import annotations

from functools import partial
from typing import Annotated

from engine.machine import OFF, Candidates, Landing, Sink, SiteView, Trait
from engine.machine.fast.ray_masks import RayMasks, first_sites
from engine.machine.geometry.direction_tables import Rays
from engine.machine.geometry.tracks import Course
from engine.machine.pieces.actions import add_piece
from engine.machine.play.moves import once_a_target
from engine.wasm import Row, Value, as_value, choose, minimum
from ludemes.catalogue.declaration import Feature, Fixed, Interest, Named, Offers, ludeme
from ludemes.catalogue.tags import ConceptTag, PlayTag, Topic
from ludemes.english.narrator import Narrator
from ludemes.english.prose import an, counted, plural, sentences, under
from ludemes.library.arguments import holds
from ludemes.library.base import NonDecision, Then
from ludemes.library.clauses import Between, From, To, checked_piece
from ludemes.library.code import Code
from ludemes.library.directions import Heading, directions_from
from ludemes.library.literals import INFINITY
from ludemes.library.moves.piece_move import PieceMove, places_from, report_move, site_before
from ludemes.library.optimiser.condition_masks import ConditionMask, MaskCache, can_mask
from ludemes.library.optimiser.landing import needs_vacancy
from ludemes.library.ranges import Exactly
from ludemes.library.track_lookup import TrackName, tracks_of

_ALL_TRACKS = "AllTracks"


class Sliding(PieceMove):
    between: Between | None
    to: To | None

    binds = {"to": ("from",), "between": ("from",)}

    def can_pass(self, code: Code, site: Value) -> Value:
        test = self.between.if_ if self.between else None
        return self.view(code).is_empty(site) if test is None else test.emit(code)

    def can_end(self, code: Code) -> Value:
        return holds(code, (self.to or To()).apply_if)

    def reach_in_english(self, say: Narrator) -> tuple[str, str]:
        """The English of how far it goes, and over what."""
        between = self.between or Between()
        distance = "any distance" if between.range is None else counted(say(between.range), say.head)
        over = say.such(say.head, between.if_, "between", "to") if between.if_ else f"empty {say.head}"
        return distance, plural(over)

    def stop_in_english(self, say: Narrator) -> str:
        if self.to is None or self.to.if_ is None:
            return ""
        return f"it may also end on, but not pass, {an(self.to.landing(say))}"


@ludeme("move Slide", PlayTag.SLIDE, ConceptTag.SlideDecision, ConceptTag.Slide, Topic.ADJACENCY)
class MoveSlide(Sliding):
    """Moves a piece any distance in range along a line of empty sites, or of sites that `between` allows.

    It may also end on the first site that meets the condition of `to`, and goes no further than that.
    """

    from_: Fixed[From | None] = None
    direction: Heading | None = None
    between: Between | None = None
    to: Annotated[To | None, Interest(presence=0.5)] = None
    stack: Named[Annotated[Fixed[bool | None], Offers(Feature.STACKS)]] = None
    then: Then | None = None

    uses = {
        **PieceMove.uses,
        "from_": ("kind", "where", "level", "if_"),
        "between": ("range", "if_", "trail", "apply"),
    }
    idioms = ("(move Slide)", "(move Slide (to if:(is Enemy (who at:(to))) (apply (remove (to)))))")

    @property
    def landing(self) -> Landing:
        over, stop = self.between and self.between.if_, self.to and self.to.if_
        is_clear = over is None or needs_vacancy(over, "between") or needs_vacancy(over)
        return Landing.EMPTY if is_clear and (stop is None or needs_vacancy(stop)) else Landing.ANY

    def offer_from(self, code: Code, origin: Value, sink: Sink) -> None:
        view, (least, most) = self.view(code), self._bounds(code)
        if self.between is None or (self.between.apply is None and self.between.trail is None):
            sink = once_a_target(view, sink)
        with directions_from(code, self.direction, view, origin).rays(origin).each() as ray:
            self._follow(code, origin, Row(ray.items, minimum(ray.length, most)), least, least, sink)

    def propose_from(self, code: Code, origin: Value) -> Candidates | None:
        view = self.view(code)
        if view.board.wrap:
            return None  # A site with two routes would be drawn twice as often.
        directions = directions_from(code, self.direction, view, origin)
        with code.aside():
            nearest, farthest = self._bounds(code)
        if self.between is not None and isinstance(self.between.range, Exactly) and nearest.constant is None:
            return self._propose_ends(code, directions.rays(origin), origin)
        lines = RayMasks.of(directions, origin, range(max(nearest.low, 1) - 1, farthest.high))
        stopping = None if self.to is None else self.to.if_
        obstacles, checked = None, False
        if can_mask(code) and lines.can_be_masked:
            masks = code.shared_masks.get(id(self)) or MaskCache(code)
            passable = self._passable(masks, ends_early=nearest.high <= 1)
            obstacles = None if passable.rules_out_none else (~passable).surely
            checked = passable.exact and (stopping is None or nearest.high <= 1)

        def offer(index: Value, sink: Sink) -> None:
            with lines.reach(index, obstacles, with_end=stopping is None) as (ray, place):
                least, most = self._bounds(code)
                distance = code.let(place + 1)
                with code.when((least <= distance) & (distance <= most)):
                    route = Row(ray.items, distance)
                    self._follow(code, origin, route, least, distance, sink, place if checked else None)

        return Candidates(as_value(lines.width), offer)

    def _propose_ends(self, code: Code, rays: Rays, origin: Value) -> Candidates:
        """With an exact distance, a ray has at most one move."""
        numbers = rays.numbered()

        def offer(index: Value, sink: Sink) -> None:
            ray, (distance, _) = rays.ray(numbers[index]), self._bounds(code)
            with code.when((distance - 1).indexes(ray.length)):
                self._follow(code, origin, Row(ray.items, distance), distance, distance, sink)

        return Candidates(numbers.length, offer)

    def probe_from(self, code: Code, origin: Value, sink: Sink) -> None:
        """A slide that may be one site long exists only if such a one does."""
        to = self.to or To()
        with code.aside():
            least, most = self._bounds(code)
        if least.high <= 1 <= most.low and to.apply_if is None:
            masks = MaskCache(code)
            ends = self._passable(masks)
            if to.if_ is not None:
                ends |= masks.where(to.if_, "to")
            if ends.exact:
                firsts = first_sites(directions_from(code, self.direction, self.view(code), origin), origin)
                report_move(code, firsts & ends.surely, sink)
                return
        self.offer_from(code, origin, sink)

    def fill_masks(self, masks: MaskCache) -> None:
        """Reads all that `propose` will ask of the board."""
        self._passable(masks, ends_early=True)

    def _passable(self, masks: MaskCache, ends_early: bool = False) -> ConditionMask:
        """With `ends_early`, without the sites that `to` stops at."""
        allowed = self.between.if_ if self.between else None
        found = masks.emptiness() if allowed is None else masks.where(allowed, "between", "to")
        if ends_early and self.to is not None and self.to.if_ is not None:
            found &= ~masks.where(self.to.if_, "to")
        return found

    def _bounds(self, code: Code) -> tuple[Value, Value]:
        return (self.between or Between()).bounds(code, 0, INFINITY)

    def _follow(
        self,
        code: Code,
        origin: Value,
        ray: Row,
        least: Value,
        nearest: Value,
        sink: Sink,
        last: Value | None = None,
    ) -> None:
        """Offers the moves along a ray that go at least as far as `nearest`. The way to `last` is clear."""
        to, behind = self.to or To(), code.variable(site_before(code, ray, last))
        with code.block() as stopped, places_from(code, ray, last) as place:
            target = code.let(ray[place])
            with code.bind(to=target, between=behind):  # Ludii moves `(between)` on only after this test.
                stops = code.let(holds(code, to.if_, default=False) & (least <= place + 1))
            behind.set(choose(stops, behind, target))
            with code.bind(to=target, between=behind):
                with code.when(~stops):
                    stopped.go_unless(self.can_pass(code, target))
                with code.when(nearest <= place + 1), code.when(self.can_end(code)):
                    passed = Row(ray.items, place)
                    draft = self.draft(
                        code, (origin, target), partial(self._write_effects, code, passed), passed
                    )
                    sink(draft.extended_by(partial(self._write_trail, code, origin, passed)))
                stopped.go_if(stops)

    def _write_effects(self, code: Code, passed: Row) -> None:
        (self.between or Between()).write_along(code, passed)
        if self.to is not None and self.to.apply is not None:
            self.to.apply.write_effect(code)

    def _write_trail(self, code: Code, origin: Value, passed: Row) -> None:
        if self.between is not None and self.between.trail is not None:
            view, what = self.view(code), checked_piece(code, self.between.trail.emit(code))
            add_piece(code, view.slot(origin), what, 1, OFF)
            with passed.each() as site:
                add_piece(code, view.slot(site), what, 1, OFF)

    def in_english(self, say: Narrator) -> str:
        say, piece = self.moving_piece(say)
        between, to = self.between or Between(), self.to or To()
        distance, over = self.reach_in_english(say)
        slide = f"slide {piece} {say.line(self.direction)}, {distance}, over and onto {over}"
        parts, trail = [slide, self.stop_in_english(say)], ""
        if between.trail is not None and self.landing is not Landing.EMPTY:
            say.placing_rule()
        if to.apply_if is not None:
            parts.append(f"it may only end on {an(say.such(say.head, to.apply_if, 'to'))}")
        if between.apply is not None:
            effect = say.naming(between=f"that {say.noun}", to="the destination")(between.apply)
            parts.append(under(f"for each {say.noun} passed over", effect))
        if between.trail is not None:
            trail = f"leave {say.piece(between.trail)} where it started and on each {say.noun} passed over"
        if len(parts) == 2 and parts[1]:
            return sentences(slide, to.arriving(say, parts[1], with_condition=False), trail)
        return sentences(*parts, to.effects(say, with_condition=False), trail)


@ludeme("slide", ConceptTag.Slide, Topic.ADJACENCY)
class Slide(MoveSlide, NonDecision):
    """Moves a piece along a line, as part of another rule."""

    weight = 0


@ludeme("move Slide", PlayTag.SLIDE, ConceptTag.SlideDecision, ConceptTag.Slide, Topic.ADJACENCY)
class MoveSlideOnTrack(Sliding):
    """Moves a piece along the named track, over empty sites or those that `between` allows.

    It stops on a site that meets the condition of `to`, and only there has the effect of `to`. It may end on any
    other site that it reaches, even one that blocks it, if the condition of `apply` holds. With "AllTracks" it
    may take any track, but can end only once it has rounded a loop.
    """

    from_: Fixed[From | None] = None
    track: TrackName
    direction: Fixed[Heading | None] = None
    between: Between | None = None
    to: To | None = None
    stack: Named[Annotated[Fixed[bool | None], Offers(Feature.STACKS)]] = None
    then: Then | None = None

    uses = {**PieceMove.uses, "between": ("range", "if_")}
    wants = (Feature.TRACKS,)
    weight = 0
    unspoken = ("direction", "stack")

    @property
    def whole_stack(self) -> bool:
        return False

    def traits(self) -> Trait:
        return Trait.STACKS if self.stack else Trait.NONE

    def check_origin(self, view: SiteView, origin: Value) -> None:
        """No number is noted as a quirk here."""

    def offer_from(self, code: Code, origin: Value, sink: Sink) -> None:
        if self.direction is not None or self.stack:
            self.warn(code, "along a track, a slide makes no use of a direction or of `stack:`")
        tracks = tracks_of(code)
        numbers = [number for number, track in enumerate(tracks) if self.track in (track.name, _ALL_TRACKS)]
        if not numbers:
            self.warn(code, f'there is no track called "{self.track}"')
        bounds = (self.between or Between()).bounds(code, 0, INFINITY)
        with code.range(len(numbers)) as index:
            course = Course(code, tracks, code.table(numbers)[index])
            visit = code.variable(course.place_of(origin))
            with code.loop() as done:
                done.go_if(visit < 0)
                self._follow(code, course, origin, visit, bounds, sink)
                visit.set(course.next_visit(visit))

    def _follow(
        self, code: Code, course: Course, origin: Value, visit: Value, bounds: tuple[Value, Value], sink: Sink
    ) -> None:
        to, (least, most) = self.to or To(), bounds
        place, behind = code.variable(visit), code.variable(code.register("between"))
        may_end = code.flag(as_value(self.track != _ALL_TRACKS))

        def effect() -> None:
            if to.apply is not None:
                with code.when(stops):
                    to.apply.write_effect(code)

        with code.block() as stopped, code.range(minimum(course.length - 1, most)) as passed:
            may_end.set(may_end | (course.bumps_at(place) != 0))
            place.set(course.after(place))
            stopped.go_if(place < 0)
            target = code.let(course.site_at(place))
            with code.when(may_end & (least <= passed + 1)), code.bind(to=target, between=behind):
                stops = code.let(holds(code, to.if_, default=False))
                with code.when(code.any_of([lambda: stops, partial(self.can_end, code)])):
                    sink(self.draft(code, (origin, target), effect))
                stopped.go_if(stops)
            behind.set(target)
            with code.bind(to=target, between=target):
                stopped.go_unless(self.can_pass(code, target))

    def in_english(self, say: Narrator) -> str:
        say, piece = self.moving_piece(say)
        to, track = self.to or To(), "any track, rounding at least one loop"
        if self.track != _ALL_TRACKS:
            track = f"the track {say.quoted(self.track)}"
        distance, over = self.reach_in_english(say)
        allowed, stop = an(say.such(say.head, to.apply_if, "to")), self.stop_in_english(say)
        effects = to.effects(say, with_condition=False)
        slide = f"slide {piece} along {track}, {distance}, over {over}, to "
        if stop and say.reads(to.apply_if, "False"):
            return to.arriving(say, slide + an(to.landing(say)), with_condition=False)
        slide += allowed
        return sentences(slide, stop, effects and stop and under("in that case", effects))


@ludeme("slide", ConceptTag.Slide, Topic.ADJACENCY)
class SlideOnTrack(MoveSlideOnTrack, NonDecision):
    """Moves a piece along the named track, as part of another rule."""
