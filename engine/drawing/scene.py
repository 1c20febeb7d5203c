"""Where a board's vertices, edges, cells and sites lie in a picture. Nothing here knows of pieces."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from engine.board import Board, SiteKind
from engine.board.board import graph_of
from engine.board.plane import Point, cyclic_pairs
from engine.drawing.svg import Spot

PITCH = 40.0
"""How far apart neighbouring sites usually are."""
LARGEST = 400 * PITCH
"""The furthest that a board may stretch, however close some of its sites are."""
ARC_STEP = math.radians(5)


class Scene:
    """A board seen from above. Layers lie side by side, the lowest on the left."""

    def __init__(self, board: Board) -> None:
        self.board, self.graph = board, graph_of(board)
        points = self.graph.vertices
        self.heights = sorted({round(z, 3) for _, _, z in points})
        xs, ys = [x for x, _, _ in points], [y for _, y, _ in points]
        extent = max(max(xs) - min(xs), max(ys) - min(ys)) or 1.0
        gap = _usual_gap([board.position(site) for site in range(len(board))]) or extent
        self.scale = min(PITCH / gap, LARGEST / extent)
        self.layer_width = (max(xs) - min(xs)) * self.scale + 1.5 * PITCH
        self.vertices = [self.place(point) for point in points]
        self._spots: dict[SiteKind, list[Spot]] = {SiteKind.Vertex: self.vertices}

    def place(self, point: Point) -> Spot:
        x, y, z = point
        return x * self.scale + self.layer_at(z) * self.layer_width, -y * self.scale

    def layer_at(self, height: float) -> int:
        return min(range(len(self.heights)), key=lambda layer: abs(self.heights[layer] - height))

    def is_level(self, vertices: Sequence[int]) -> bool:
        return len({self.layer_at(self.graph.vertices[vertex][2]) for vertex in vertices}) == 1

    def spots(self, kind: SiteKind) -> list[Spot]:
        """Where each site's piece or label goes."""
        if kind not in self._spots:
            if kind is SiteKind.Edge:
                self._spots[kind] = [_halfway(course) for course in self.edges]
            else:
                self._spots[kind] = [self._middle(cell) for cell in range(len(self.graph.cells))]
        return self._spots[kind]

    def room(self, kind: SiteKind) -> float:
        """The radius that a piece on this kind of site can usually have to itself."""
        own = min(_usual_gap(self.spots(kind)) or PITCH, 1.5 * PITCH) / 2
        return own if kind is self.board.kind else min(own, PITCH / 2) * 0.6

    @cached_property
    def edges(self) -> list[list[Spot]]:
        """The course of each edge, from its first vertex to its second."""
        return [self._course(edge) for edge in range(len(self.graph.edges))]

    @cached_property
    def cells(self) -> list[list[Spot]]:
        """The outline of each cell."""
        outlines = []
        for corners in self.graph.cells:
            outline: list[Spot] = []
            for corner, edge in zip(corners, self.graph.border(corners), strict=True):
                course = self.edges[edge]
                outline += course[:-1] if self.graph.edges[edge][0] == corner else course[:0:-1]
            outlines.append(outline)
        return outlines

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        xs, ys = zip(*self.vertices, *(spot for course in self.edges for spot in course), strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def _course(self, edge: int) -> list[Spot]:
        graph = self.graph
        ends = [self.vertices[end] for end in graph.edges[edge]]
        pivots = [graph.pivots[end] for end in graph.edges[edge] if end in graph.pivots]
        if edge not in graph.curved or not pivots:
            return ends
        pivot = complex(*self.vertices[pivots[0]])
        start, end = (complex(*spot) - pivot for spot in ends)
        if not start or not end:
            return ends
        # A power of the ratio turns and grows evenly, so it suits spirals as well as circles.
        ratio = end / start
        steps = 2 * max(1, math.ceil(abs(math.atan2(ratio.imag, ratio.real)) / ARC_STEP / 2))
        arc = (pivot + start * ratio ** (step / steps) for step in range(steps + 1))
        return [(spot.real, spot.imag) for spot in arc]

    def _middle(self, cell: int) -> Spot:
        """The mean of the corners, unless the cell bends away from there."""
        corners, outline = self.graph.cells[cell], self.cells[cell]
        if len(outline) == len(corners) and _is_convex(outline):
            return self.place(self.board.view(SiteKind.Cell).position(cell))
        import shapely

        shape = shapely.make_valid(shapely.Polygon(outline))
        middle = shape.centroid
        if not shape.contains(middle.buffer(PITCH / 5)):
            middle = shape.representative_point()
        return middle.x, middle.y


def _halfway(course: Sequence[Spot]) -> Spot:
    (ax, ay), (bx, by) = course[(len(course) - 1) // 2], course[len(course) // 2]
    return (ax + bx) / 2, (ay + by) / 2


def _is_convex(outline: Sequence[Spot]) -> bool:
    sides = [(bx - ax, by - ay) for (ax, ay), (bx, by) in cyclic_pairs(outline)]
    turns = [round(ax * by - ay * bx, 1) for (ax, ay), (bx, by) in cyclic_pairs(sides)]
    return min(turns) >= 0 or max(turns) <= 0


def _usual_gap(points: Sequence[Sequence[float]]) -> float:
    """The distance from a site to its nearest, where sites are fairly close. 0 if there is none."""
    from scipy.spatial import KDTree

    distinct = np.unique(np.round(np.array(points, dtype=np.float64), 6), axis=0)
    if len(distinct) < 2:
        return 0.0
    return float(np.quantile(KDTree(distinct).query(distinct, k=2)[0][:, 1], 0.25))
