"""The grid that a Celtic knot is plaited on.

Unit squares stand on their points in rows and columns, tip to tip. Each gap where four of them could meet
is filled according to how many do: with a square among three or four or between two opposite ones, with a
triangle beside two neighbours, and with a pointed ear beside just one.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from itertools import product

from engine.board.boundary import perimeters
from engine.board.cell_finding import find_cells, join_unit_neighbours, stamp
from engine.board.errors import require_room, require_sizes
from engine.board.generators.square import from_sides_eastward
from engine.board.graph import BoardGraph
from engine.board.plan import Plan
from engine.board.plane import Point, cyclic_pairs
from engine.board.polygon import Polygon

# The last digit settles ties between diagonals, and `sqrt(2) / 2` rounds the other way.
RADIUS = 1 / math.sqrt(2)
PITCH = 2 * RADIUS
EAR_HEIGHT = 0.9
POLYGON_MARGIN = 1
_TIPS = ((RADIUS, 0.0), (0.0, RADIUS), (-RADIUS, 0.0), (0.0, -RADIUS))


def rectangle(rows: int, columns: int) -> Plan:
    """So many rows and columns of standing squares."""
    require_sizes(rows, columns)
    require_room(rows * columns)
    return _plan([_place(row, column) for row, column in product(range(rows), range(columns))])


def clipped(polygon: Polygon) -> Plan:
    """The standing squares that are centred inside a polygon."""
    return _plan(polygon.inflated().select(_place, POLYGON_MARGIN))


def from_sides(sides: Sequence[int]) -> Plan:
    """The standing squares inside a path whose sides count them."""
    return clipped(from_sides_eastward(sides, PITCH))


def _place(row: int, column: int) -> Point:
    return column * PITCH, row * PITCH, 0.0


def _plan(centres: Sequence[Point]) -> Plan:
    require_room(len(centres))

    def build() -> BoardGraph:
        graph = BoardGraph(stamp(centres, _TIPS))
        join_unit_neighbours(graph)
        find_cells(graph)
        # As in Ludii, a grid in several pieces has a border only around the leftmost.
        for tour in perimeters(graph)[:1]:
            _add_border(graph, tour)
        graph.renumber()
        return graph

    tips = {_lattice_point(x + dx, y + dy) for (x, y, _), (dx, dy) in product(centres, _TIPS)}
    gaps = Counter(
        _lattice_point(x + dx, y + dy)
        for x, y, _ in centres
        for dx, dy in product((-RADIUS, RADIUS), repeat=2)
    )
    ears = sum(squares == 1 for squares in gaps.values())
    return Plan(len(tips) + ears, len(centres) + len(gaps), build)


def _add_border(graph: BoardGraph, tour: Sequence[int]) -> None:
    """Fills the gaps that the perimeter passes.

    As in Ludii these cells run anticlockwise, so no orthogonal step crosses between them and the squares.
    """
    shores: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for a, b in cyclic_pairs(tour):
        x, y, _ = _beside(graph.vertices[a], graph.vertices[b], 0.5)
        column, row = _lattice_point(x, y)
        if column % 2:  # The even places are those of missing squares, which stay empty.
            shores.setdefault((column, row), []).append((a, b))
    for first, second in (edges for edges in shores.values() if len(edges) == 2):
        (a, notch), (_, b) = (first, second) if first[1] == second[0] else (second, first)
        graph.ensure_edge(a, b)
        graph.add_cell((notch, a, b))
    for a, b in (edges[0] for edges in shores.values() if len(edges) == 1):
        tip = graph.add_vertex(_beside(graph.vertices[a], graph.vertices[b], EAR_HEIGHT))
        graph.ensure_edges([(a, tip), (tip, b)])
        graph.add_cell((a, tip, b))


def _beside(start: Point, end: Point, distance: float) -> Point:
    """The point so far to the right of the middle of a square's side."""
    (ax, ay, _), (bx, by, _) = start, end
    # The normal to a diagonal is also its mirror image, which rounds as Ludii's ears do.
    across, up = math.copysign(bx - ax, by - ay), math.copysign(by - ay, ax - bx)
    return (ax + bx) / 2 + distance * across, (ay + by) / 2 + distance * up, 0.0


def _lattice_point(x: float, y: float) -> tuple[int, int]:
    """A place in half pitches: both are even for a square's centre, both odd for a gap's, one for a tip."""
    return round(x / RADIUS), round(y / RADIUS)
