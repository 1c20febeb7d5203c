"""The hexagonal tiling. Sizes count cells, whatever the game is played on."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from engine.board.cell_finding import stamp, unit_tiling
from engine.board.errors import require_sizes
from engine.board.generators.lattice import Lattice, Shape, patch, rim_of, walk_sides
from engine.board.plan import Plan
from engine.board.plane import Point, single_precision
from engine.board.polygon import Polygon

CENTRES = Lattice(pitch=math.sqrt(3), rise=1.5)
POLYGON_MARGIN = 3

_HALF = math.sqrt(3) / 2
_POINT_UP = ((0.0, 1.0), (_HALF, 0.5), (_HALF, -0.5), (0.0, -1.0), (-_HALF, -0.5), (-_HALF, 0.5))
_FLAT_UP = tuple((y, x) for x, y in _POINT_UP)


def shaped(shape: Shape, size: int, second: int | None = None) -> Plan:
    """A hexagon with a second size has sides of the two sizes in turn."""
    require_sizes(size, size if second is None else second)
    if shape is Shape.Limping:
        return from_sides([size, size + 1])
    if shape is Shape.Hexagon and second is not None:
        return from_sides([size, second])
    cells = patch(shape, size, second or size)

    def vertices() -> list[Point]:
        centres = cells.points(CENTRES)
        if shape is not Shape.Hexagon:
            return single_precision(stamp(centres, _FLAT_UP if cells.upright else _POINT_UP))
        # A corner rounds as in Ludii if it is measured from its cell nearest the middle row, and furthest east.
        middle = (size - 1) * CENTRES.rise
        centres.sort(key=lambda centre: (abs(centre[1] - middle), -centre[0]))
        return sorted(stamp(centres, _POINT_UP), key=_along_zigzags)

    return _plan(len(cells), vertices)


def from_sides(sides: Sequence[int]) -> Plan:
    return clipped(walk_sides(sides, CENTRES.place))


def clipped(polygon: Polygon) -> Plan:
    """The cells whose centres are inside a polygon."""
    centres = polygon.inflated().select(CENTRES.place, POLYGON_MARGIN)
    return _plan(len(centres), lambda: single_precision(stamp(centres, _POINT_UP)))


def _plan(cells: int, vertices: Callable[[], list[Point]]) -> Plan:
    return Plan(2 * cells + rim_of(cells) + 4, cells, lambda: unit_tiling(vertices()))


def _along_zigzags(corner: Point) -> tuple[int, float]:
    """An order in which every cell starts at its lower left corner. Phases depend on where cells start."""
    return math.ceil(corner[1] / CENTRES.rise), corner[0]
