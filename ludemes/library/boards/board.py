"""The ordinary board."""

from __future__ import annotations

from typing import Annotated

from engine.board import Board, SiteKind
from engine.board.plan import Plan
from engine.board.tracks import LaidTrack
from ludemes.catalogue.declaration import Fixed, Interest, Named, Usual, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import sentences
from ludemes.library.base import as_tuple
from ludemes.library.boards.kinds import BoardItem, Graph, blaming
from ludemes.library.boards.tracks import Track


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
