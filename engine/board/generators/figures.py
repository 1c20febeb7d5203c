"""Graphs drawn line by line: given outright, or as a wedge, polygon, star, spiral or repeated motif."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise, product

from engine.board.cell_finding import find_cells, find_sorted_cells
from engine.board.directions import SiteKind
from engine.board.errors import BoardError, require_room, require_sizes
from engine.board.graph import BoardGraph
from engine.board.plan import Plan
from engine.board.plane import Point, polar
from engine.board.polygon import Polygon

MAX_SPIRAL_SITES = 1000
MAX_MOTIF_CORNERS = 200_000


def explicit(points: Sequence[Point], edges: Sequence[tuple[int, int]]) -> Plan:
    """These vertices and edges, numbered as given, and the cells that they enclose."""

    def build() -> BoardGraph:
        graph = BoardGraph(points)
        for a, b in edges:
            graph.ensure_edge(a, b)
        find_sorted_cells(graph)
        return graph

    return Plan(len(points), max(0, len(edges) - len(points) + 1), build)


def wedge(rows: int, columns: int) -> Plan:
    """An apex, and below it ever wider rows of the same number of vertices. It has no cells."""
    require_sizes(rows, columns)
    if columns < 2:
        raise BoardError("a wedge cannot have 1 column", "give it 2 or more")

    def build() -> BoardGraph:
        top = float(rows - 1)
        graph = BoardGraph([(top, top, 0.0)])
        above = [0] * columns
        for depth in range(1, rows):
            spread = [top - depth + column / (columns - 1) * (2 * depth) for column in range(columns)]
            row = [graph.add_vertex((x, top - depth, 0.0)) for x in spread]
            graph.add_edges([*zip(above, row, strict=True), *pairwise(row)])
            above = row
        return graph

    return Plan(1 + (rows - 1) * columns, 0, build)


def regular(sides: int, use: SiteKind, *, star: bool = False) -> Plan:
    """A polygon with sides about 1 long, or a star on its corners. Only play on cells fills it."""
    require_sizes(sides)
    if sides < 3:
        raise BoardError(f"a polygon cannot have {sides} sides", "give it 3 or more")

    def build() -> BoardGraph:
        first = math.pi / 4 if sides == 4 else math.pi / 2
        graph = BoardGraph(polar(sides / math.tau, first + n / sides * math.tau) for n in range(sides))
        stride = (sides - 1) // 2 if star else 1
        graph.add_edges((n, (n + stride) % sides) for n in range(sides))
        if use is SiteKind.Cell:
            find_cells(graph, uncrossed=True)
        graph.renumber()
        return graph

    return Plan(sides, int(use is SiteKind.Cell), build)


def spiral(turns: int, sites: int, *, clockwise: bool) -> Plan:
    """One path of vertices that winds out from a pivot."""
    require_sizes(turns)
    require_room(sites, MAX_SPIRAL_SITES, "sites in a spiral")
    angles = _spiral_angles(turns, sites)

    def build() -> BoardGraph:
        points = [polar(radians, radians) for radians in angles]
        graph = BoardGraph([(0.0, 0.0, 0.0), *((-x if clockwise else x, y, z) for x, y, z in points)])
        graph.ensure_edges(pairwise(range(sites)))
        graph.curve_edges()
        graph.pivots.update(dict.fromkeys(range(sites), 0))
        return graph

    return Plan(sites, 0, build)


def _spiral_angles(turns: int, sites: int) -> list[float]:
    """How far round each site but the pivot lies. The turns hold 1, 2, 4, 4, 4... shares of the sites."""
    shares = [2 ** min(turn, 2) for turn in range(turns + 1)]
    share = (sites - 1) // sum(shares[:-2]) if turns > 2 else 0
    angles: list[float] = []
    for turn, portion in enumerate(shares if share > 0 else (), start=1):
        gap = math.tau / (share * portion)
        first = math.tau * turn - (gap / 2 if turn == 2 or turn % 2 else 0)
        # Added up, not multiplied: the rounding settles which sites are corners.
        angles += accumulate([gap] * (share * portion - 1), initial=first)
    if share < 1 or len(angles) < sites:
        remedy = "give it 3 or more turns, and more sites"
        raise BoardError(f"{sites} sites cannot be spread over {turns} turns of a spiral", remedy)
    # Evening out twice hides the jumps in spacing between one turn and the next.
    for _, site in product(range(2), range(1, sites - 1)):
        angles[site] = (angles[site - 1] + angles[site + 1]) / 2
    angles[0] -= (angles[1] - angles[0]) / 2
    return angles[: sites - 1]


def repeated(rows: int, columns: int, along: Point, up: Point, motif: Sequence[Polygon]) -> Plan:
    """Copies of some polygons, a step `along` for each column and a step `up` for each row."""
    require_sizes(rows, columns)
    corners = sum(len(polygon.corners) for polygon in motif)
    require_room(rows * columns * corners, MAX_MOTIF_CORNERS, "corners in repeated polygons")

    def build() -> BoardGraph:
        graph = BoardGraph()
        for row, column, polygon in product(range(rows), range(columns), motif):
            dx, dy = column * along[0] + row * up[0], column * along[1] + row * up[1]
            graph.ensure_loop([(x + dx, y + dy, 0.0) for x, y, _ in polygon.corners])
        find_cells(graph)
        graph.renumber()
        return graph

    # Where copies fit together, a polygon of n corners adds about n / 2 - 1 vertices.
    vertices = (rows + 1) * (columns + 1) * max(1, corners // 2 - len(motif))
    return Plan(vertices, rows * columns * len(motif), build)
