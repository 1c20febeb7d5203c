"""A hexagon filled with four-sided cells, as in chess for three."""

from __future__ import annotations

import math
from itertools import pairwise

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
        find_cells(graph)
        graph.renumber()
        return graph

    lanes = 3 * layers if thirds else 0
    return Plan(6 * layers * (layers + 1) + 1 + lanes, 6 * layers * layers + 4 * thirds, build)


def _draw_sixths(graph: Graph, layers: int) -> None:
    top = layers * math.sqrt(3) / 2
    corner = (layers / 2, top, 0.0)
    kite = [CENTRE, (0.0, top, 0.0), mean([corner, (layers, 0.0, 0.0)]), corner]
    for sixth in range(6):
        _draw_grid(graph, layers, *(_turned(point, sixth * math.pi / 3) for point in kite))


def _draw_thirds(graph: Graph, layers: int) -> None:
    bottom, share = -layers * math.sqrt(3) / 2, layers / (layers + 0.5)
    corner, base = (-layers / 2, bottom, 0.0), (0.0, bottom, 0.0)
    left = [corner, _between(corner, (-layers, 0.0, 0.0), share / 2), base, _between(base, CENTRE, share)]
    halves = left, [(-x, y, z) for x, y, z in left]
    sections = [
        [
            _draw_grid(graph, layers, *(_turned(point, third * math.tau / 3) for point in half))
            for half in halves
        ]
        for third in range(3)
    ]
    for (_, right), (following, _) in cyclic_pairs(sections):
        join(graph, [(right[-1][-1], following[-1][-1]), (right[0][-1], following[0][-1])])


def _draw_grid(graph: Graph, size: int, a: Point, b: Point, c: Point, d: Point) -> list[list[int]]:
    """Divides a quadrilateral evenly, in rows of vertices from the side `a b` to the side `c d`."""
    shares = [step / size for step in range(size + 1)]
    rows = [
        [graph.ensure_vertex(_between(_between(a, c, up), _between(b, d, up), along)) for along in shares]
        for up in shares
    ]
    for line in (*rows, *zip(*rows, strict=True)):
        join(graph, pairwise(line))
    return rows


def _between(a: Point, b: Point, share: float) -> Point:
    return a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1]), 0.0


def _turned(point: Point, radians: float) -> Point:
    (x, y, z), cos, sin = point, math.cos(radians), math.sin(radians)
    return x * cos - y * sin, y * cos + x * sin, z
