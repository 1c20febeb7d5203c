"""The sites of a track."""

from __future__ import annotations

from engine.board.tracks import LaidTrack
from engine.machine import NEUTRAL, OFF, Sites, SiteSet, indexed_sites
from engine.machine.geometry.tracks import Course
from engine.wasm import choose
from ludemes.catalogue.declaration import Feature, Fixed, Named, ludeme
from ludemes.english.narrator import Narrator
from ludemes.library.arguments import number_or
from ludemes.library.base import Region, Site
from ludemes.library.code import Code
from ludemes.library.roles import Player, Role, player_number
from ludemes.library.track_lookup import TrackName, pick_course, tracks_of


@ludeme("sites Track")
class SitesTrack(Region):
    """The sites of a player's track, of a shared one, or of the one that a loop over tracks has reached.

    With `from` or `to`, only the stretch between them, which goes round past the track's end.
    """

    who: Fixed[Player | Role | None] = None
    name: TrackName | None = None
    from_: Named[Site | None] = None
    to: Named[Site | None] = None

    wants = (Feature.TRACKS,)
    weight = 0

    def sites(self, code: Code) -> Sites:
        course = self._course(code)
        if (self.from_ is None and self.to is None) or not course.possible:
            whole = [[site for site in track.sites if site >= 0] for track in course.tracks]
            return indexed_sites(code, whole, course.number)
        first, last = number_or(code, self.from_, OFF), number_or(code, self.to, OFF)
        start, length, members = code.let(course.start), code.let(course.length), SiteSet(code)
        place = code.variable(choose(first == OFF, start, course.place_of(first)))
        with code.block() as done, code.when(place >= 0), code.range(length):
            site = code.let(course.site_at(place))
            members.add(site)
            done.go_if(site == last)
            place.set(choose(place + 1 < start + length, place + 1, start))
        return members

    def _course(self, code: Code) -> Course:
        if "track" in code.registers:
            return Course(code, tracks_of(code), code.register("track"))
        name = self.name or ""

        def fits(track: LaidTrack, player: int) -> bool:
            return track.name == name or (name in track.name and track.owner in (player, NEUTRAL))

        return pick_course(code, self, NEUTRAL if self.who is None else player_number(code, self.who), fits)

    def in_english(self, say: Narrator) -> str:
        return say.track(self.name, self.who) + say.fill(self, "[ from {from_}][ as far as {to}]")
