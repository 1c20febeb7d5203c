"""Boards of rings about one centre: nested polygons, wheels and targets."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise

from engine.board.cell_finding import find_cells
from engine.board.directions import SiteKind
from engine.board.errors import BoardError, require_sizes
from engine.board.generators.figures import regular
from engine.board.graph import BoardGraph
from engine.board.plan import Plan
from engine.board.plane import Point, cyclic_pairs, mean, polar

NORTH = math.pi / 2
TARGET_CORNERS = 8


def polygons(
    sides: int, rings: int, use: SiteKind, *, midpoints: bool, join_midpoints: bool, join_corners: bool
) -> Plan:
    """Nested regular polygons, as in the morris games. Only play on cells fills them."""
    require_sizes(sides, rings)
    if sides < 3:
        raise BoardError(f"a ring cannot have {sides} sides", "give it 3 or more")
    per_side = 2 if midpoints else 1
    # Without midpoints Ludii still joins the vertex after each corner, but only if it joins corners.
    joined = [0] * join_corners + [1] * (join_midpoints and (midpoints or join_corners))
    spokes = [side * per_side + offset for side in range(sides) for offset in joined]
    per_ring = sides * per_side

    def build() -> BoardGraph:
        graph = BoardGraph()
        for ring in range(rings):
            graph.ensure_loop(_polygon(sides, 1 + ring * (2 if sides == 3 else 1), midpoints))
        inner_ends = [ring * per_ring + spoke for ring in range(rings - 1) for spoke in spokes]
        graph.add_edges((end, end + per_ring) for end in inner_ends if end + per_ring < len(graph.vertices))
        graph.renumber()
        if use is SiteKind.Cell:
            find_cells(graph, uncrossed=True)
        return graph

    cells = 1 + (rings - 1) * max(1, len(spokes))
    return Plan(rings * per_ring, cells if use is SiteKind.Cell else 0, build)


def _polygon(sides: int, radius: int, midpoints: bool) -> list[Point]:
    """Anticlockwise, standing on a side."""
    arc = math.tau / sides
    first = NORTH + (0 if sides % 2 else arc / 2)
    corners = [polar(radius, first + arc * corner) for corner in range(sides + 1)]
    if not midpoints:
        return corners[:-1]
    return [point for side in pairwise(corners) for point in (side[0], mean(side))]


def wheel(counts: Sequence[int], use: SiteKind, *, stagger: bool) -> Plan:
    """Circles with so many sites each, from the middle out. `stagger` turns every other by half a site."""
    require_sizes(len(counts), *(abs(count) or 1 for count in counts))
    total = sum(map(abs, counts))
    if use is SiteKind.Cell:
        corners = 1 + total + max(map(abs, counts))
        return Plan(corners, total, lambda: _wheel_of_cells(counts, stagger))
    if len(counts) == 1:
        return regular(counts[0], use)
    from_hub = [0, *counts] if abs(counts[0]) > 1 else counts
    return Plan(total, 0, lambda: _wheel_of_vertices(from_hub, stagger))


def _bearings(ring: int, count: int, stagger: bool) -> list[float]:
    """Clockwise from north."""
    count = abs(count)
    first = NORTH + (math.pi / count if stagger and ring % 2 and count else 0)
    return [first - math.tau * step / count for step in range(count)]


def _wheel_of_cells(counts: Sequence[int], stagger: bool) -> BoardGraph:
    graph = BoardGraph([(0.0, 0.0, 0.0)])
    walls = [_bearings(ring, n, stagger) if abs(n) > 1 else [] for ring, n in enumerate(counts)]
    for ring, (inside, outside) in enumerate(pairwise([*walls, []])):
        from_west = sorted(b + math.tau if b < -math.pi else b for b in inside + outside)
        from_west = sorted(b - math.tau if b > math.pi else b for b in from_west)
        graph.ensure_loop([polar(ring + 0.5, bearing) for bearing in from_west])
    graph.curve_edges()
    for ring, bearings in enumerate(walls):
        for bearing in bearings:
            graph.ensure_loop([polar(max(0, ring - 0.5), bearing), polar(ring + 0.5, bearing)])
    graph.pivots.update(dict.fromkeys(range(len(graph.vertices)), 0))
    find_cells(graph, uncrossed=True)
    return graph


def _wheel_of_vertices(counts: Sequence[int], stagger: bool) -> BoardGraph:
    """The first count says whether there is a hub. A ring with a negative count has no rim."""
    graph = BoardGraph()
    bearings = [_bearings(ring, count, stagger)[::-1] for ring, count in enumerate(counts)]
    rings = [[graph.add_vertex(polar(ring, b)) for b in around] for ring, around in enumerate(bearings)]
    for count, ring in zip(counts, rings, strict=True):
        if count > 1:
            graph.ensure_edges(cyclic_pairs(ring))
            graph.curve_edges()
    graph.ensure_edges([(hub, vertex) for hub in rings[0] for vertex in rings[1]])
    for radius in range(1, len(rings) - 1):
        for inner, bearing in zip(rings[radius], bearings[radius], strict=True):
            if (outer := graph.vertex_at(polar(radius + 1, bearing))) is not None:
                graph.ensure_edge(inner, outer)
                graph.pivots[outer] = inner
    if rings[0]:
        graph.pivots.update(dict.fromkeys(range(len(graph.vertices)), 0))
    return graph


class _Target(BoardGraph):
    """Its cells share one centre, so each but the bull's-eye is placed in its own band, to the south."""

    def positions(self, kind: SiteKind) -> list[Point]:
        places = super().positions(kind)
        if kind is not SiteKind.Cell:
            return places
        return [(x, y - band - 0.5, z) if band else (0.0, 0.0, z) for band, (x, y, z) in enumerate(places)]


def target(rings: int, use: SiteKind) -> Plan:
    """Undivided rings, each one cell."""
    require_sizes(rings)
    if use is not SiteKind.Cell:
        raise BoardError("a target without steps has only cells", "give it steps:, or play on cells")

    def build() -> BoardGraph:
        graph = _Target()
        arc = math.tau / TARGET_CORNERS
        for radius in range(1, rings + 1):
            graph.ensure_loop([polar(radius, NORTH + arc * corner) for corner in range(TARGET_CORNERS)])
        graph.curve_edges()
        find_cells(graph, uncrossed=True)
        return graph

    return Plan(rings * TARGET_CORNERS, rings, build)
