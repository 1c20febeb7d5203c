"""The ordinary board, and the tracks over it."""

from __future__ import annotations

from collections.abc import Sequence
from enum import auto
from typing import Annotated

from engine.board import Board, SiteKind, tracks
from engine.board.plan import Plan
from engine.board.tracks import LaidTrack
from ludemes.catalogue.declaration import Feature, Fixed, Interest, Named, Offers, Sort, Symbol, Usual, ludeme
from ludemes.english.narrator import Narrator, Worded
from ludemes.english.prose import sentences
from ludemes.library.arguments import as_tuple
from ludemes.library.boards.kinds import BoardItem, Graph, blaming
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

    def laid_on(self, board: Board) -> LaidTrack:
        if isinstance(self.route, str):
            sites = tracks.follow(board, self.route)
        else:
            sites = [NUMBERS[site] if isinstance(site, Beyond) else site for site in self.route]
        return LaidTrack.through(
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
        return f"{owner} track{name} runs {_turning(say, track.sites) * track.looped}{say.route(track.sites)}{back}"


@ludeme("board")
class GraphBoard(BoardItem):
    """A graph, played on its cells unless `use:` says otherwise."""

    graph: Graph
    routes: Fixed[Track | tuple[Track, ...] | None] = None
    use: Named[Annotated[SiteKind | None, Interest(0.4), Usual("Vertex")]] = None
    large_stack: Named[Fixed[bool | None]] = None

    unspoken = ("large_stack",)

    def played_on(self) -> SiteKind:
        return self.use or SiteKind.Cell

    def plan(self) -> Plan:
        return self.graph.plan(self.played_on())

    def lay_tracks(self, board: Board) -> tuple[LaidTrack, ...]:
        return lay(self.routes, board)

    def in_english(self, say: Narrator) -> str:
        return sentences(
            f"the board is {say.on(self.played_on())(self.graph)}", *map(say, as_tuple(self.routes))
        )


def lay(routes: Track | tuple[Track, ...] | None, board: Board) -> tuple[LaidTrack, ...]:
    laid = []
    for route in as_tuple(routes):
        with blaming(route):
            laid.append(route.laid_on(board))
    return tuple(laid)


def _turning(say: Narrator, sites: Sequence[int]) -> str:
    """Which way a ring goes round, by the sign of its area."""
    board = say.facts.setup.board
    points = [board.position(site)[:2] for site in sites if 0 <= site < len(board)]
    area = sum(a[0] * b[1] - a[1] * b[0] for a, b in zip(points, points[1:] + points[:1], strict=True))
    return "" if abs(area) < 1 else "anticlockwise: " if area > 0 else "clockwise: "
