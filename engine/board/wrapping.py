"""Boards whose opposite sides are joined: which there are, and how their sides meet."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from engine.board.directions import SiteKind
from engine.board.errors import BoardError, require_room
from engine.board.graph import BoardGraph
from engine.board.plan import Plan
from engine.board.plane import Point, mean

Vector: TypeAlias = tuple[float, float]

MAX_WRAPPED_SITES = 1_000
"""One radial may wind through every site, so radials take room in proportion to the sites squared."""
_ROOT_3 = math.sqrt(3)


class Wrapping(StrEnum):
    """The surfaces that a board can close into."""

    Cylinder = "Cylinder"
    Torus = "Torus"
    Projective = "Projective"


class BoardCopy(NamedTuple):
    """A place where the board repeats: mirrored about its middle where `mirror` is -1, then shifted."""

    middle: Point
    mirror: tuple[int, int]
    shift: Vector

    def of(self, point: Point) -> Point:
        x, y = (
            self.middle[axis] + self.mirror[axis] * (point[axis] - self.middle[axis]) + self.shift[axis]
            for axis in (0, 1)
        )
        return x, y, point[2]


@dataclass(frozen=True)
class Gluing:
    """Joining two sides is the same as laying a copy of the board against each."""

    wrapping: Wrapping
    middle: Point
    periods: tuple[Vector, Vector]
    """The ways to two neighbouring copies. A cylinder uses only the first."""

    def copies(self) -> Iterator[BoardCopy]:
        """The board itself, then the copies round it."""
        (ax, ay), (bx, by) = self.periods
        twist = -1 if self.wrapping is Wrapping.Projective else 1
        rows = (0,) if self.wrapping is Wrapping.Cylinder else (0, 1, -1)
        for up, across in itertools.product(rows, (0, 1, -1)):
            mirror = twist if up else 1, twist if across else 1
            yield BoardCopy(self.middle, mirror, (across * ax + up * bx, across * ay + up * by))


class WrappedGraph(BoardGraph):
    """A flat graph with edges of length 1, and the joins that hold among one kind of its sites."""

    def __init__(self, flat: BoardGraph, gluing: Gluing, kind: SiteKind) -> None:
        super().__init__(flat.vertices)
        self.add_edges(flat.edges)
        for corners in flat.cells:
            self.add_cell(corners)
        self.gluing, self.kind = gluing, kind
        if kind is SiteKind.Vertex:
            self.retain(self._distinct_vertices(), range(len(self.edges)), range(len(self.cells)))

    def _distinct_vertices(self) -> Iterator[int]:
        """Of the vertices that a join lays on one another, the first."""
        copies = list(self.gluing.copies())
        for vertex, point in enumerate(self.vertices):
            twins = (self.vertex_at(copy.of(point)) for copy in copies)
            if all(twin is None or twin >= vertex for twin in twins):
                yield vertex


def squares(flat: Plan, rows: int, columns: int, wrapping: Wrapping, use: SiteKind) -> Plan:
    """A rectangle. A cylinder joins its left and right."""
    _require_side(min(rows, columns), 3)
    return _glued(flat, wrapping, ((columns, 0), (0, rows)), use)


def hex_diamond(flat: Plan, size: int, wrapping: Wrapping, use: SiteKind) -> Plan:
    """A cylinder joins the south-west side to the north-east."""
    _require_side(size, 3)
    if wrapping is Wrapping.Projective:
        raise BoardError("a hex board cannot be Projective", "use Cylinder or Torus, or a square board")
    across, up = 1.5 * size, _ROOT_3 / 2 * size
    return _glued(flat, wrapping, ((across, up), (-across, up)), use)


def hex_hexagon(flat: Plan, size: int, wrapping: Wrapping, use: SiteKind) -> Plan:
    """All three pairs of sides are joined. Cells fit together only if each side slips by half a cell."""
    _require_side(size, 2)
    if wrapping is not Wrapping.Torus:
        remedy = "use Torus; (hex Diamond n) can also be a Cylinder"
        raise BoardError(f"a hexagon of hexagons cannot be wrapped as {wrapping}", remedy)
    x, y = (0.0, 3.0 * size) if use is SiteKind.Vertex else (_ROOT_3 / 2, 3 * size - 1.5)
    return _glued(flat, wrapping, ((x, y), ((x + _ROOT_3 * y) / 2, (y - _ROOT_3 * x) / 2)), use)


def _require_side(side: int, least: int) -> None:
    if side < least:
        raise BoardError(f"a side of {side} is too short to wrap", f"use a size of {least} or more")


def _glued(flat: Plan, wrapping: Wrapping, periods: tuple[Vector, Vector], use: SiteKind) -> Plan:
    if use is SiteKind.Edge:
        raise BoardError("a wrapped board cannot be played on its edges", "use Cell or Vertex")
    require_room(flat.sites(use), MAX_WRAPPED_SITES, "sites for a wrapped board")

    def build() -> BoardGraph:
        graph = flat.build()
        return WrappedGraph(graph, Gluing(wrapping, mean(graph.vertices), periods), use)

    return Plan(flat.vertices, flat.cells, build)
