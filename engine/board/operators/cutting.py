"""Operators that take parts of a graph away."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np

from engine.board.directions import SiteKind
from engine.board.errors import BoardError
from engine.board.graph import Graph
from engine.board.plan import Plan
from engine.board.plane import Point, as_array, encloses
from engine.board.polygon import Polygon
from engine.board.weaving import find_cells


def skeleton(source: Graph, vertices: Sequence[int], edges: Iterable[tuple[int, int]]) -> Graph:
    """Some vertices of a graph, with straight edges between them and the cells that those enclose."""
    graph = Graph(source.vertices[vertex] for vertex in vertices)
    places = {old: new for new, old in enumerate(vertices)}
    graph.ensure_edges((places[a], places[b]) for a, b in edges if a in places and b in places)
    find_cells(graph)
    graph.sort_cells_at_vertices()
    return graph


def crop(plan: Plan, polygon: Polygon, *, keep_inside: bool) -> Plan:
    """The part of a graph on one side of a polygon, with its cells found afresh."""
    border = _with_margin(polygon)

    def build() -> Graph:
        source = plan.build()
        inside = encloses(border.corners, as_array(source.vertices))
        return skeleton(source, np.flatnonzero(inside == keep_inside).tolist(), source.edges)

    return Plan(plan.vertices, plan.cells, build, plan.spare_edges)


def hole(graph: Graph, polygon: Polygon) -> None:
    """Removes the cells whose centres are inside a polygon."""
    remove_cells(graph, _inside(_with_margin(polygon), graph.positions(SiteKind.Cell)), trim_edges=True)


def remove_within(graph: Graph, polygon: Polygon) -> None:
    """Removes the vertices inside a polygon, which is given no margin."""
    graph.discard(vertices=_inside(polygon, graph.vertices))


def _inside(polygon: Polygon, points: Sequence[Point]) -> list[int]:
    return [int(index) for index in np.flatnonzero(encloses(polygon.corners, as_array(points)))]


def remove_cells(graph: Graph, cells: Iterable[int], *, trim_edges: bool) -> None:
    """Removes cells and, if asked, those of their edges that no other cell has. Vertices stay."""
    doomed = set(cells)
    bare: set[int] = set()
    if trim_edges:
        borders = [graph.border(corners) for corners in graph.cells]
        bare = {edge for cell in doomed for edge in borders[cell]}
        bare -= {edge for cell, border in enumerate(borders) if cell not in doomed for edge in border}
    graph.discard(edges=bare, cells=doomed)


def struck_out(numbers: Iterable[int], count: int) -> list[int]:
    """The sites that go when these numbers are removed in turn, highest first.

    So a number given twice takes the next site too, and one past the end takes none.
    """
    left, gone = list(range(count)), []
    for number in sorted(numbers, reverse=True):
        if number < 0:
            raise BoardError(f"there is no site {number} to remove", "count sites from 0")
        if number < len(left):
            gone.append(left.pop(number))
    return gone


def trim(graph: Graph) -> None:
    """Removes dangling edges in one pass from last to first, then lone vertices that are not pivots."""
    degrees = [len(edges) for edges in graph.edges_at]
    dangling = []
    for edge, (a, b) in reversed(list(enumerate(graph.edges))):
        if 1 in (degrees[a], degrees[b]):
            dangling.append(edge)
            degrees[a] -= 1
            degrees[b] -= 1
    lone = {vertex for vertex, degree in enumerate(degrees) if not degree}
    graph.discard(vertices=lone.difference(graph.pivots.values()), edges=dangling)


def _with_margin(polygon: Polygon) -> Polygon:
    if len(polygon.corners) < 3:
        raise BoardError("this polygon encloses nothing", "give it 3 or more corners")
    return polygon.inflated()
