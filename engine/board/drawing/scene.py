"""Where a board's vertices, edges, cells and sites lie in a picture. Nothing here knows of pieces."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from engine.board.directions import SiteKind
from engine.board.drawing import svg
from engine.board.drawing.svg import Frame, Spot
from engine.board.drawing.theme import Style, Theme
from engine.board.plane import Point, cyclic_pairs, mean
from engine.board.topology import Topology, graph_of, loops_of

PITCH = 40.0
"""How far apart neighbouring sites usually are."""
LARGEST = 400 * PITCH
"""The furthest that a board may stretch, however close some of its sites are."""
ARC_STEP = math.radians(5)
NEARLY_STRAIGHT = 0.01
POINT_LENGTH = 4.4 * PITCH
LANES = {Style.POINTS: (5, POINT_LENGTH), Style.COLUMNS: (7, 5.6 * PITCH)}
"""For styles that lay a pile out piece by piece: how many show, and how far that reaches from the site."""


class Scene:
    """A board seen from above. Layers lie side by side, the lowest on the left."""

    def __init__(self, board: Topology, theme: Theme | None = None) -> None:
        self.board, self.graph = board, graph_of(board)
        points = self.graph.vertices
        self.heights = sorted({round(z, 3) for _, _, z in points})
        xs, ys = [x for x, _, _ in points], [y for _, y, _ in points]
        extent = max(max(xs) - min(xs), max(ys) - min(ys)) or 1.0
        gap = _usual_gap([board.position(site) for site in range(len(board))]) or extent
        self.scale = min(PITCH / gap, LARGEST / extent)
        self.theme = _fitted(theme or Theme(), board)
        self.border = 0.0 if theme is None else PITCH * (0.15 if board.kind is SiteKind.Cell else 0.4)
        """The extra room that a game's board has, and a bare board has not."""
        self._scale_up = self.scale
        if self.theme.style is Style.POINTS:
            self._scale_up = 2 * POINT_LENGTH / (max(ys) - min(ys))
        self.layer_width = (max(xs) - min(xs)) * self.scale + 1.5 * PITCH
        self.vertices = [self.place(point) for point in points]
        self._spots: dict[SiteKind, list[Spot]] = {SiteKind.Vertex: self.vertices}

    def place(self, point: Point) -> Spot:
        x, y, z = point
        return x * self.scale + self.layer_at(z) * self.layer_width, -y * self._scale_up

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
        own *= 0.86 if self.theme.style is Style.PITS else 1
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
    def bounds(self) -> Frame:
        xs, ys = zip(
            *self.vertices, *(spot for course in self.edges + self.loops for spot in course), strict=True
        )
        return min(xs), min(ys), max(xs), max(ys)

    @cached_property
    def frame(self) -> Frame:
        """The bounds with room for pieces on the rim, coordinates, the marks of joins and the names of layers."""
        left, top, right, bottom = self.bounds
        margin = PITCH * (0.9 if self.board.wrap else 0.4 if self.board.kind is SiteKind.Cell else 0.6)
        if len(self.heights) > 1:
            margin = 1.1 * PITCH
        margin += self.border
        if self.theme.style is Style.COLUMNS:
            top -= LANES[Style.COLUMNS][1] - PITCH / 2
        return left - margin, top - margin, right + margin, bottom + margin

    def inward(self, site: int) -> int:
        """1 if the middle of the board is down the picture from a site, and otherwise -1."""
        _, top, _, bottom = self.bounds
        return 1 if self.spots(self.board.kind)[site][1] < (top + bottom) / 2 - 1 else -1

    def lane(self, site: int) -> str:
        """The path round the strip that a laid-out pile takes up."""
        (x, y), way = self.spots(self.board.kind)[site], self.inward(site)
        _, length = LANES[self.theme.style]
        left, right, foot, tip = x - PITCH / 2, x + PITCH / 2, y - way * PITCH / 2, y + way * length
        return svg.around([(left, foot), (right, foot), (right, tip), (left, tip)])

    @cached_property
    def loops(self) -> list[list[Spot]]:
        """The courses of tracks that leave the board and come back round a corner."""
        spots, courses = self.spots(self.board.kind), []
        for ends in loops_of(self.board):
            start, end = (spots[site] for site in ends)
            corners = [spots[corner] for corner in self.board.region("ConvexCorners")]
            corner = min(corners, key=lambda c: max(math.dist(c, start), math.dist(c, end)), default=start)
            courses.append(_arc(start, end, corner, long_way=True))
        return courses

    def _course(self, edge: int) -> list[Spot]:
        start, end = (self.vertices[vertex] for vertex in self.graph.edges[edge])
        return _arc(start, end, self._centre(edge)) if edge in self.graph.curved else [start, end]

    def _centre(self, edge: int) -> Spot:
        """What a curved edge goes round: its pivot, or else the centre of the ring that it is part of."""
        graph = self.graph
        a, b = graph.edges[edge]
        if a in graph.pivots and graph.pivots[a] == graph.pivots.get(b):
            return self.vertices[graph.pivots[a]]
        start, end = complex(*self.vertices[a]), complex(*self.vertices[b])
        # A lone arc is a quarter of a circle, and bulges away from the middle of the board.
        middle = complex(*np.mean(self.vertices, axis=0))
        centre = min(
            ((start + end + side * (end - start)) / 2 for side in (1j, -1j)), key=lambda c: abs(c - middle)
        )
        for onward in (other for other in graph.edges_at[b] if other in graph.curved and start != end):
            third = (complex(*self.vertices[graph.far_end(onward, b)]) - start) / (end - start)
            if abs(third.imag) > NEARLY_STRAIGHT:
                centre = start + (end - start) * (third - abs(third) ** 2) / (2j * third.imag)
        return centre.real, centre.imag

    def _middle(self, cell: int) -> Spot:
        """Where the board has the cell, unless the cell bends away from there."""
        corners, outline = self.graph.cells[cell], self.cells[cell]
        position = self.board.view(SiteKind.Cell).position(cell)
        placed_apart = position != mean([self.graph.vertices[corner] for corner in corners])
        if placed_apart or (len(outline) == len(corners) and _is_convex(outline)):
            return self.place(position)
        import shapely

        shape = shapely.make_valid(shapely.Polygon(outline))
        middle = shape.centroid
        if not shape.contains(middle.buffer(PITCH / 5)):
            middle = shape.representative_point()
        return middle.x, middle.y


def _fitted(theme: Theme, board: Topology) -> Theme:
    """A style that this board cannot take is passed over."""
    rows = {round(board.position(site)[1], 3) for site in range(len(board))}
    misfit = theme.style is Style.POINTS and (len(rows) != 2 or board.kind is not SiteKind.Vertex)
    return replace(theme, style=Style.PLAIN) if misfit else theme


def _arc(start: Spot, end: Spot, centre: Spot, *, long_way: bool = False) -> list[Spot]:
    """The radius changes evenly from end to end, which suits spirals as well as circles."""
    pivot = complex(*centre)
    out, back = complex(*start) - pivot, complex(*end) - pivot
    if not out or not back:
        return [start, end]
    growth, turn = cmath.polar(back / out)
    if long_way:
        turn -= math.copysign(math.tau, turn)
    steps = 2 * max(1, math.ceil(abs(turn) / ARC_STEP / 2))
    arc = (pivot + out * cmath.rect(growth ** (n / steps), turn * n / steps) for n in range(steps + 1))
    return [(spot.real, spot.imag) for spot in arc]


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
