"""What graph ludemes and boards have in common."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import ClassVar

from engine.board import Board, BoardError, SiteKind
from engine.board.plan import Plan
from engine.board.tracks import LaidTrack
from engine.machine import Trait
from ludemes.catalogue.declaration import Ludeme
from ludemes.catalogue.trees import children, walk
from ludemes.english.narrator import Worded
from ludemes.errors import LudemeError
from ludemes.library.base import Item
from ludemes.library.code import Code

CACHED_BOARDS = 96


@contextmanager
def blaming(culprit: Ludeme) -> Iterator[None]:
    """Gives the engine's complaints about a board a place in the description."""
    try:
        yield
    except BoardError as error:
        raise LudemeError(error.message, culprit.place, error.remedy) from None


class Graph(Worded):
    """A generator of vertices, edges and cells, or an operator on other graphs."""

    weight = 0.0
    """Variation brings in only the graphs that give a weight of their own."""
    outermost: ClassVar[bool] = False
    """No operator can work on this graph."""

    def plan(self, use: SiteKind) -> Plan:
        """The graph for a game played on some kind of site, sized but not yet built."""
        for operand in children(self):
            if isinstance(operand, Graph) and operand.outermost:
                message = f"({self.form} ...) cannot work on ({operand.form} ...)"
                raise LudemeError(message, operand.place, "put it directly inside (board ...)")
        with blaming(self):
            return self.design(use)

    def design(self, use: SiteKind) -> Plan:
        """What each graph ludeme implements. It may raise `BoardError`."""
        raise NotImplementedError

    def unread(self) -> list[str]:
        """A complaint for each argument that the others leave unread. The game's board gives them as warnings."""
        return []


class BoardItem(Item):
    """The equipment that a game is played on."""

    large_stack: bool | None

    def traits(self) -> Trait:
        return Trait.STACKS | Trait.LARGE_STACKS if self.large_stack else Trait.NONE

    def prepare(self, code: Code) -> None:
        for complaint in self.unread():
            self.warn(code, complaint)

    def unread(self) -> list[str]:
        """A complaint for each argument of its graphs that the others leave unread."""
        return [complaint for graph in walk(self) if isinstance(graph, Graph) for complaint in graph.unread()]

    def build(self) -> Board:
        """Equal ludemes share one board, and so everything that has been worked out about it."""
        return _built(self)[0]

    def tracks(self) -> tuple[LaidTrack, ...]:
        """The board's tracks, in the order written. They may name sites of hands."""
        return _built(self)[1]

    def lay_tracks(self, board: Board) -> tuple[LaidTrack, ...]:
        """What a board with tracks implements. It may raise `BoardError`."""
        return ()

    def estimated_sites(self) -> int:
        """About how many sites the board has, without building it."""
        return self.plan().sites(self.played_on())

    def played_on(self) -> SiteKind:
        raise NotImplementedError

    def plan(self) -> Plan:
        raise NotImplementedError


@lru_cache(maxsize=CACHED_BOARDS)
def _built(item: BoardItem) -> tuple[Board, tuple[LaidTrack, ...]]:
    with blaming(item):
        board = Board(item.plan().build(), item.played_on())
    if not len(board):
        remedy = "make it larger, or play on another kind of site with use:"
        raise LudemeError(f"this board has no {board.kind} to play on", item.place, remedy)
    with blaming(item):
        return board, item.lay_tracks(board)
