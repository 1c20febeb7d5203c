"""Routes over a board."""

from __future__ import annotations

from engine.board import Board, tracks
from ludemes.catalogue.declaration import Ludeme, Named, ludeme
from ludemes.library.roles import Role


@ludeme("track")
class Track(Ludeme):
    """A named route: a list of sites, or text such as `"0,E,N1,W,End"`. With no owner it is shared."""

    name: str
    route: tuple[int, ...] | str
    loop: Named[bool | None] = None
    owner: int | Role | None = None
    directed: Named[bool | None] = None

    weight = 0

    def laid_on(self, board: Board) -> tracks.Track:
        sites = tracks.follow(board, self.route) if isinstance(self.route, str) else self.route
        return tracks.Track.through(
            self.name, sites, owner=self._owner_number(), looped=bool(self.loop), directed=bool(self.directed)
        )

    def _owner_number(self) -> int:
        if isinstance(self.owner, Role):
            return int(self.owner[1:]) if self.owner[1:].isdigit() else 0
        return self.owner or 0
