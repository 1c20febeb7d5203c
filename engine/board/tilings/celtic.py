"""The grid of a Celtic knot: squares on their points, with the border closed by lobes."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import product

from engine.board.errors import require_room, require_sizes
from engine.board.figures import join
from engine.board.graph import Graph
from engine.board.outline import Outline
from engine.board.plan import Plan
from engine.board.plane import Point, cross, mean
from engine.board.polygon import Polygon
from engine.board.tilings import square
from engine.board.weaving import find_cells, join_unit_neighbours, stamp

HALF = 1 / math.sqrt(2)
PITCH = 2 * HALF
POLYGON_MARGIN = 1
LOBE_DEPTH = 0.9

_TIPS = ((HALF, 0.0), (0.0, HALF), (-HALF, 0.0), (0.0, -HALF))


def rectangle(rows: int, columns: int) -> Plan:
    require_sizes(rows, columns)
    require_room(rows * columns)
    return _knot([_place(row, column) for row, column in product(range(rows), range(columns))])


def clipped(polygon: Polygon) -> Plan:
    return _knot(polygon.inflated().select(_place, POLYGON_MARGIN))


def from_sides(sides: Sequence[int]) -> Plan:
    return clipped(square.from_sides_eastward(sides, PITCH))


def _place(row: int, column: int) -> Point:
    return column * PITCH, row * PITCH, 0.0


def _knot(centres: Sequence[Point]) -> Plan:
    def build() -> Graph:
        graph = Graph(stamp(centres, _TIPS))
        join_unit_neighbours(graph)
        find_cells(graph, uncrossed=True)
        for tour in Outline(graph).perimeters[:1]:
            _close_border(graph, tour)
        graph.renumber()
        return graph

    rim = round(2 * math.sqrt(len(centres)))
    return Plan(2 * len(centres) + rim + 4, 2 * len(centres) + rim + 1, build)


def _close_border(graph: Graph, tour: list[int]) -> None:
    """From each tip, and every second vertex of a straight stretch, bridges a notch or grows a lobe."""
    ahead = [[tour[(at + step) % len(tour)] for step in range(-1, 3)] for at in range(len(tour))]
    straights = 0
    for before, here, following, beyond in ahead:
        turn = _turn(graph, before, here, following)
        straights = 0 if turn > 0 else straights + (turn == 0)
        if turn < 0 or straights % 2:
            continue
        if _turn(graph, here, following, beyond) < 0:
            graph.ensure_edge(here, beyond)
            graph.add_cell([following, here, beyond])
        else:
            a, b = graph.vertices[here], graph.vertices[following]
            x, y, z = mean([a, b])
            tip = graph.add_vertex((x + LOBE_DEPTH * (b[1] - a[1]), y - LOBE_DEPTH * (b[0] - a[0]), z))
            join(graph, [(here, tip), (tip, following)])
            graph.add_cell([here, tip, following])


def _turn(graph: Graph, *path: int) -> int:
    """1 for left, -1 for right and 0 for straight on."""
    return round(cross(*(graph.vertices[vertex] for vertex in path)))
