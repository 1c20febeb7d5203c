"""The outside of a graph: its perimeters, their corners, and the sides between corners."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from engine.board.corners import corners
from engine.board.directions import Compass
from engine.board.graph import BoardGraph
from engine.board.plane import EPSILON, angle, as_array, cyclic_pairs, encloses, flat_distance, mean, sector

_QUADRANTS = (
    (Compass.E, Compass.NE),
    (Compass.N, Compass.NW),
    (Compass.W, Compass.SW),
    (Compass.S, Compass.SE),
)


class Boundary:
    """The vertices on the outside of a graph, by the part that they play."""

    def __init__(self, graph: BoardGraph) -> None:
        self.perimeters = perimeters(graph)
        """An anticlockwise tour of each separate piece that does not lie within another."""
        self.vertices = {vertex for tour in self.perimeters for vertex in tour}
        self.convex: set[int] = set()
        self.concave: set[int] = set()
        for tour in self.perimeters:
            convex, concave = corners([graph.vertices[vertex] for vertex in tour])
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


def perimeters(graph: BoardGraph) -> list[list[int]]:
    """The tours around the outside of a graph, from left to right.

    A line sweeps in from the left, and starts a tour at each vertex that no tour yet passes or surrounds.
    """
    points = as_array(graph.vertices)
    covered = np.zeros(len(points), dtype=np.bool_)
    found = []
    for start in np.argsort(points[:, 0], kind="stable").tolist():
        if not covered[start]:
            tour = _tour(graph, start)
            inside = np.flatnonzero(encloses([graph.vertices[vertex] for vertex in tour], points))
            covered[tour] = covered[inside] = True
            found.append((tour, inside))
    # Where edges cross, a tour can reach back around the start of an earlier one, and takes its place.
    hidden = np.zeros_like(covered)
    tours = []
    for tour, inside in reversed(found):
        if not hidden[tour[0]]:
            hidden[inside] = True
            tours.append(tour)
    return tours[::-1]


def _tour(graph: BoardGraph, start: int) -> list[int]:
    """Comes to a vertex from the north, and keeps turning as far right as it can.

    It goes out and back along a dangling edge, and ignores crossings. As in Ludii it ends on first
    returning, so a piece whose parts hang together only by that vertex takes several tours.
    """

    def turn_from_north(vertex: int) -> float:
        ends = graph.vertices[start], graph.vertices[vertex]
        if flat_distance(*ends) < EPSILON:  # An edge between layers has no bearing, and counts as due north.
            return math.tau
        return (angle(*ends) - math.pi / 2) % math.tau or math.tau

    tour = [start]
    here = min(graph.around(start), key=turn_from_north, default=start)
    while here != start:
        ways = graph.around(here)
        onward = ways[(ways.index(tour[-1]) + 1) % len(ways)]
        tour.append(here)
        here = onward
    return tour
