"""Tilings by more than one regular polygon, each made by stamping a motif of vertices on a lattice."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import product

from engine.board.cell_finding import find_sorted_cells, stamp, unit_tiling
from engine.board.errors import require_room, require_sizes
from engine.board.generators import square
from engine.board.generators.lattice import Lattice, Shape, patch, walk_sides
from engine.board.graph import BoardGraph
from engine.board.plan import Plan
from engine.board.plane import Point, polar, single_precision
from engine.board.polygon import Polygon

POLYGON_MARGIN = 2
ROOT3 = math.sqrt(3)
RISE = ROOT3 / 2
"""The height of a triangle."""


class Tiling(StrEnum):
    """Named by the polygons around a vertex: T488 has a square and two octagons."""

    T31212 = "T31212"
    T3464 = "T3464"
    T488 = "T488"
    T33434 = "T33434"
    T33336 = "T33336"
    T33344 = "T33344"
    T3636 = "T3636"
    T4612 = "T4612"
    T333333_33434 = "T333333_33434"


@dataclass(frozen=True)
class Tessellation:
    motif: Sequence[tuple[float, float]]
    place: Callable[[int, int], Point]
    """Where the motif goes for a row and a column."""
    vertices: int
    cells: int
    """How many of each a motif adds to the endless tiling."""


def _mirrored(motif: Sequence[tuple[float, float]]) -> list[tuple[float, float]]:
    return [(y, x) for x, y in motif]


def _on_triangles(*places: tuple[int, int]) -> list[tuple[float, float]]:
    """Points given in half sides across and whole triangles up."""
    return [(across / 2, up * RISE) for across, up in places]


_HEXAGON = _on_triangles((-1, 1), (1, 1), (2, 0), (1, -1), (-1, -1), (-2, 0))
_DODECAGON = [polar(1 / math.sqrt(2 - ROOT3), math.pi / 12 + n / 12 * math.tau)[:2] for n in range(12)]
_RING = [polar((1 + RISE) / math.cos(math.radians(15)), math.radians(at))[:2] for at in range(15, 360, 30)]
"""The same dodecagon, rounded as it is where Ludii lays it round a hexagon."""
_HALF_COLLAR = _on_triangles((-2, 2), (0, 2), (2, 2), (3, 1), (4, 0), (3, -1))
_SNUB_HEXAGON = [*_HEXAGON, *_HALF_COLLAR, *((-x, 0.0 - y) for x, y in _HALF_COLLAR)]
_WIDE = 1 + 2 / math.sqrt(2)
_HALF_OCTAGON = [(0.5, _WIDE / 2), (_WIDE / 2, 0.5), (_WIDE / 2, -0.5), (0.5, -_WIDE / 2)]
_OCTAGON = [*_HALF_OCTAGON, *((-x, -y) for x, y in _HALF_OCTAGON)]
_SNUB = 0.5 + RISE
_SNUB_QUARTER = [(0.5, _SNUB), (_SNUB, RISE), (0.0, 0.5), (RISE, 0.0), (1 + RISE, 0.0)]
_SNUB_SQUARES = sorted(
    {(x * dx + 0.0, y * dy + 0.0) for x, y in _SNUB_QUARTER for dx, dy in product((1, -1), repeat=2)},
    key=lambda point: point[::-1],
)
_RINGED = Lattice(1 + ROOT3, (3 + ROOT3) / 2)


def _dodecagons(pitch: float) -> Callable[[int, int], Point]:
    # Ludii's pitch has seven decimals, and the error settles ties.
    return Lattice(round(pitch, 7), round(pitch, 7) * ROOT3 / 2).place


PATTERNS = {
    Tiling.T31212: Tessellation(_DODECAGON, _dodecagons(2 + ROOT3), 6, 3),
    Tiling.T4612: Tessellation(_DODECAGON, _dodecagons(3 + ROOT3), 12, 6),
    Tiling.T3464: Tessellation(_HEXAGON + _RING, _RINGED.place_upright, 6, 6),
    Tiling.T333333_33434: Tessellation(
        _HEXAGON + _RING, Lattice(2 + ROOT3, 1.5 + ROOT3).place_upright, 12, 15
    ),
    Tiling.T3636: Tessellation([*_HEXAGON[2::-1], *_HEXAGON[:2:-1]], Lattice(2, ROOT3).place, 3, 3),
    Tiling.T33336: Tessellation(
        _SNUB_HEXAGON, lambda r, c: (2.5 * c - 2 * r, 2 * r * RISE + c * RISE, 0.0), 6, 9
    ),
    Tiling.T33344: Tessellation(
        [(0, 0), (1, 0), (1, 1), (0, 1)], lambda r, c: (c + r / 2, r * (1 + RISE), 0.0), 2, 3
    ),
    Tiling.T33434: Tessellation(_SNUB_SQUARES, lambda r, c: (_SNUB * (c - r), _SNUB * (r + c), 0.0), 4, 6),
    Tiling.T488: Tessellation(_OCTAGON, lambda r, c: (c * _WIDE, r * _WIDE, 0.0), 4, 2),
}
_CLIPPED = {
    Tiling.T3464: replace(PATTERNS[Tiling.T3464], motif=_mirrored(_HEXAGON + _RING), place=_RINGED.place),
    **{tiling: PATTERNS[tiling] for tiling in (Tiling.T3636, Tiling.T33344, Tiling.T488)},
}
"""The tilings that Ludii fits to an outline."""


def sized(tiling: Tiling, size: int, second: int | None = None) -> Plan:
    """A hexagon or a parallelogram of motifs."""
    columns = size if second is None else second
    require_sizes(size, columns)
    require_room(size * columns)
    runs: Sequence[range]
    if tiling is Tiling.T33434:
        runs = [range(size)] * size
    elif tiling in (Tiling.T488, Tiling.T33344) or (tiling is Tiling.T3464 and second):
        runs = [range(columns)] * size
    elif tiling is Tiling.T3636 and second:
        runs = [range(2 * columns - 1)] * (2 * size - 1)
    else:
        runs = patch(Shape.Hexagon, size, size).runs
    pattern = PATTERNS[tiling]
    require_room(sum(map(len, runs)))
    centres = [pattern.place(row, column) for row, run in enumerate(runs) for column in run]
    return _stamped(pattern, centres, in_rows=tiling is not Tiling.T488)


def clipped(tiling: Tiling, polygon: Polygon) -> Plan:
    """The motifs centred inside a polygon."""
    if tiling is Tiling.T33434:
        return sized(tiling, 5).then(_keep_inside, polygon)
    if pattern := _CLIPPED.get(tiling):
        return _stamped(pattern, polygon.inflated().select(pattern.place, POLYGON_MARGIN))
    return _stock(tiling)


def from_sides(tiling: Tiling, sides: Sequence[int]) -> Plan:
    if tiling is Tiling.T488:
        return clipped(tiling, square.from_sides_eastward(sides))
    if pattern := _CLIPPED.get(tiling):
        return clipped(tiling, walk_sides(sides, pattern.place))
    return _stock(tiling)


def _stock(tiling: Tiling) -> Plan:
    """What Ludii gives, whatever the outline, for a tiling that it cannot fit to one."""
    return sized(tiling, 2 if tiling is Tiling.T333333_33434 else 3)


def _keep_inside(graph: BoardGraph, polygon: Polygon) -> None:
    graph.retain(polygon.inflated().inside(graph.vertices), range(len(graph.edges)), ())
    find_sorted_cells(graph)


def _stamped(pattern: Tessellation, centres: Sequence[Point], *, in_rows: bool = True) -> Plan:
    def build() -> BoardGraph:
        return unit_tiling(single_precision(stamp(centres, pattern.motif)), in_rows=in_rows)

    rim = round(math.sqrt(len(centres)) * (len(pattern.motif) - pattern.vertices))
    return Plan(len(centres) * pattern.vertices + rim, len(centres) * pattern.cells, build)
