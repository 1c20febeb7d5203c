"""A hexagon of four-sided cells, as in chess for three."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise

from engine.board.cell_finding import find_cells
from engine.board.errors import require_sizes
from engine.board.graph import BoardGraph
from engine.board.plan import Plan
from engine.board.plane import Point, cyclic_pairs, turned

_Panel = list[list[Point]]
"""The vertices of a ruled quadrilateral, line by line."""

_CENTRE = (0.0, 0.0, 0.0)


def quadhex(layers: int, *, thirds: bool) -> Plan:
    """A regular hexagon with sides of `layers`, cut into six panels of `layers` by `layers` cells.

    Without `thirds` each panel is the kite between a corner and the centre. With it, every other side is a
    player's home, and the sides between are flanks. A player has two panels, each bounded by half the home
    side, part of a flank, and the lines from their ends to the player's hub. The hubs stand back from the
    centre and leave a triangle, from which a lane one cell wide runs out to each flank.
    """
    require_sizes(layers)

    def build() -> BoardGraph:
        graph = _with_lanes(layers) if thirds else _of_kites(layers)
        find_cells(graph)
        graph.renumber()
        return graph

    if thirds:
        return Plan(3 * (layers + 1) * (2 * layers + 1), 6 * layers**2 + 4, build)
    return Plan(6 * layers * (layers + 1) + 1, 6 * layers**2, build)


def _of_kites(layers: int) -> BoardGraph:
    """Each kite is turned before it is ruled. Rounding settles ties, and this way nearly all fall as in Ludii."""
    graph, north = BoardGraph(), layers * math.sqrt(3) / 2
    kite = (_CENTRE, (3 * layers / 4, north / 2, 0.0), (0.0, north, 0.0), (layers / 2, north, 0.0))
    for sixths in range(6):
        _draw(graph, [_ruled(layers, *(turned(point, sixths * math.pi / 3) for point in kite))])
    return graph


def _with_lanes(layers: int) -> BoardGraph:
    graph, hubs, mouths = BoardGraph(), [], []
    panels = [_southern_panel(layers, east) for east in (-1, 1)]
    for _ in range(3):
        _draw(graph, panels)
        mouths += [graph.ensure_vertex(panel[0][-1]) for panel in panels]
        hubs.append(graph.ensure_vertex(panels[0][-1][-1]))
        panels = [[[turned(point, 2 * math.pi / 3) for point in line] for line in panel] for panel in panels]
    graph.add_edges([*cyclic_pairs(hubs), *list(cyclic_pairs(mouths))[1::2]])
    return graph


def _southern_panel(layers: int, east: int) -> _Panel:
    """Its lines run inward from the home side, the first along the flank."""
    south, flank_share = -layers * math.sqrt(3) / 2, layers / (2 * layers + 1)
    corner, middle = (east * layers / 2, south, 0.0), (0.0, south, 0.0)
    flank = _between(corner, (east * layers, 0.0, 0.0), flank_share)
    return _ruled(layers, corner, middle, flank, _between(middle, _CENTRE, 2 * flank_share))


def _ruled(layers: int, a: Point, b: Point, c: Point, d: Point) -> _Panel:
    """Straight, evenly spaced lines from the side `a b` to the side `c d`."""
    ends = zip(_divided(a, b, layers), _divided(c, d, layers), strict=True)
    return [_divided(start, end, layers) for start, end in ends]


def _draw(graph: BoardGraph, panels: Sequence[_Panel]) -> None:
    """Draws panels side by side, a line of each at a time."""
    drawn = [
        [graph.ensure_vertex(point) for point in line]
        for lines in zip(*panels, strict=True)
        for line in lines
    ]
    for lines in (drawn[first :: len(panels)] for first in range(len(panels))):
        graph.ensure_edges(ends for line in (*lines, *zip(*lines, strict=True)) for ends in pairwise(line))


def _divided(start: Point, end: Point, parts: int) -> list[Point]:
    return [_between(start, end, part / parts) for part in range(parts + 1)]


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1]), 0.0
