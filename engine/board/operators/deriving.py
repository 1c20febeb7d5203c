"""Operators that work out a new pattern from a graph's cells or vertices."""

from __future__ import annotations

import math
from dataclasses import replace
from itertools import combinations

from engine.board.cell_finding import find_cells
from engine.board.directions import SiteKind
from engine.board.errors import require_room
from engine.board.graph import BoardGraph
from engine.board.mesh import Mesh
from engine.board.plan import Plan

MAX_COMPLETE = 100
"""The crossings among all the edges grow as the fourth power of the vertices."""


def dual(plan: Plan) -> Plan:
    """A vertex for each cell, joined where cells share an edge. A graph with no cells stays as it is."""

    def build() -> BoardGraph:
        source = plan.build()
        if not source.cells:
            return source
        graph = BoardGraph(source.positions(SiteKind.Cell))
        graph.add_edges((cells[0], cells[1]) for cells in Mesh(source).edge_cells if len(set(cells)) == 2)
        find_cells(graph)
        graph.renumber()
        return graph

    return Plan(plan.cells, _inner_vertices(plan), build) if plan.cells else replace(plan, build=build)


def subdivide(plan: Plan, min_sides: int, use: SiteKind) -> Plan:
    """Joins the corners of each cell with enough sides to a new vertex at its centre.

    As in Ludii, the result has cells only if they are played on.
    """
    if use is SiteKind.Vertex:
        plan = make_cells(plan)

    def split(graph: BoardGraph) -> None:
        spokes = []
        for corners, centre in reversed(list(zip(graph.cells, graph.positions(SiteKind.Cell), strict=True))):
            if len(corners) >= min_sides:
                hub = graph.add_vertex(centre)
                spokes += [(hub, corner) for corner in corners]
        graph.ensure_edges(spokes)
        if use is SiteKind.Cell:
            find_cells(graph, uncrossed=True)
        else:
            graph.clear_cells()

    sides = _mean_sides(plan)
    share = 1.0 if min_sides <= max(3, sides) else (sides - 3) / (min_sides - 3)
    hubs = round(plan.cells * share)
    loops = plan.cells + round(hubs * (max(sides, min(min_sides, 12)) - 1))
    cells = loops if use is SiteKind.Cell else 0
    return Plan(plan.vertices + hubs, cells, plan.then(split).build, plan.spare_edges + loops - cells)


def make_cells(plan: Plan) -> Plan:
    """Finds the cells afresh."""
    cells = plan.cells or min(plan.spare_edges, 2 * plan.vertices)
    build = plan.then(find_cells, uncrossed=True).build
    return Plan(plan.vertices, cells, build, plan.spare_edges + plan.cells - cells)


def complete(plan: Plan) -> Plan:
    """Joins every two vertices."""

    def join(graph: BoardGraph) -> None:
        _require_few(len(graph.vertices))
        graph.discard(edges=range(len(graph.edges)))
        graph.add_edges(combinations(range(len(graph.vertices)), 2))
        find_cells(graph, uncrossed=True)

    # The estimate may be well above the truth, as after a merge, so only the build is strict.
    count = plan.vertices
    _require_few(count // 4)
    return Plan(count, 0, plan.then(join).build, math.comb(max(0, count - 1), 2))


def complete_cells(plan: Plan) -> Plan:
    """Joins every two corners of each cell. The cells stay."""

    def join(graph: BoardGraph) -> None:
        graph.ensure_edges(ends for corners in graph.cells for ends in combinations(corners, 2))

    sides = _mean_sides(plan)
    diagonals = round(plan.cells * sides * (sides - 3) / 2)
    return replace(plan.then(join), spare_edges=max(plan.spare_edges, diagonals))


def _require_few(vertices: int) -> None:
    require_room(vertices, MAX_COMPLETE, "vertices in a complete graph")


def _inner_vertices(plan: Plan) -> int:
    """An estimate that takes the board to be about as wide as it is high."""
    return round(max(0.0, math.sqrt(plan.vertices) - 2) ** 2)


def _mean_sides(plan: Plan) -> float:
    """Each edge is a side of two cells, unless it is on the outside."""
    sides = 2 * (plan.vertices + plan.cells - 1) - (plan.vertices - _inner_vertices(plan))
    return min(12.0, max(3.0, sides / max(1, plan.cells)))
