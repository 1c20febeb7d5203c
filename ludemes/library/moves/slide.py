"""Sliding along a straight line, or along a track."""

from __future__ import annotations

from functools import partial
from typing import Annotated

from engine import ir
from engine.machine import OFF, Landing, MoveDraft, Sink, SiteView, Trait
from engine.machine.geometry.tracks import Course
from engine.machine.pieces.actions import add_piece
from engine.wasm import Row, Value, as_value, minimum
from ludemes.catalogue.declaration import Feature, Fixed, Interest, Named, Offers, ludeme
from ludemes.catalogue.tags import ConceptTag, PlayTag, Topic
from ludemes.english.narrator import Narrator
from ludemes.english.prose import an, counted, plural, sentences, under
from ludemes.library.arguments import holds, lowered_if
from ludemes.library.base import NonDecision, Then
from ludemes.library.clauses import Between, From, To, checked_piece
from ludemes.library.code import Code
from ludemes.library.conditions.sites import IsEmpty
from ludemes.library.directions import Heading, lowered_ways
from ludemes.library.literals import INFINITY
from ludemes.library.moves.piece_move import PieceMove
from ludemes.library.numbers.registers import ToSite
from ludemes.library.quirks.landing import needs_vacancy
from ludemes.library.track_lookup import TrackName, tracks_of

_ALL_TRACKS = "AllTracks"


class Sliding(PieceMove):
    between: Between | None
    to: To | None

    binds = {"to": ("from",), "between": ("from",)}

    def passable(self, code: Code) -> ir.Expr:
        test = self.between.if_ if self.between else None
        return (test or IsEmpty(kind=self.start.kind, site=ToSite())).lowered(code)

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

    def lower_paths(self, code: Code) -> ir.Moves:
        view, between, to = self.view(code), self.between or Between(), self.to or To()

        def draft(ends: ir.Ends, passed: Row) -> MoveDraft:
            moved = self.draft(code, ends, partial(self._write_effects, code, passed), passed)
            return moved.extended_by(partial(self._write_trail, code, ends[0], passed))

        return ir.Slides(
            view,
            ir.Register("from"),
            lowered_ways(code, self.direction, view),
            between.lowered_bounds(code, 0, INFINITY),
            self.passable(code),
            draft,
            stops=lowered_if(code, to.if_),
            can_end=lowered_if(code, to.apply_if),
            once_a_target=between.apply is None and between.trail is None,
        )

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

    def lower_paths(self, code: Code) -> ir.Moves:
        return ir.Generate("slides along tracks", lambda sink: self._slide(code, code.register("from"), sink))

    def _slide(self, code: Code, origin: Value, sink: Sink) -> None:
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
                with code.when(code.any_of([lambda: stops, partial(holds, code, to.apply_if)])):
                    sink(self.draft(code, (origin, target), effect))
                stopped.go_if(stops)
            behind.set(target)
            with code.bind(to=target, between=target):
                stopped.go_unless(self.passable(code)(code))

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
