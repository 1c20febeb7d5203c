"""Points, lines and polygons, seen from above."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from engine.board.arctangent import atan2

T = TypeVar("T")
Point: TypeAlias = tuple[float, float, float]
Floats: TypeAlias = NDArray[np.float64]

EPSILON = 1e-7


def cyclic_pairs(items: Sequence[T]) -> Iterator[tuple[T, T]]:
    """Each item with the next, and the last with the first."""
    return zip(items, [*items[1:], *items[:1]], strict=True)


def as_array(points: Sequence[Point]) -> Floats:
    return np.array(points, dtype=np.float64).reshape(-1, 3)


def single_precision(points: Sequence[Point]) -> list[Point]:
    """Ludii stores most tilings this way, and the rounding settles ties between symmetric choices."""
    return [(x, y, z) for x, y, z in as_array(points).astype(np.float32).tolist()]


def mean(points: Sequence[Point]) -> Point:
    # Not `sum`, whose rounding differs between versions of Python.
    x = y = z = 0.0
    for point in points:
        x, y, z = x + point[0], y + point[1], z + point[2]
    return x / len(points), y / len(points), z / len(points)


def angle(start: Point, end: Point) -> float:
    """Radians anticlockwise from east, from -pi to pi."""
    return atan2(end[1] - start[1], end[0] - start[0])


def polar(radius: float, radians: float) -> Point:
    return radius * math.cos(radians), radius * math.sin(radians), 0.0


def turned(point: Point, radians: float) -> Point:
    """Anticlockwise about the origin."""
    (x, y, z), cos, sin = point, math.cos(radians), math.sin(radians)
    return x * cos - y * sin, x * sin + y * cos, z


def sector(radians: float, count: int) -> int:
    """Which of `count` equal sectors holds an angle. They run anticlockwise, and 0 is centred on east."""
    arc = math.tau / count
    return int((radians % math.tau + arc / 2) / arc) % count


def cross(a: Point, b: Point, c: Point) -> float:
    """Positive if the path through the three points turns left."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1])


def turns_left(a: Point, b: Point, c: Point) -> bool:
    return cross(a, b, c) >= EPSILON


def flat_distance(a: Point, b: Point) -> float:
    # Not `hypot`, which rounds otherwise than Ludii. It shows in the diagonals of turned bricks.
    dx, dy = b[0] - a[0], b[1] - a[1]
    return math.sqrt(dx * dx + dy * dy)


def off_line(point: Point, a: Point, b: Point) -> float:
    """How far a point is from the line through two others, or from them if they coincide."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    if abs(dx) + abs(dy) < EPSILON:
        return flat_distance(point, a)
    area = cross(a, b, point)
    return math.sqrt(area * area / (dx * dx + dy * dy))


def heading(start: Point, end: Point) -> Point:
    """The unit vector from one point to another, or nothing if they coincide."""
    length = math.dist(start, end)
    if length < EPSILON:
        return 0.0, 0.0, 0.0
    return (end[0] - start[0]) / length, (end[1] - start[1]) / length, (end[2] - start[2]) / length


def is_clockwise(polygon: Sequence[Point]) -> bool:
    area = 0.0
    for a, b in cyclic_pairs(polygon):
        area += a[0] * b[1] - b[0] * a[1]
    return area < 0


def encloses(polygon: Sequence[Point], points: Floats) -> NDArray[np.bool_]:
    """Which points are inside, by the even-odd rule. Upper and right borders count as inside."""
    x, y = points[:, 0], points[:, 1]
    inside = np.zeros(len(points), dtype=np.bool_)
    for (ax, ay, _), (bx, by, _) in cyclic_pairs(polygon):
        if ay != by:
            level = np.flatnonzero((ay < y) != (by < y))
            inside[level] ^= bx + (y[level] - by) / (ay - by) * (ax - bx) < x[level]
    return inside
