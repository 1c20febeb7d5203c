"""Moves that follow a track."""

from __future__ import annotations

from functools import partial

from engine.machine import OFF, MoveDraft, Sink, SiteView, Trait
from engine.machine.geometry.tracks import Course
from engine.wasm import Value, as_value, minimum
from ludemes.catalogue.declaration import Feature, Fixed, Named, ludeme
from ludemes.catalogue.tags import ConceptTag, PlayTag, Topic
from ludemes.english.narrator import Narrator
from ludemes.english.prose import an, counted, plural, sentences, under
from ludemes.library.base import Effect, Moves, NonDecision, Then, holds
from ludemes.library.clauses import Between, From, To
from ludemes.library.code import Code
from ludemes.library.directions import Heading
from ludemes.library.literals import INFINITY
from ludemes.library.moves.piece_move import Travel
from ludemes.library.roles import Role, player_number
from ludemes.library.track_lookup import TrackName, named_course, tracks_of

_ALL_TRACKS = "AllTracks"


class TrackFilter(Effect):
    """Chooses among moves by a track. With no such track, there are none."""

    track: str | None
    owner: Role | None

    drops_then = True
    wants = (Feature.TRACKS,)
    weight = 0

    def course(self, code: Code) -> Course:
        owner = OFF if self.owner is None else player_number(code, self.owner)
        return named_course(code, self, self.track, owner)


@ludeme("firstMoveOnTrack")
class FirstMoveOnTrack(TrackFilter):
    """The moves for the first site of a track, as `(site)`, that has any."""

    track: TrackName | None = None
    owner: Fixed[Role | None] = None
    moves: Moves
    then: Fixed[Then | None] = None

    binds = {"moves": ("site",)}

    def offer(self, code: Code, sink: Sink) -> None:
        course, offered = self.course(code), code.flag(0)
        start = code.let(course.start)

        def noting(draft: MoveDraft) -> None:
            offered.set(1)
            sink(draft)

        with code.block() as done, code.range(course.length) as index:
            site = code.let(course.site_at(start + index))
            with code.when(site >= 0), code.bind(site=site.assume(0, site.high)):
                self.moves.generate(code, noting)
            done.go_if(offered)

    def in_english(self, say: Narrator) -> str:
        lead = f"taking the first {say.noun} of {say.track(self.track, self.owner)} for which it is possible"
        return under(lead, say.naming(site=f"that {say.noun}")(self.moves))


@ludeme("max Distance")
class MaxDistance(TrackFilter):
    """Meant to keep the moves that go furthest along a track in a turn. As in Ludii, it keeps them all."""

    track: TrackName | None = None
    owner: Fixed[Role | None] = None
    moves: Moves
    then: Fixed[Then | None] = None

    english = "{moves}"
    unspoken = ("track", "owner")

    def offer(self, code: Code, sink: Sink) -> None:
        self.warn(code, "(max Distance ...) rules out no move")
        with code.when(self.course(code).exists):
            self.moves.generate(code, sink)


@ludeme("move Slide", PlayTag.SLIDE, ConceptTag.SlideDecision, ConceptTag.Slide, Topic.ADJACENCY)
class MoveSlideOnTrack(Travel):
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
    stack: Named[Fixed[bool | None]] = None
    then: Then | None = None

    binds = {"to": ("from",), "between": ("from",)}
    wants = (Feature.TRACKS,)
    weight = 0
    unspoken = ("direction", "stack")

    @property
    def whole_stack(self) -> bool:
        return False

    def traits(self) -> Trait:
        return Trait.STACKS if self.stack else Trait.NONE

    def offer_from(self, code: Code, view: SiteView, origin: Value, sink: Sink) -> None:
        between, tracks = self.between or Between(), tracks_of(code)
        between.warn_unused_except(code, self, "range", "if_")
        (self.to or To()).warn_unused_except(code, self, "if_", "apply")
        if self.direction is not None or self.stack:
            self.warn(code, "along a track, a slide makes no use of a direction or of `stack:`")
        numbers = [number for number, track in enumerate(tracks) if self.track in (track.name, _ALL_TRACKS)]
        if not numbers:
            self.warn(code, f'there is no track called "{self.track}"')
        bounds = between.bounds(code, 0, INFINITY)
        with code.range(len(numbers)) as index:
            course = Course(code, tracks, code.table(numbers)[index])
            visit = code.variable(course.place_of(origin))
            with code.loop() as done:
                done.go_if(visit < 0)
                self._follow(course, code, view, origin, visit, bounds, sink)
                visit.set(course.next_visit(visit))

    def _follow(
        self,
        course: Course,
        code: Code,
        view: SiteView,
        origin: Value,
        visit: Value,
        bounds: tuple[Value, Value],
        sink: Sink,
    ) -> None:
        between, to, (least, most) = self.between or Between(), self.to or To(), bounds
        place, behind = code.variable(visit), code.variable(code.register("between"))
        may_end = code.flag(as_value(self.track != _ALL_TRACKS))
        with code.block() as stopped, code.range(minimum(course.length - 1, most)) as passed:
            may_end.set(may_end | (course.bumps_at(place) != 0))
            place.set(course.after(place))
            stopped.go_if(place < 0)
            target = code.let(course.site_at(place))
            with code.when(may_end & (least <= passed + 1)), code.bind(to=target, between=behind):
                stops = code.let(holds(code, to.if_, default=False))
                allowed = partial(holds, code, to.apply.if_ if to.apply else None)
                with code.when(code.any_of([lambda: stops, allowed])):
                    sink(self.journey(code, view, (origin, target), partial(_write_effect, code, to, stops)))
                stopped.go_if(stops)
            behind.set(target)
            with code.bind(to=target, between=target):
                stopped.go_unless(view.is_empty(target) if between.if_ is None else between.if_.emit(code))

    def in_english(self, say: Narrator) -> str:
        say, piece = self.traveller(say)
        between, to = self.between or Between(), self.to or To()
        track = (
            "any track, rounding at least one loop"
            if self.track == _ALL_TRACKS
            else f"the track {say.quoted(self.track)}"
        )
        distance = "any distance" if between.range is None else counted(say(between.range), say.head)
        over = say.such(say.head, between.if_, "between", "to") if between.if_ else f"empty {say.head}"
        allowed = an(say.such(say.head, to.apply.if_ if to.apply else None, "to"))
        stop = "" if to.if_ is None else f"it may also end on, but not pass, {an(to.landing(say))}"
        effects = to.effects(say, heeds_condition=False)
        slide = f"slide {piece} along {track}, {distance}, over {plural(over)}, to {allowed}"
        return sentences(slide, stop, effects and stop and under("in that case", effects))


@ludeme("slide", ConceptTag.Slide, Topic.ADJACENCY)
class SlideOnTrack(MoveSlideOnTrack, NonDecision):
    """Moves a piece along the named track, as part of another rule."""


def _write_effect(code: Code, to: To, stops: Value) -> None:
    if to.apply is not None:
        with code.when(stops):
            to.apply.write_effect(code)
