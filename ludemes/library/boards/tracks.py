"""Routes over a board."""

from __future__ import annotations

from enum import auto
from typing import Annotated

from engine.board import Board, tracks
from ludemes.catalogue.declaration import Feature, Fixed, Named, Offers, Sort, Symbol, ludeme
from ludemes.english.narrator import Narrator, Worded
from ludemes.library.roles import Role


class Beyond(Symbol):
    """Words for places that are not sites."""

    End = auto()
    Off = auto()
    Undefined = auto()


NUMBERS = {Beyond.End: tracks.END, Beyond.Off: -1, Beyond.Undefined: -1}


@ludeme("track")
class Track(Worded):
    """A named route: a list of sites, or text such as `"0,E,N1,W,End"`. With no owner it is shared."""

    name: Annotated[Fixed[str], Offers(Sort.TRACK_NAME)]
    route: tuple[int | Beyond, ...] | str
    loop: Named[bool | None] = None
    owner: int | Role | None = None
    directed: Named[bool | None] = None

    weight = 0

    offers = (Feature.TRACKS,)
    unspoken = ("directed",)

    def laid_on(self, board: Board) -> tracks.LaidTrack:
        if isinstance(self.route, str):
            sites = tracks.follow(board, self.route)
        else:
            sites = [NUMBERS[site] if isinstance(site, Beyond) else site for site in self.route]
        return tracks.LaidTrack.through(
            self.name, sites, owner=self._owner_number(), looped=bool(self.loop), directed=bool(self.directed)
        )

    def _owner_number(self) -> int:
        if isinstance(self.owner, Role):
            return int(self.owner[1:]) if self.owner[1:].isdigit() else 0
        return self.owner or 0

    def in_english(self, say: Narrator) -> str:
        track = self.laid_on(say.facts.setup.board)
        owner = f"Player {track.owner}'s" if track.owner else "the"
        back = ", and round again" if track.looped else ""
        name = f" {say.quoted(self.name)}" * (sum(each.owner == track.owner for each in say.facts.tracks) > 1)
        return f"{owner} track{name} runs {say.route(track.sites)}{back}"
