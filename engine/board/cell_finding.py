"""From points to edges, and from edges to cells."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import product

from engine.board.crossings import crossing_edges
from engine.board.directions import SiteKind
from engine.board.graph import BoardGraph
from engine.board.plane import Point, angle, cyclic_pairs, is_clockwise

MAX_CELL_SIDES = 32
"""A larger gap between edges is a hole and not a cell."""
UNIT_SLACK = 0.01
SAME_HEIGHT = 0.0001


def join_unit_neighbours(graph: BoardGraph) -> None:
    """Joins every two vertices that are one unit apart."""
    graph.add_edges(
        (vertex, other)
        for vertex, point in enumerate(graph.vertices)
        for other in graph.vertices_near(point, 1 + UNIT_SLACK)
        if other > vertex
        and math.dist(point, graph.vertices[other]) > 1 - UNIT_SLACK
        and graph.edge_between(vertex, other) is None
    )


def find_cells(graph: BoardGraph, *, uncrossed: bool = False) -> None:
    """Replaces the cells with every level, simple, clockwise loop of edges that nothing cuts across.

    With `uncrossed`, only the edge that closes a loop may cross an earlier edge.
    """
    graph.clear_cells()
    crossing = crossing_edges(graph) if uncrossed else set()
    rightmost = _rightmost_turns(graph)
    used: set[tuple[int, int]] = set()
    for (_, start), second in rightmost.items():
        if (start, second) in used:
            continue
        corners = _loop(rightmost, start, second)
        if not corners or not is_clockwise([graph.vertices[corner] for corner in corners]):
            continue
        if not crossing or crossing.isdisjoint(graph.border(corners)[:-1]):
            graph.add_cell(corners)
            # Where edges cross or dangle, a loop that closes at its start may run on if begun elsewhere.
            if rightmost.get((corners[-1], start)) == second:
                used.update(cyclic_pairs(corners))


def find_sorted_cells(graph: BoardGraph) -> None:
    """Finds the cells, and puts each vertex's anticlockwise. That order settles ties between diagonals."""
    find_cells(graph)
    centres = graph.positions(SiteKind.Cell)
    for point, cells in zip(graph.vertices, graph.cells_at, strict=True):
        angles = {cell: angle(point, centres[cell]) for cell in cells}
        cells.sort(key=angles.__getitem__)


def stamp(centres: Sequence[Point], motif: Sequence[tuple[float, float]]) -> list[Point]:
    """The points of a motif about each centre. Of those that coincide, the first is kept."""
    graph = BoardGraph()
    for (x, y, z), (dx, dy) in product(centres, motif):
        graph.ensure_vertex((x + dx, y + dy, z))
    return graph.vertices


def unit_tiling(points: Sequence[Point], *, in_rows: bool = True) -> BoardGraph:
    """The tiling with these vertices and edges of length 1, numbered in rows or else as they come."""
    graph = BoardGraph(points)
    join_unit_neighbours(graph)
    find_sorted_cells(graph)
    if in_rows:
        graph.renumber()
    return graph


def _rightmost_turns(graph: BoardGraph) -> dict[tuple[int, int], int]:
    """For each level edge, taken either way, the vertex that the sharpest right turn leads on to."""
    turns = {}
    for vertex, (_, _, height) in enumerate(graph.vertices):
        level = [v for v in graph.around(vertex) if abs(graph.vertices[v][2] - height) < SAME_HEIGHT]
        if len(level) > 1:
            for before, after in cyclic_pairs(level):
                turns[before, vertex] = after
    # As in Ludii, no cell lies beside two edges that join the same vertices.
    for edge, (a, b) in enumerate(graph.edges):
        if graph.edge_between(a, b) != edge:
            turns.pop((a, b), None)
            turns.pop((b, a), None)
    return turns


def _loop(turns: dict[tuple[int, int], int], start: int, second: int) -> list[int] | None:
    path = [start, second]
    while len(path) <= MAX_CELL_SIDES:
        following = turns.get((path[-2], path[-1]))
        if following == start:
            return path
        if following is None or following in path:
            break
        path.append(following)
    return None
