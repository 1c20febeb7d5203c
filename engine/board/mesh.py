"""What touches what in a finished graph."""

from __future__ import annotations

import math
from functools import cached_property

from engine.board.boundary import Boundary
from engine.board.directions import SiteKind
from engine.board.graph import BoardGraph
from engine.board.plane import Point


class Mesh:
    """The tables that every measurement of a graph starts from, each made when first needed."""

    def __init__(self, graph: BoardGraph) -> None:
        self.graph = graph
        self._positions: dict[SiteKind, list[Point]] = {}

    def positions(self, kind: SiteKind) -> list[Point]:
        if kind not in self._positions:
            self._positions[kind] = self.graph.positions(kind)
        return self._positions[kind]

    @cached_property
    def cell_edges(self) -> list[list[int]]:
        return [self.graph.border(corners) for corners in self.graph.cells]

    @cached_property
    def edge_cells(self) -> list[list[int]]:
        """The cell on each edge's left, then the one on its right, where they exist.

        Of two cells on one side, as where one is drawn anticlockwise, the later to be added covers the other.
        """
        sides: list[dict[bool, int]] = [{} for _ in self.graph.edges]
        for cell in self.graph.cells_as_added:
            for corner, edge in zip(self.graph.cells[cell], self.cell_edges[cell], strict=True):
                on_right = self.graph.edges[edge][0] == corner
                sides[edge][on_right] = cell
        return [[cells[False], cells[True]] if len(cells) == 2 else [*cells.values()] for cells in sides]

    @cached_property
    def mean_edge_length(self) -> float:
        points, edges = self.graph.vertices, self.graph.edges
        return math.fsum(math.dist(points[a], points[b]) for a, b in edges) / max(1, len(edges))

    @cached_property
    def outline(self) -> Boundary:
        return Boundary(self.graph)

    @cached_property
    def hubs(self) -> frozenset[int]:
        """The vertices that others go round. As in Ludii, one that takes a removed pivot's number counts."""
        return frozenset([*self.graph.pivots.values(), *(was for was, _ in self.graph.lost_pivots.values())])

    def vertices_of(self, kind: SiteKind, site: int) -> tuple[int, ...]:
        if kind is SiteKind.Vertex:
            return (site,)
        return self.graph.cells[site] if kind is SiteKind.Cell else self.graph.edges[site]

    def joined(self, kind: SiteKind, site: int) -> list[int]:
        """Vertices along an edge, edges at either end, or cells across an edge."""
        graph = self.graph
        if kind is SiteKind.Vertex:
            return graph.around(site)
        if kind is SiteKind.Edge:
            found = [edge for end in graph.edges[site] for edge in graph.edges_at[end]]
        else:
            sides = [self.edge_cells[edge] for edge in self.cell_edges[site]]
            found = [cell for cells in sides if site in cells for cell in cells]
        return [other for other in dict.fromkeys(found) if other != site]

    def incident(self, kind: SiteKind, site: int, wanted: SiteKind) -> list[int]:
        """The sites of some kind that this one is part of, is made of, or is joined to."""
        if wanted is kind:
            return self.joined(kind, site)
        if wanted is SiteKind.Vertex:
            return list(self.vertices_of(kind, site))
        if kind is SiteKind.Vertex:
            return (self.graph.edges_at if wanted is SiteKind.Edge else self.graph.cells_at)[site]
        return (self.cell_edges if wanted is SiteKind.Edge else self.edge_cells)[site]
