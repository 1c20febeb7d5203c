"""How Ludii numbers rows and columns in a game that asks for the layer of a site."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, lru_cache

from engine.board.board import Board
from engine.board.coordinates import Coordinates, coordinates, from_the_ground
from engine.board.topology import graph_of, loops_of

_CACHED = 8


class LowestLayerBoard(Board):
    """Has a row for each y, and a column for each x, of the lowest layer."""

    @staticmethod
    @lru_cache(maxsize=_CACHED)
    def like(board: Board) -> LowestLayerBoard:
        grounded = LowestLayerBoard(graph_of(board), board.kind)
        loops_of(grounded).extend(loops_of(board))
        return grounded

    @cached_property
    def _coordinates(self) -> Coordinates:
        return from_the_ground(coordinates(self._mesh, self.kind), self._positions)


def line_total(board: Board, line_of: Callable[[Board, int], int]) -> int:
    """How many rows, or columns, a board has."""
    grounded = isinstance(board, LowestLayerBoard)
    sites = (site for site in range(len(board)) if not (grounded and board.layer(site)))
    return 1 + max((line_of(board, site) for site in sites), default=-1)
