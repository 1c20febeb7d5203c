"""Choosing among moves by a track."""

from __future__ import annotations

from engine import ir
from engine.machine import OFF, Sink, flagging
from engine.machine.geometry.tracks import Course
from ludemes.catalogue.declaration import Feature, Fixed, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import under
from ludemes.library.base import Effect, Moves, Then
from ludemes.library.code import Code
from ludemes.library.roles import Role, player_number
from ludemes.library.track_lookup import TrackName, named_course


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
        with code.block() as done, code.range(course.length) as index:
            site = code.let(course.site_at(start + index))
            with code.when(site >= 0), code.bind(site=site.assume(0, site.high)):
                self.moves.generate(code, flagging(offered, sink))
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

    def lower(self, code: Code) -> ir.Moves:
        self.warn(code, "(max Distance ...) rules out no move")
        return ir.When(
            self.moves.lowered(code), ir.Primitive("has a track", lambda: self.course(code).exists)
        )
