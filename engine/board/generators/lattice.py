"""Shapes on the lattice whose axes meet at 60 degrees: the hex tiling's cells, the tri tiling's vertices."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import cycle, islice

from engine.board.errors import BoardError
from engine.board.plane import Point
from engine.board.polygon import Polygon


class Shape(StrEnum):
    """The outlines that a hexagonal or triangular tiling can take."""

    Hexagon = "Hexagon"
    Triangle = "Triangle"
    Diamond = "Diamond"
    Prism = "Prism"
    """A diamond drawn out into a hexagon."""
    Square = "Square"
    Rectangle = "Rectangle"
    Star = "Star"
    Limping = "Limping"
    """A hexagon whose sides are alternately of the size and one longer."""


@dataclass(frozen=True)
class Lattice:
    """Points `pitch` apart in rows `rise` apart, each row starting half a pitch left of the one below."""

    pitch: float
    rise: float

    def place(self, row: int, column: int) -> Point:
        return self.pitch * (column - 0.5 * row), self.rise * row, 0.0

    def place_upright(self, row: int, column: int) -> Point:
        """The lattice turned so that the origin is the bottom tip of a diamond."""
        return self.rise * (column - row), self.pitch * (row + column) * 0.5, 0.0


def walk_sides(sides: Sequence[int], place: Callable[[int, int], Point]) -> Polygon:
    """The polygon whose sides have so many lattice points. It sets off east, and turns a sixth at each corner.

    It turns right, except at a side of 0 or below -1, which only turns it left. A short list is repeated to five.
    """
    if not sides:
        raise BoardError("this shape has no sides", "give it at least one")
    corners, (up, along) = [(0, 0)], (1, 1)
    for side in islice(cycle(sides), max(len(sides), 5)):
        up, along = (up - along, up) if side > 0 or side == -1 else (along, along - up)
        if side > 1:
            row, column = corners[-1]
            corners.append((row + (side - 1) * up, column + (side - 1) * along))
    return Polygon([place(*corner) for corner in corners])


@dataclass(frozen=True)
class Patch:
    """Part of a lattice: a run of columns in each row."""

    runs: Sequence[range]
    upright: bool = False

    def __len__(self) -> int:
        return sum(map(len, self.runs))

    def points(self, lattice: Lattice) -> list[Point]:
        place = lattice.place_upright if self.upright else lattice.place
        return [place(row, column) for row, run in enumerate(self.runs) for column in run]


def patch(shape: Shape, size: int, second: int) -> Patch:
    """Any shape but `Limping`. Only prisms and rectangles use the second size."""
    match shape:
        case Shape.Hexagon:
            return Patch(_band(2 * size - 1, size))
        case Shape.Prism:
            return Patch(_band(size + second - 1, size), upright=True)
        case Shape.Diamond:
            return Patch([range(size)] * size, upright=True)
        case Shape.Triangle:
            return Patch([range(row, size) for row in range(size)])
        case Shape.Star:
            return Patch([_star_row(size, row) for row in range(4 * size + 1)])
        case _:
            width = second if shape is Shape.Rectangle else size
            return Patch([range((row + 1) // 2, width + row // 2) for row in range(size)])


def rim_of(points: int) -> int:
    """About how many of so many points, in a compact patch, lie on its border."""
    return max(0, round(math.sqrt(12 * points)) - 3)


def _band(span: int, width: int) -> list[range]:
    """The part of a rhombus that lies near its short diagonal."""
    return [range(max(0, row - width + 1), min(span, row + width)) for row in range(span)]


def _star_row(size: int, row: int) -> range:
    """The wider of the row's runs in two overlapping triangles."""
    pointing_down = range(size, size + row + 1) if row <= 3 * size else range(0)
    pointing_up = range(row - size, 3 * size + 1) if row >= size else range(0)
    return max(pointing_down, pointing_up, key=len)
