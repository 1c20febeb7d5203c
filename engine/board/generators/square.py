"""The square tiling."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from itertools import accumulate, islice, product
from operator import mul

from engine.board.cell_finding import find_cells, join_unit_neighbours
from engine.board.directions import SiteKind
from engine.board.errors import require_room, require_sizes
from engine.board.graph import BoardGraph
from engine.board.plan import Plan
from engine.board.plane import Point
from engine.board.polygon import Polygon

POLYGON_MARGIN = 2


class Diagonals(StrEnum):
    """Which diagonals of the squares are drawn as edges."""

    Implied = "Implied"
    """None."""
    Solid = "Solid"
    """Both, with a vertex where they cross."""
    SolidNoSplit = "SolidNoSplit"
    """Both, with no vertex."""
    Alternating = "Alternating"
    """One a square, as in Alquerque."""
    Concentric = "Concentric"
    """One a square, making diamonds around the middle."""
    Radiating = "Radiating"
    """Only the two long diagonals through the middle."""


def rectangle(rows: int, columns: int, use: SiteKind, diagonals: Diagonals | None = None) -> Plan:
    """So many cells if play is on cells, and otherwise so many vertices."""
    require_sizes(rows, columns)
    if use is SiteKind.Cell:
        rows, columns = rows + 1, columns + 1

    def points() -> list[Point]:
        return [_place(row, column) for row in range(rows) for column in range(columns)]

    squares = (rows - 1) * (columns - 1)
    return _plan(points, rows * columns, squares, diagonals, (range(rows + 1), range(columns + 1)))


def pyramid(rows: int, columns: int, use: SiteKind) -> Plan:
    """A rectangle with ever smaller ones piled on it, like stacked balls."""
    require_sizes(rows, columns)
    if use is SiteKind.Cell:
        rows, columns = rows + 1, columns + 1
    layers = [(rows - layer, columns - layer) for layer in range(min(rows, columns))]

    def points() -> list[Point]:
        return [
            (column + layer / 2, row + layer / 2, layer * (1 / math.sqrt(2)))
            for layer, (height, width) in enumerate(layers)
            for row, column in product(range(height), range(width))
        ]

    vertices = sum(height * width for height, width in layers)
    squares = sum((height - 1) * (width - 1) for height, width in layers)
    return _plan(points, vertices, squares, None, (range(0), range(0)))


def diamond(size: int, diagonals: Diagonals | None = None) -> Plan:
    """A stepped diamond, `2 * size` vertices across."""
    require_sizes(size)
    span, middle = range(2 * size), size - 0.5

    def points() -> list[Point]:
        return [_place(r, c) for r, c in product(span, span) if abs(r - middle) + abs(c - middle) <= size]

    window = range(2 * size + 1)
    return _plan(points, 2 * size * (size + 1), 2 * size * (size - 1) + 1, diagonals, (window, window))


def clipped(polygon: Polygon, diagonals: Diagonals | None = None) -> Plan:
    """The vertices inside a polygon."""
    outline = polygon.inflated()
    points = outline.select(_place, POLYGON_MARGIN)
    require_room(len(points))
    present = {(x, y) for x, y, _ in points}
    squares = sum({(x + 1, y), (x, y + 1), (x + 1, y + 1)} <= present for x, y in present)
    return _plan(lambda: points, len(points), squares, diagonals, outline.window(POLYGON_MARGIN))


def from_sides(sides: Sequence[int]) -> Polygon:
    """The polygon that turns right before each side, or left before a negative one, which it walks backwards."""
    west = complex(-1, 0)
    bearings = accumulate((1j if side < 0 else -1j for side in sides), mul, initial=west)
    corners = accumulate(map(mul, sides, islice(bearings, 1, None)), initial=0j)
    return Polygon([(corner.real, corner.imag, 0.0) for corner in corners])


def from_sides_eastward(sides: Sequence[int], unit: float = 1.0) -> Polygon:
    """The mirror image of `from_sides`: it sets off east and turns left."""
    return Polygon([(y * unit, x * unit, z) for x, y, z in from_sides(sides).corners])


def _place(row: int, column: int) -> Point:
    return float(column), float(row), 0.0


def _plan(
    points: Callable[[], list[Point]],
    vertices: int,
    squares: int,
    diagonals: Diagonals | None,
    window: tuple[range, range],
) -> Plan:
    def build() -> BoardGraph:
        graph = BoardGraph(points())
        join_unit_neighbours(graph)
        if diagonals and diagonals is not Diagonals.Implied:
            _draw_diagonals(graph, diagonals, *window)
        find_cells(graph)
        graph.renumber()
        return graph

    if diagonals is Diagonals.Solid:
        return Plan(vertices + squares, 4 * squares, build)
    halved = diagonals in (Diagonals.Alternating, Diagonals.Concentric)
    return Plan(vertices, 2 * squares if halved else squares, build)


def _draw_diagonals(graph: BoardGraph, diagonals: Diagonals, rows: range, columns: range) -> None:
    mid_row, mid_column = (int((span[0] + span[-1]) / 2) for span in (rows, columns))
    if diagonals is Diagonals.Radiating:
        # Ludii takes the middle row for x and the middle column for y, which shows on oblong boards.
        _draw_cross(graph, mid_row, mid_column, (max(len(rows), len(columns)) + 1) // 2)
        return
    for row, column, (sw, nw, ne, se) in _squares(graph, rows, columns):
        if diagonals is Diagonals.Solid:
            middle = graph.add_vertex((column + 0.5, row + 0.5, 0.0))
            edges = [(corner, middle) for corner in (sw, nw, ne, se)]
        elif diagonals is Diagonals.SolidNoSplit:
            edges = [(sw, ne), (nw, se)]
        elif diagonals is Diagonals.Alternating:
            edges = [(nw, se) if (row + column) % 2 else (sw, ne)]
        else:
            edges = [(nw, se) if (row < mid_row) == (column < mid_column) else (sw, ne)]
        graph.add_edges(edges)


def _squares(graph: BoardGraph, rows: range, columns: range) -> Iterator[tuple[int, int, list[int]]]:
    """Each whole square, with its corners clockwise from the bottom left."""
    for row, column in product(rows, columns):
        found = [
            graph.vertex_at(_place(row + up, column + on)) for up, on in ((0, 0), (1, 0), (1, 1), (0, 1))
        ]
        if len(corners := [corner for corner in found if corner is not None]) == 4:
            yield row, column, corners


def _draw_cross(graph: BoardGraph, x: int, y: int, reach: int) -> None:
    for distance, dx, dy in product(range(reach), (1, -1), (1, -1)):
        inner, outer = (graph.vertex_at(_place(y + n * dy, x + n * dx)) for n in (distance, distance + 1))
        if inner is not None and outer is not None:
            graph.ensure_edge(inner, outer)
