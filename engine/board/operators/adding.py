"""Vertices, edges and cells added one by one."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from engine.board.errors import BoardError
from engine.board.graph import BoardGraph
from engine.board.plane import Point, cyclic_pairs


def add_vertices(graph: BoardGraph, points: Iterable[Point]) -> range:
    """Adds the vertices that are missing, and gives their numbers."""
    first = len(graph.vertices)
    for point in points:
        graph.ensure_vertex(point)
    return range(first, len(graph.vertices))


def add_arc(graph: BoardGraph, start: Point, end: Point) -> None:
    """Adds a curved edge, even beside a straight one."""
    graph.add_edges([(graph.ensure_vertex(start), graph.ensure_vertex(end))])
    graph.curved.add(len(graph.edges) - 1)


def add_cell_through(graph: BoardGraph, points: Sequence[Point]) -> None:
    """Adds a cell, with any corners and sides that are missing."""
    corners = [graph.ensure_vertex(point) for point in points]
    graph.ensure_edges((a, b) for a, b in cyclic_pairs(corners) if a != b)
    add_cell_between(graph, corners)


def add_edge_between(graph: BoardGraph, a: int, b: int) -> None:
    """Adds an edge, unless it is there already or an end is past the last vertex."""
    if max(a, b) < len(graph.vertices):
        graph.ensure_edge(a, b)


def add_cell_between(graph: BoardGraph, corners: Sequence[int]) -> None:
    """Adds a cell, unless it is there already or lacks a side."""
    if len(corners) < 3:
        raise BoardError(f"a cell cannot have {len(corners)} corners", "give it 3 or more")
    enclosed = all(graph.edge_between(a, b) is not None for a, b in cyclic_pairs(corners))
    if enclosed and graph.cell_with(corners) is None:
        graph.add_cell(corners)
