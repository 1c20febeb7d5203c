"""Operators that make one graph of several."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np

from engine.board.cell_finding import find_cells, find_sorted_cells
from engine.board.directions import SiteKind
from engine.board.errors import MAX_EDGES, BoardError, require_room, require_sizes
from engine.board.graph import BoardGraph
from engine.board.mesh import Mesh
from engine.board.operators.cutting import skeleton
from engine.board.operators.transforms import shift
from engine.board.plan import Plan
from engine.board.plane import Point, as_array

OVERLAP = 0.01
"""Vertices of different graphs are one if their coordinates differ by less than this in all."""
CONNECTING_REACH = 1.1
"""In mean edge lengths."""


def merge(plans: Sequence[Plan], connect: bool) -> Plan:
    """The graphs laid over each other, sharing the vertices and edges that coincide."""

    def build() -> BoardGraph:
        graph = BoardGraph()
        for plan in plans:
            _overlay(graph, plan.build())
        find_sorted_cells(graph)
        return _connected(graph) if connect else graph

    return _total(plans, build)


def union(plans: Sequence[Plan], connect: bool) -> Plan:
    """The graphs side by side, sharing nothing."""

    def build() -> BoardGraph:
        graph = BoardGraph()
        for plan in plans:
            graph.append(plan.build())
        return _connected(graph) if connect else graph

    return _total(plans, build)


def intersect(plans: Sequence[Plan]) -> Plan:
    """The vertices and edges of the first graph that all the others have too."""

    def build() -> BoardGraph:
        graph = plans[0].build()
        for plan in plans[1:]:
            other = plan.build()
            twins = [_overlapping(other, point) for point in graph.vertices]
            shared = [
                (a, b)
                for a, b in graph.edges
                if any(other.edge_between(c, d) is not None for c in twins[a] for d in twins[b])
            ]
            graph = skeleton(graph, [vertex for vertex, found in enumerate(twins) if found], shared)
        return graph

    _total(plans, build)
    return replace(min(plans, key=lambda plan: plan.vertices), build=build)


def layers(plan: Plan, count: int) -> Plan:
    """Copies of a graph one unit above each other, each vertex joined to the one below."""
    require_sizes(count)

    def build() -> BoardGraph:
        floor, graph = plan.build(), BoardGraph()
        graph.append(floor)
        size = len(floor.vertices)
        for start in [size * layer for layer in range(1, count)]:
            shift(floor, (0.0, 0.0, 1.0))
            graph.append(floor)
            graph.add_edges((vertex - size, vertex) for vertex in range(start, start + size))
            for vertex in range(start, start + size):
                graph.cells_at[vertex].sort()
        graph.renumber()
        return graph

    spare = count * plan.spare_edges + (count - 1) * max(0, plan.vertices - 1)
    return Plan(count * plan.vertices, count * plan.cells, build, spare)


def join_near(graph: BoardGraph, vertices: Iterable[int]) -> None:
    """Joins these vertices to all that are, seen from above, about an edge's length away or less."""
    from scipy.spatial import KDTree

    reach = CONNECTING_REACH * Mesh(graph).mean_edge_length
    if reach > 0:
        points = as_array(graph.vertices)[:, :2]
        tree = KDTree(points)
        graph.ensure_edges(
            (vertex, other)
            for vertex in vertices
            for other in tree.query_ball_point(points[vertex], np.nextafter(reach, 0), return_sorted=True)
        )


def _total(plans: Sequence[Plan], build: Callable[[], BoardGraph]) -> Plan:
    """A plan as large as all the operands together, which must be within the limits for one board."""
    if not plans:
        raise BoardError("there are no graphs to combine", "list one or more")
    vertices = sum(plan.vertices for plan in plans)
    require_room(vertices)
    require_room(sum(plan.sites(SiteKind.Edge) for plan in plans), MAX_EDGES, "edges")
    cells, spare = sum(plan.cells for plan in plans), sum(plan.spare_edges for plan in plans)
    return Plan(vertices, cells, build, spare)


def _connected(graph: BoardGraph) -> BoardGraph:
    join_near(graph, range(len(graph.vertices)))
    find_cells(graph, uncrossed=True)
    return graph


def _overlapping(graph: BoardGraph, point: Point) -> list[int]:
    return [
        vertex
        for vertex in graph.vertices_near(point, OVERLAP)
        if sum(abs(a - b) for a, b in zip(graph.vertices[vertex], point, strict=True)) < OVERLAP
    ]


def _overlay(graph: BoardGraph, part: BoardGraph) -> None:
    """Adds the vertices and edges that are new. What was there first keeps its pivot and its curve."""
    places, added = [], []
    for vertex, point in enumerate(part.vertices):
        twins = _overlapping(graph, point)
        places.append(twins[0] if twins else graph.add_vertex(point))
        if not twins:
            added.append(vertex)
    graph.pivots.update({places[v]: places[part.pivots[v]] for v in added if v in part.pivots})
    edges = [(places[a], places[b]) for a, b in part.edges]
    first_new = len(graph.edges)
    graph.ensure_edges(edges)
    arcs = [graph.edge_between(*edges[edge]) for edge in part.curved]
    graph.curved.update(edge for edge in arcs if edge is not None and edge >= first_new)
