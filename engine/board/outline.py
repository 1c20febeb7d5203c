"""The outside of a graph: its perimeters, their corners, and the sides between corners."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

import numpy as np

from engine.board.directions import Compass
from engine.board.graph import Graph
from engine.board.plane import (
    Point,
    angle,
    as_array,
    cyclic_pairs,
    encloses,
    mean,
    off_line,
    sector,
    turns_left,
)

MIN_CONVEX = 0.32
MIN_CONCAVE = 0.25
PEAK_SLACK = 0.001
PLATEAU = 0.95
"""A neighbour that scores this share of a convex corner is part of the corner."""
REACH = 3
"""How many vertices on each side count towards a vertex's curvature."""

_QUADRANTS = (
    (Compass.E, Compass.NE),
    (Compass.N, Compass.NW),
    (Compass.W, Compass.SW),
    (Compass.S, Compass.SE),
)


class Outline:
    """The vertices on the outside of a graph, by the part that they play."""

    def __init__(self, graph: Graph) -> None:
        self.perimeters = _perimeters(graph)
        """An anticlockwise tour of each separate piece that does not lie within another."""
        self.vertices = {vertex for tour in self.perimeters for vertex in tour}
        self.convex: set[int] = set()
        self.concave: set[int] = set()
        for tour in self.perimeters:
            convex, concave = _corners([graph.vertices[vertex] for vertex in tour])
            self.convex.update(tour[index] for index in convex)
            self.concave.update(tour[index] for index in concave)
        self.corners = self.convex | self.concave
        self.sides: dict[Compass, set[int]] = {}
        if graph.vertices:
            middle = mean(graph.vertices)
            for run in self._runs():
                side = _side_facing(angle(middle, mean([graph.vertices[vertex] for vertex in run])))
                self.sides.setdefault(side, set()).update(run)

    def _runs(self) -> Iterator[list[int]]:
        """Each stretch of perimeter from one corner to the next, both included."""
        for tour in self.perimeters:
            stops = [index for index, vertex in enumerate(tour) if vertex in self.corners]
            for start, end in cyclic_pairs(stops):
                yield tour[start : end + 1] if start < end else tour[start:] + tour[: end + 1]


def _side_facing(radians: float) -> Compass:
    quadrant, within = divmod(sector(radians, 16), 4)
    return _QUADRANTS[quadrant][within > 0]


def _perimeters(graph: Graph) -> list[list[int]]:
    points = as_array(graph.vertices)
    covered = np.zeros(len(points), dtype=np.bool_)
    tours, polygons = [], []
    for start in np.argsort(points[:, 0], kind="stable").tolist():
        if not covered[start]:
            tours.append(_tour(graph, start))
            polygons.append([graph.vertices[vertex] for vertex in tours[-1]])
            covered |= encloses(polygons[-1], points)
            covered[tours[-1]] = True
    starts = points[[tour[0] for tour in tours]]
    kept = np.ones(len(tours), dtype=np.bool_)
    within = {index: encloses(polygon, starts) for index, polygon in enumerate(polygons) if len(polygon) > 2}
    for index in reversed(range(len(tours))):
        kept[index] = not any(
            kept[other] and holds[index] for other, holds in within.items() if other != index
        )
    return [tour for tour, keep in zip(tours, kept, strict=True) if keep]


def _tour(graph: Graph, start: int) -> list[int]:
    """Sets off as nearly south as it can from a leftmost vertex, and keeps right until it is back."""
    x, y, _ = graph.vertices[start]

    def from_south(vertex: int) -> float:
        return math.atan2(graph.vertices[vertex][0] - x, -(graph.vertices[vertex][1] - y))

    tour, here = [start], min(graph.around(start), key=from_south, default=start)
    while here != start:
        ring = graph.around(here)
        following = ring[(ring.index(tour[-1]) + 1) % len(ring)]
        tour.append(here)
        here = following
    return tour


def _corners(tour: Sequence[Point]) -> tuple[list[int], list[int]]:
    """The places in a tour where it turns sharply left, and sharply right."""
    if len(tour) < 2 * REACH:
        return list(range(len(tour))), []
    scores = _curvature(tour)
    convex = set(_peaks(scores, MIN_CONVEX))
    for index in range(len(tour)):
        if index in convex:
            beside = (index - 1) % len(tour), (index + 1) % len(tour)
            convex.update(other for other in beside if scores[other] >= PLATEAU * scores[index])
    return sorted(convex), _peaks([-score for score in scores], MIN_CONCAVE)


def _curvature(tour: Sequence[Point]) -> list[float]:
    """How far each point bulges out from the chords between its neighbours, smoothed along the tour."""
    bulges = np.zeros(len(tour))
    for span in range(1, REACH + 1):
        for index, point in enumerate(tour):
            before, after = tour[index - span], tour[(index + span) % len(tour)]
            bulge = off_line(point, before, after) / span
            bulges[index] += bulge if turns_left(before, point, after) else -bulge
    return list((4 * bulges + np.roll(bulges, -1) + np.roll(bulges, 1)) / 6)


def _peaks(scores: Sequence[float], floor: float) -> list[int]:
    return [
        index
        for index, score in enumerate(scores)
        if score >= max(floor, max(scores[index - 1], scores[(index + 1) % len(scores)]) - PEAK_SLACK)
    ]
