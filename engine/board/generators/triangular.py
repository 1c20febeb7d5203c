"""The triangular tiling."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from engine.board.cell_finding import unit_tiling
from engine.board.directions import SiteKind
from engine.board.errors import require_sizes
from engine.board.generators.lattice import Lattice, Shape, patch, rim_of, walk_sides
from engine.board.graph import BoardGraph
from engine.board.plan import Plan
from engine.board.plane import Point, single_precision
from engine.board.polygon import Polygon

VERTICES = Lattice(pitch=1.0, rise=math.sqrt(3) / 2)
POLYGON_MARGIN = 2


def shaped(shape: Shape, size: int, second: int | None, use: SiteKind) -> Plan:
    """Sizes count cells if play is on cells and otherwise vertices, except for stars and limping boards."""
    second = size if second is None else second
    require_sizes(size, second)
    if shape is Shape.Limping:
        return from_sides([size, size + 1])
    if use is SiteKind.Cell and shape is not Shape.Star:
        size, second = size + 1, second + 1
    vertices = patch(shape, size, second)

    def points() -> list[Point]:
        exact = vertices.points(VERTICES)
        return exact if shape is Shape.Hexagon else single_precision(exact)

    plan = _plan(len(vertices), points)
    return plan.then(_point_edges_at_row, row=size - 1) if shape is Shape.Hexagon else plan


def from_sides(sides: Sequence[int]) -> Plan:
    limping = len(sides) == 2 and sides[1] == sides[0] + 1
    return clipped(walk_sides(sides, VERTICES.place), sides[0] if limping else POLYGON_MARGIN)


def clipped(polygon: Polygon, margin: int = POLYGON_MARGIN) -> Plan:
    """The vertices inside a polygon."""
    points = polygon.inflated().select(VERTICES.place, margin)
    return _plan(len(points), lambda: single_precision(points))


def _point_edges_at_row(graph: BoardGraph, row: int) -> None:
    """Turns round the upward edges above a row. The phases of edges depend on which way they run."""
    heights = [round(y / VERTICES.rise) for _, y, _ in graph.vertices]
    graph.reverse_edges([edge for edge, (a, b) in enumerate(graph.edges) if row <= heights[a] < heights[b]])


def _plan(vertices: int, points: Callable[[], list[Point]]) -> Plan:
    return Plan(vertices, max(0, 2 * vertices - rim_of(vertices) - 2), lambda: unit_tiling(points()))
