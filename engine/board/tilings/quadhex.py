"""A hexagon of four-sided cells, as in chess for three."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise

from engine.board.errors import require_sizes
from engine.board.graph import Graph
from engine.board.plan import Plan
from engine.board.plane import Point, cyclic_pairs
from engine.board.weaving import find_cells

_Panel = list[list[Point]]
"""The vertices of a ruled quadrilateral, line by line."""

_CENTRE = (0.0, 0.0, 0.0)
_COS, _SIN = math.cos(math.tau / 3), math.sin(math.tau / 3)


def quadhex(layers: int, *, thirds: bool) -> Plan:
    """A regular hexagon with sides of `layers`, cut into six panels of `layers` by `layers` cells.

    Every other side is a player's home, and the sides between are flanks. A player has two panels, each
    bounded by half the home side, part of a flank, and the lines from their ends to the player's hub.
    Without `thirds` all three hubs are the centre, and the panels meet halfway along each flank. With it
    the hubs draw back to leave a triangle, from which a lane one cell wide runs out to each flank.
    """
    require_sizes(layers)
    flank_cells = 2 * layers + 1 if thirds else 2 * layers

    def build() -> Graph:
        graph = Graph()
        hubs, mouths = [], []
        panels = [_southern_panel(layers, layers / flank_cells, east) for east in (-1, 1)]
        for _ in range(3):
            # Ties among phases and diagonals fall as in Ludii if a whole board is drawn from its centre.
            _draw(graph, panels if thirds else [[line[::-1] for line in panel[::-1]] for panel in panels])
            mouths += [graph.ensure_vertex(panel[0][-1]) for panel in panels]
            hubs.append(graph.ensure_vertex(panels[0][-1][-1]))
            panels = [[[_turned(point) for point in line] for line in panel] for panel in panels]
        if thirds:
            graph.add_edges([*cyclic_pairs(hubs), *list(cyclic_pairs(mouths))[1::2]])
        find_cells(graph)
        graph.renumber()
        return graph

    if thirds:
        return Plan(3 * (layers + 1) * flank_cells, 6 * layers**2 + 4, build)
    return Plan(6 * layers * (layers + 1) + 1, 6 * layers**2, build)


def _southern_panel(layers: int, flank_share: float, east: int) -> _Panel:
    """Straight, evenly spaced lines that run inward from the home side, the first along the flank."""
    south = -layers * math.sqrt(3) / 2
    corner, middle = (east * layers / 2, south, 0.0), (0.0, south, 0.0)
    flank = _between(corner, (east * layers, 0.0, 0.0), flank_share)
    hub = _between(middle, _CENTRE, 2 * flank_share)
    ends = zip(_divided(corner, middle, layers), _divided(flank, hub, layers), strict=True)
    return [_divided(start, end, layers) for start, end in ends]


def _draw(graph: Graph, panels: Sequence[_Panel]) -> None:
    """Draws a player's two panels side by side, a line of each at a time."""
    pairs = zip(*panels, strict=True)
    drawn = [[graph.ensure_vertex(point) for point in line] for pair in pairs for line in pair]
    for lines in (drawn[::2], drawn[1::2]):
        graph.ensure_edges(ends for line in (*lines, *zip(*lines, strict=True)) for ends in pairwise(line))


def _turned(point: Point) -> Point:
    """A third of a turn anticlockwise about the centre."""
    x, y, z = point
    return x * _COS - y * _SIN, x * _SIN + y * _COS, z


def _divided(start: Point, end: Point, parts: int) -> list[Point]:
    return [_between(start, end, part / parts) for part in range(parts + 1)]


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1]), 0.0
