"""The pits of mancala boards."""

from __future__ import annotations

from itertools import pairwise

from engine.board.cell_finding import find_cells
from engine.board.errors import BoardError, require_sizes
from engine.board.graph import BoardGraph
from engine.board.plan import Plan
from engine.board.plane import single_precision

STORE_GAPS = {2: 0.85, 3: 1.0, 4: 0.9, 5: 1.0, 6: 0.9}
"""For each number of rows, how far a store lies beyond the pits."""
REACH = 1.1
"""Pits nearer than this are joined, unless there is only one column: Ludii measures by the edges along a row."""


def require_rows(rows: int) -> None:
    if rows not in STORE_GAPS:
        raise BoardError(f"a mancala board cannot have {rows} rows", "give it from 2 to 6")


def pits(rows: int, columns: int, *, stores: bool) -> Plan:
    """Rows of pits from the bottom left. The left store comes before them and the right store after."""
    require_rows(rows)
    require_sizes(columns)

    def build() -> BoardGraph:
        graph, middle = BoardGraph(), (rows - 1) / 2
        ((gap, inset, _),) = single_precision([(STORE_GAPS[rows], 1 - STORE_GAPS[rows], 0.0)])
        if stores:
            graph.add_vertex((-gap, middle, 0.0))
        for row in range(rows):
            pits = [graph.add_vertex((float(column), float(row), 0.0)) for column in range(columns)]
            graph.add_edges(pairwise(pits))
        if stores:
            graph.add_vertex((columns - inset, middle, 0.0))
        for pit, point in enumerate(graph.vertices):
            for other in graph.vertices_near(point, REACH):
                if other > pit and columns > 1:
                    graph.ensure_edge(pit, other)
        find_cells(graph, uncrossed=True)
        return graph

    return Plan(rows * columns + 2 * stores, (rows - 1) * (columns - 1), build)
