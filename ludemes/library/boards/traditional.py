"""Boards made for one family of games."""

from __future__ import annotations

from enum import auto
from typing import Annotated

from engine.board import Board, SiteKind
from engine.board.generators import mancala, square
from engine.board.plan import Plan
from engine.board.tracks import LaidTrack, surakarta_tracks
from ludemes.catalogue.declaration import Fixed, Named, Symbol, Typical, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import sentences
from ludemes.library.arguments import as_tuple
from ludemes.library.boards.board import Track, lay
from ludemes.library.boards.kinds import BoardItem, Graph, blaming


class StoreLayout(Symbol):
    Outer = auto()
    Inner = auto()
    NoStore = "None"


@ludeme("mancalaBoard")
class MancalaBoard(BoardItem):
    """Rows of pits, which are vertices, with a store at each end unless `store:None`."""

    rows: Fixed[int]
    columns: Annotated[int, Typical(4, 8)]
    store: Named[Fixed[StoreLayout | None]] = None
    num_stores: Named[Fixed[int | None]] = None
    large_stack: Named[Fixed[bool | None]] = None
    routes: Fixed[Track | tuple[Track, ...] | None] = None

    weight = 0
    unspoken = ("large_stack",)

    def played_on(self) -> SiteKind:
        return SiteKind.Vertex

    def plan(self) -> Plan:
        with blaming(self):
            mancala.require_rows(self.rows)
            if self._is_square():
                return square.rectangle(self.rows, self.rows, SiteKind.Vertex, None)
            return mancala.pits(self.rows, self.columns, stores=self.store is not StoreLayout.NoStore)

    def _is_square(self) -> bool:
        """Ludii has no layout for other stores, and falls back on a square."""
        return self.store is StoreLayout.Inner or self.num_stores not in (None, 2)

    def lay_tracks(self, board: Board) -> tuple[LaidTrack, ...]:
        return lay(self.routes, board)

    def in_english(self, say: Narrator) -> str:
        shape = f"{self.rows} rows of {self.columns} pits"
        if self._is_square():
            shape = f"{self.rows} rows of {self.rows} pits"
        elif self.store is not StoreLayout.NoStore:
            shape += f", with a store at each end ({say.label(0)} and {say.label(len(self.build()) - 1)})"
        return sentences(f"the board has {shape}", *map(say, as_tuple(self.routes)))


@ludeme("surakartaBoard")
class SurakartaBoard(BoardItem):
    """A rectangle or triangle of vertices whose lines are joined by `loops:` round the corners."""

    graph: Graph
    loops: Named[Fixed[int | None]] = None
    from_: Named[Fixed[int | None]] = None
    large_stack: Named[Fixed[bool | None]] = None

    weight = 0
    english = (
        "the board is {graph}, with [{loops} ]loops round each corner that join its lines into tracks[, "
        "from line {from_} inwards]"
    )
    unspoken = ("large_stack",)

    def played_on(self) -> SiteKind:
        return SiteKind.Vertex

    def plan(self) -> Plan:
        return self.graph.plan(SiteKind.Vertex)

    def lay_tracks(self, board: Board) -> tuple[LaidTrack, ...]:
        return surakarta_tracks(board, self.loops, 1 if self.from_ is None else self.from_)
