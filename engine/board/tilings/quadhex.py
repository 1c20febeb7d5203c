"""A hexagon filled with four-sided cells, as in chess for three."""

from __future__ import annotations

import math
from itertools import pairwise, product

from engine.board.errors import require_sizes
from engine.board.figures import join
from engine.board.graph import Graph
from engine.board.plan import Plan
from engine.board.plane import Point, cyclic_pairs, mean
from engine.board.weaving import find_cells

CENTRE = (0.0, 0.0, 0.0)


def quadhex(layers: int, *, thirds: bool) -> Plan:
    """Six kites of `layers` by `layers` cells, or three pairs of them with a lane between the pairs."""
    require_sizes(layers)

    def build() -> Graph:
        graph = Graph()
        (_draw_thirds if thirds else _draw_sixths)(graph, layers)
        find_cells(graph, uncrossed=True)
        graph.renumber()
        return graph

    lanes = 3 * layers if thirds else 0
    return Plan(6 * layers * (layers + 1) + 1 + lanes, 6 * layers * layers + 4 * thirds, build)


def _draw_sixths(graph: Graph, layers: int) -> None:
    top = layers * math.sqrt(3) / 2
    corner = (layers / 2, top, 0.0)
    kite = [CENTRE, (0.0, top, 0.0), mean([corner, (layers, 0.0, 0.0)]), corner]
    for sixth in range(6):
        _draw_grid(graph, _grid(layers, *(_turned(point, sixth * math.pi / 3) for point in kite)))


def _draw_thirds(graph: Graph, layers: int) -> None:
    bottom, share = -layers * math.sqrt(3) / 2, layers / (layers + 0.5)
    corner, base = (-layers / 2, bottom, 0.0), (0.0, bottom, 0.0)
    quarter = [corner, _between(corner, (-layers, 0.0, 0.0), share / 2), base, _between(base, CENTRE, share)]
    left = _grid(layers, *quarter)
    halves = [left, [[(-x, y, z) for x, y, z in row] for row in left]]
    # The order of the vertices settles ties between diagonals: both halves grow together from the base.
    places = sorted(product(range(layers + 1), repeat=2), key=lambda at: (max(at[0], 1), max(at[1], 1)))
    sections = []
    for _ in range(3):
        for (row, column), half in product(places, halves):
            graph.ensure_vertex(half[row][column])
        sections.append([_draw_grid(graph, half) for half in halves])
        halves = [[[_turned(point, math.tau / 3) for point in row] for row in half] for half in halves]
    for (_, right), (following, _) in cyclic_pairs(sections):
        join(graph, [(right[-1][-1], following[-1][-1]), (right[0][-1], following[0][-1])])


def _grid(size: int, a: Point, b: Point, c: Point, d: Point) -> list[list[Point]]:
    """Divides a quadrilateral evenly, in rows of points from the side `a b` to the side `c d`."""
    shares = [step / size for step in range(size + 1)]
    return [[_between(_between(a, c, up), _between(b, d, up), along) for along in shares] for up in shares]


def _draw_grid(graph: Graph, grid: list[list[Point]]) -> list[list[int]]:
    rows = [[graph.ensure_vertex(point) for point in row] for row in grid]
    for line in (*rows, *zip(*rows, strict=True)):
        join(graph, pairwise(line))
    return rows


def _between(a: Point, b: Point, share: float) -> Point:
    return a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1]), 0.0


def _turned(point: Point, radians: float) -> Point:
    (x, y, z), cos, sin = point, math.cos(radians), math.sin(radians)
    return x * cos - y * sin, y * cos + x * sin, z
