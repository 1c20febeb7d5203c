"""The pits of mancala boards and the loops of Surakarta boards."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from engine.board.board import Board
from engine.board.cell_finding import find_cells
from engine.board.errors import BoardError, require_sizes
from engine.board.graph import BoardGraph
from engine.board.plan import Plan
from engine.board.plane import cyclic_pairs, single_precision
from engine.board.topology import loops_of
from engine.board.tracks import LaidTrack

STORE_GAPS = {2: 0.85, 3: 1.0, 4: 0.9, 5: 1.0, 6: 0.9}
"""For each number of rows, how far a store lies beyond the pits."""
REACH = 1.1
"""Pits nearer than this are joined, unless there is only one column: Ludii measures by the edges along a row."""


def require_mancala_rows(rows: int) -> None:
    if rows not in STORE_GAPS:
        raise BoardError(f"a mancala board cannot have {rows} rows", "give it from 2 to 6")


def mancala(rows: int, columns: int, *, stores: bool) -> Plan:
    """Rows of pits from the bottom left. The left store comes before them and the right store after."""
    require_mancala_rows(rows)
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


def surakarta_tracks(board: Board, loops: int | None, first: int) -> tuple[LaidTrack, ...]:
    """Each circuit both ways round, from the line `first` in from the edge. A bump marks each loop."""
    rows: list[list[int]] = [[] for _ in range(1 + max(map(board.row, range(len(board)))))]
    for site in range(len(board)):
        rows[board.row(site)].append(site)
    widths = [len(row) for row in rows]
    if len(set(widths)) == 1:
        lines, span = _lines_of_rectangle, min(len(rows), widths[0])
        usual = (span - 2) // 2
    elif widths == list(range(len(rows), 0, -1)):
        lines, span = _lines_of_triangle, len(rows)
        usual = (span - 1) // 2
    else:
        remedy = "use a square, a rectangle or a triangle, such as (square 6) or (tri 8)"
        raise BoardError("loops cannot be fitted to this graph", remedy)
    depths = range(first, first + (usual if loops is None else loops))
    if depths and not (first >= 0 and depths[-1] < span - 1):
        raise BoardError("these loops do not fit on the board", "lower loops: or from:")
    tracks = []
    for depth in depths:
        forward = lines(rows, depth)
        loops_of(board).extend((line[-1], onward[0]) for line, onward in cyclic_pairs(forward))
        for way, circuit in (("F", forward), ("B", [line[::-1] for line in forward[::-1]])):
            tracks.append(
                LaidTrack.through(f"Track{depth}{way}", _bumped(circuit), looped=True, directed=True)
            )
    return tuple(tracks)


def _lines_of_rectangle(rows: list[list[int]], depth: int) -> list[list[int]]:
    east, west = [row[-1 - depth] for row in rows], [row[depth] for row in rows]
    return [rows[depth], east, rows[-1 - depth][::-1], west[::-1]]


def _lines_of_triangle(rows: list[list[int]], depth: int) -> list[list[int]]:
    crossed = rows[: len(rows) - depth]
    return [rows[depth], [row[-1 - depth] for row in crossed], [row[depth] for row in crossed[::-1]]]


def _bumped(lines: Sequence[Sequence[int]]) -> list[int]:
    """A site written twice is where a track goes round a loop: the end of a line, and both ends of a line of two."""
    doubled = ([line[0]] * (len(line) == 2) + [*line, line[-1]] for line in lines)
    return [site for line in doubled for site in line]
