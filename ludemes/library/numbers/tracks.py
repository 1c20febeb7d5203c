"""Sites and distances along tracks."""

from __future__ import annotations

from typing import Annotated

from engine.board.tracks import LaidTrack
from engine.machine import NEUTRAL, OFF
from engine.machine.geometry.tracks import Course, Preference
from engine.machine.pieces import track_counts
from engine.wasm import Value, as_value, choose, maximum, minimum
from ludemes.catalogue import Ludeme
from ludemes.catalogue.declaration import Feature, Fixed, Named, Sort, Typical, ludeme, shared_fields
from ludemes.catalogue.tags import Topic
from ludemes.english.narrator import Narrator
from ludemes.english.prose import counted, singular
from ludemes.library.arguments import holds, number_or
from ludemes.library.base import Condition, Number, Site
from ludemes.library.code import Code
from ludemes.library.literals import INFINITY
from ludemes.library.numbers.registers import FromSite
from ludemes.library.roles import Player, Role, player_number, read_register
from ludemes.library.track_lookup import TrackName, is_own, is_shared, pick_course

_ORDINALS = {"1": "", "2": "second ", "3": "third "}


class AlongTrack(Number):
    """Follows the track of a player, who is the mover unless given, or the track with this in its name."""

    track: Role | Player | str | None

    wants = (Feature.TRACKS,)
    weight = 0

    def locate(self, code: Code, site: Value, by_name_alone: bool) -> tuple[Course, Value]:
        """The track, and the place on it of the player's piece on a site."""
        name = self.track if isinstance(self.track, str) else None
        who = self.track if isinstance(self.track, Role | Player) else Role.Mover
        player = code.let(player_number(code, who))
        named: list[Preference] = []
        if name is not None:
            named.append(lambda track, owner: name in track.name and track.owner == owner)
            if by_name_alone:
                named.append(lambda track, _: name in track.name)
        course = pick_course(code, self, player, *named, is_own, is_shared)
        if not track_counts.is_kept(course.tracks):
            return course, course.place_of(site)
        what = code.let(_piece_on(code, site, player) * ~course.looped)
        return course, track_counts.place_of_piece(course, site, what)

    def named(self, say: Narrator) -> str:
        if isinstance(self.track, Role | Player | None):
            return say.track(None, self.track or Role.Mover)
        return say.track(self.track, Role.Mover)


def _piece_on(code: Code, site: Value, player: Value) -> Value:
    """The player's lowest piece there, or else the top piece."""
    view = code.on()
    what = code.variable(view.what(site), 0, len(code.setup.pieces) - 1)
    if code.setup.stacks:
        with code.block() as found, code.range(view.height(site)) as level:
            with code.when(view.who(site, level) == player):
                what.set(view.what(site, level))
                found.go()
    return what


@ludeme("trackSite Move", Topic.TRACK_STEP)
class TrackSiteMove(AlongTrack):
    """The site so many steps along a track from `from`, or `Off` beyond its end. It never goes backwards.

    From a site that is not on the track, a looped track is followed from its first site.
    """

    from_: Named[Fixed[Site | None]] = None
    track: Fixed[Role | Player | TrackName | None] = None
    steps: Named[Annotated[Number, Typical(1, 6)]]

    sort = Sort.SITE

    def needs(self) -> tuple[str, ...]:
        return ("from",) if self.from_ is None else ()

    def emit(self, code: Code) -> Value:
        site = code.let((self.from_ or FromSite()).emit(code))
        course, place = self.locate(code, site, by_name_alone=True)
        if not course.possible:
            return as_value(OFF)
        start, length = code.let(course.start), code.let(course.length)
        steps = code.let(minimum(code.let(maximum(code.let(self.steps.emit(code)), 0)), INFINITY))
        reached = code.let(choose(place < 0, length, place - start) + steps)
        index = code.let(choose(course.looped, reached % length, reached, lazily=True))
        return code.let(choose(index < length, course.site_at(start + index), OFF, lazily=True))

    def in_english(self, say: Narrator) -> str:
        origin = say.register("from") if self.from_ is None else say.site(self.from_)
        steps, along = say.number(self.steps), f"along {self.named(say)} from {origin}"
        if steps in _ORDINALS and say.facts.has("sow") and len(say.facts.tracks) == 1:
            return f"the {_ORDINALS[steps]}pit after {origin}"
        if steps.isdigit():
            return f"the {say.noun} {counted(steps, 'step')} {along}"
        return f"the {say.noun} reached by going {along} by {steps}"

    def advance(self, say: Narrator) -> str:
        """The English of how a piece gets there."""
        steps, along = say.number(self.steps), f"along {self.named(say)}"
        return f"{counted(steps, 'step')} {along}" if steps.isdigit() else f"{along} by {steps}"

    def equality_clause(self, say: Narrator, other: Ludeme | str) -> str | None:
        inner = say.afresh()
        if self.from_ is not None or inner.register("from") != f"the piece's {say.noun}":
            return None
        end = f"the end of {self.named(inner)}"
        if say.reads(other, "Off", "End"):
            goal = (
                f"beyond {end}" if say.reads(other, "Off") else f"exactly to the exit of {self.named(inner)}"
            )
        elif isinstance(other, Ludeme) and say.facts.constant(other) is not None:
            goal = f"along {self.named(inner)} exactly to {inner.site(other)}"
        else:
            return None
        steps = inner.number(self.steps)
        return f"{counted(steps, 'step') if steps.isdigit() else steps} would{say.yes('', ' not')} take it {goal}"


@ludeme("count StepsOnTrack")
class CountStepsOnTrack(AlongTrack):
    """How many steps lead along a track from one site to another, going round past its end; or `Off`."""

    track: Fixed[Role | Player | TrackName | None] = None
    first: Site | None = None
    second: Site | None = None

    def emit(self, code: Code) -> Value:
        if self.first is None or self.second is None:
            code.fail_if(as_value(True), "(count StepsOnTrack ...) needs two sites")
        first, second = number_or(code, self.first, OFF), number_or(code, self.second, OFF)
        course, place = self.locate(code, first, by_name_alone=False)
        if not course.possible:
            return as_value(OFF)
        start, length = code.let(course.start), code.let(course.length)
        origin, earliest = code.let(choose(place < 0, start + length, place)), course.place_of(second)
        ahead = code.variable(earliest)
        with code.loop() as found:
            found.go_if((ahead < 0) | (ahead >= origin))
            ahead.set(course.next_visit(ahead))
        goes_round = (course.looped | (not track_counts.is_kept(course.tracks))) & (earliest >= 0)
        round_again = choose(goes_round, earliest + length - origin, OFF)
        return code.let(choose(ahead >= 0, ahead - origin, round_again))

    def in_english(self, say: Narrator) -> str:
        return f"the number of steps along {self.named(say)} from {say.site(self.first)} to {say.site(self.second)}"


@shared_fields
class TrackLandmark(Number):
    """Looks at the player's track, or the track with this in its name; failing those, at the first."""

    who: Fixed[Player | Role | None] = None
    name: TrackName | None = None

    sort = Sort.SITE
    wants = (Feature.TRACKS,)
    weight = 0

    def course(self, code: Code) -> Course:
        def fits(track: LaidTrack, player: int) -> bool:
            if self.name is None:
                return track.owner in (player, NEUTRAL)
            return self.name in track.name and player in (track.owner, NEUTRAL)

        player = NEUTRAL if self.who is None else player_number(code, self.who)
        return pick_course(code, self, player, fits, lambda _track, _player: True)


@ludeme("trackSite FirstSite")
class TrackSiteFirst(TrackLandmark):
    """The first site of a track that meets the condition as `(to)`, going round from `from`; or `Off`."""

    from_: Named[Site | None] = None
    if_: Named[Condition | None] = None

    binds = {"if_": ("to",)}

    def emit(self, code: Code) -> Value:
        course, origin = self.course(code), number_or(code, self.from_, OFF)
        if not course.possible:
            return as_value(OFF)
        start, length = code.let(course.start), code.let(course.length)
        place = code.variable(choose(origin == OFF, start, course.place_of(origin)))
        low, high = course.tables.sites.span
        found = code.variable(OFF, min(low, OFF), high)
        with code.block() as done, code.when(place >= 0), code.range(length):
            site = code.let(course.site_at(place))
            with code.bind(to=site), code.when(holds(code, self.if_)):
                found.set(site)
                done.go()
            place.set(choose(place + 1 < start + length, place + 1, start))
        return code.let(found)

    def in_english(self, say: Narrator) -> str:
        rest = say.fill(self, "[, going round from {from_},][ {if_:that}]").rstrip(",")
        return f"the first {say.noun} of {say.track(self.name, self.who)}{singular(rest)}"


@ludeme("trackSite EndSite")
class TrackSiteEnd(TrackLandmark):
    """The last site of a track."""

    def emit(self, code: Code) -> Value:
        return self.course(code).fact(lambda track: track.sites[-1], missing=OFF)

    def in_english(self, say: Narrator) -> str:
        return f"the last {say.noun} of {say.track(self.name, self.who)}"


@ludeme("track")
class CurrentTrack(Number):
    """The number, from 0, of the track that a loop over tracks has reached."""

    reads = ("track",)
    wants = (Feature.TRACKS,)
    weight = 0
    english = "the number of that track"

    def emit(self, code: Code) -> Value:
        return read_register(code, "track", "(track)")
