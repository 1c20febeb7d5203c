"""Rows, columns, layers and labels, found by clustering sites along the board's best axes."""

from __future__ import annotations

import math
from bisect import bisect_left, insort
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from string import ascii_uppercase
from typing import NamedTuple

from engine.board.directions import SiteKind
from engine.board.mesh import Mesh
from engine.board.plane import Point, off_line

ROW_DEGREES = (0, 15, 30, 45, 60)
COLUMN_DEGREES = (90, 105, 120)
"""Measured from the rows."""
BAND_WIDTH = 0.6
"""How far a site may be from the middle of its row, as a share of the usual gap between sites."""
COST_OF_BAND = 0.01
ALIGNED = 0.001


@dataclass(frozen=True)
class Coordinates:
    rows: list[int]
    columns: list[int]
    layers: list[int]
    labels: list[str]


class _Bands(NamedTuple):
    """Sites sorted into parallel bands, and how badly they fit."""

    numbers: list[int]
    misfit: float
    radians: float = 0.0


def coordinates(mesh: Mesh, kind: SiteKind) -> Coordinates:
    points = mesh.positions(kind)
    if not points:
        return Coordinates([], [], [], [])
    frame = _Frame(points)
    if kind is SiteKind.Edge:
        along, across = _Frame(mesh.positions(SiteKind.Vertex)).best_axes()
        rows, columns = frame.rows([along.radians]).numbers, frame.columns([across.radians]).numbers
    else:
        rows, columns = (bands.numbers for bands in frame.best_axes())
    layers = _cluster([z for _, _, z in points], frame.reach).numbers
    labels = _labels(rows, columns, layers if any(layers) else None)
    if len(set(labels)) < len(labels):
        rows, columns = _exact(points, 1, rows), _exact(points, 0, columns)
        labels = _labels(rows, columns, None)
    if kind is SiteKind.Edge:
        labels = [str(edge) for edge in range(len(points))]
    return Coordinates(rows, columns, layers, labels)


def from_the_ground(found: Coordinates, points: Sequence[Point]) -> Coordinates:
    """The same layers and labels, with only those rows and columns that the lowest layer has."""
    rows, columns = _exact(points, 1, found.rows), _exact(points, 0, found.columns)
    return Coordinates(rows, columns, found.layers, found.labels)


class _Frame:
    """Measures sites from lines that pass below them and to their left."""

    def __init__(self, points: Sequence[Point]) -> None:
        xs, ys = [x for x, _, _ in points], [y for _, y, _ in points]
        self.points, self.left, self.bottom = points, min(xs), min(ys)
        self.width, self.height = max(xs) - self.left, max(ys) - self.bottom
        self.reach = BAND_WIDTH * ((self.width + self.height) / 2 / math.sqrt(len(points)))

    def best_axes(self) -> tuple[_Bands, _Bands]:
        rows = self.rows(degrees / 180 * math.pi for degrees in ROW_DEGREES)
        return rows, self.columns(rows.radians + degrees / 180 * math.pi for degrees in COLUMN_DEGREES)

    def rows(self, angles: Iterable[float]) -> _Bands:
        return self._best(self.left + self.width / 2, self.bottom - self.height, angles)

    def columns(self, angles: Iterable[float]) -> _Bands:
        return self._best(self.left - self.width, self.bottom + self.height / 2, angles)

    def _best(self, x: float, y: float, angles: Iterable[float]) -> _Bands:
        trials = []
        for radians in angles:
            toward = x + self.width * math.cos(radians), y + self.width * math.sin(radians), 0.0
            offsets = [off_line(point, (x, y, 0.0), toward) for point in self.points]
            trials.append(_cluster(offsets, self.reach)._replace(radians=radians))
        return min(trials, key=lambda bands: bands.misfit)


def _cluster(offsets: Sequence[float], reach: float) -> _Bands:
    """Takes the offsets in rising order, opening a band at each that is far from the last one's mean."""
    numbers = [0] * len(offsets)
    strays: list[float] = []
    total, count = 0.0, 0
    for site in sorted(range(len(offsets)), key=offsets.__getitem__):
        offset = offsets[site]
        if not count or abs(offset - total / count) > reach:
            total, count = 0.0, 0
            strays.append(0.0)
        total, count = total + offset, count + 1
        numbers[site] = len(strays) - 1
        strays[-1] = (total / count - offset) ** 2 / count
    *_, misfit = accumulate(strays)
    return _Bands(numbers, misfit + COST_OF_BAND * len(strays))


def _exact(points: Sequence[Point], axis: int, fallback: Sequence[int]) -> list[int]:
    """A band for every distinct x or y at ground level. A raised site that is in none keeps its fallback."""
    levels: list[float] = []
    for point in points:
        if point[2] == 0 and _level_at(levels, point[axis]) is None:
            insort(levels, point[axis])
    found = (_level_at(levels, point[axis]) for point in points)
    return [old if new is None else new for new, old in zip(found, fallback, strict=True)]


def _level_at(levels: Sequence[float], value: float) -> int | None:
    index = bisect_left(levels, value + ALIGNED) - 1
    return index if index >= 0 and value - levels[index] < ALIGNED else None


def _labels(rows: Sequence[int], columns: Sequence[int], layers: Sequence[int] | None) -> list[str]:
    flat = [f"{_letters(column)}{row + 1}" for row, column in zip(rows, columns, strict=True)]
    return flat if layers is None else [f"{label}/{layer}" for label, layer in zip(flat, layers, strict=True)]


def _letters(column: int) -> str:
    """A to Z, then AA, AB and so on."""
    before, last = divmod(column, len(ascii_uppercase))
    return (_letters(before - 1) if before else "") + ascii_uppercase[last]
