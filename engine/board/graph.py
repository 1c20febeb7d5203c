"""The graph that generators make and operators change."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Collection, Iterable, Sequence

from engine.board.directions import SiteKind
from engine.board.errors import MAX_EDGES, BoardError, require_room
from engine.board.plane import Point, angle, cyclic_pairs, mean

COINCIDENT = 0.001
"""Points nearer than this are the same point."""


class BoardGraph:
    """Vertices in space, edges between them, and cells bounded by edges, each numbered from 0.

    Read the attributes freely and change them through the methods, which keep them in step.
    Do not change a graph once a `Board` has been made of it.
    """

    def __init__(self, points: Iterable[Point] = ()) -> None:
        self.vertices: list[Point] = []
        self.edges: list[tuple[int, int]] = []
        self.cells: list[tuple[int, ...]] = []
        """The vertices of each cell, clockwise."""
        self.cells_as_added: list[int] = []
        """The cells in the order in which they were added, however they have been renumbered."""
        self.edges_at: list[list[int]] = []
        """Each vertex's edges, anticlockwise from just past west as they lay when the last was added."""
        self.cells_at: list[list[int]] = []
        self.pivots: dict[int, int] = {}
        """For a vertex of a circular board, the vertex that it goes round."""
        self.lost_pivots: dict[int, tuple[int, Point]] = {}
        """For a vertex whose pivot was removed, the number and position that the pivot had."""
        self.curved: set[int] = set()
        """The edges that are arcs about a pivot."""
        self._edge_by_ends: dict[tuple[int, int], int] = {}
        self._grid: dict[tuple[int, int], list[int]] = {}
        for point in points:
            self.add_vertex(point)

    def positions(self, kind: SiteKind) -> list[Point]:
        """Where each site is: at the mean of its vertices."""
        if kind is SiteKind.Vertex:
            return list(self.vertices)
        groups: Sequence[Sequence[int]] = self.edges if kind is SiteKind.Edge else self.cells
        return [mean([self.vertices[vertex] for vertex in group]) for group in groups]

    def pivot_point(self, vertex: int) -> Point | None:
        """The point that a vertex goes round, even if the vertex there has been removed."""
        if vertex in self.pivots:
            return self.vertices[self.pivots[vertex]]
        return self.lost_pivots[vertex][1] if vertex in self.lost_pivots else None

    def far_end(self, edge: int, vertex: int) -> int:
        a, b = self.edges[edge]
        return b if a == vertex else a

    def around(self, vertex: int) -> list[int]:
        """The vertices that edges join to this one, anticlockwise."""
        return list(dict.fromkeys([self.far_end(edge, vertex) for edge in self.edges_at[vertex]]))

    def edge_between(self, a: int, b: int) -> int | None:
        return self._edge_by_ends.get((a, b))

    def border(self, corners: Sequence[int]) -> list[int]:
        """The edges along a closed path of vertices."""
        try:
            return [self._edge_by_ends[ends] for ends in cyclic_pairs(corners)]
        except KeyError as error:
            a, b = error.args[0]
            raise BoardError(f"no edge joins vertices {a} and {b}", "add the edge first") from None

    def vertices_near(self, point: Point, reach: float) -> list[int]:
        """The vertices within a short distance of a point, in order."""
        x, y, _ = point
        squares = itertools.product(
            range(round(x - reach), round(x + reach) + 1), range(round(y - reach), round(y + reach) + 1)
        )
        candidates = [vertex for square in squares for vertex in self._grid.get(square, ())]
        return sorted([vertex for vertex in candidates if math.dist(self.vertices[vertex], point) < reach])

    def vertex_at(self, point: Point) -> int | None:
        return next(iter(self.vertices_near(point, COINCIDENT)), None)

    def add_vertex(self, point: Point) -> int:
        """Adds a vertex, even where there is one already."""
        vertex = len(self.vertices)
        require_room(vertex + 1)
        self.vertices.append(point)
        self.edges_at.append([])
        self.cells_at.append([])
        self._file_vertex(vertex)
        return vertex

    def ensure_vertex(self, point: Point) -> int:
        vertex = self.vertex_at(point)
        return self.add_vertex(point) if vertex is None else vertex

    def add_edges(self, pairs: Iterable[tuple[int, int]]) -> None:
        """Adds edges, even where there are some already."""
        touched: set[int] = set()
        for a, b in pairs:
            if a == b or not (0 <= a < len(self.vertices) and 0 <= b < len(self.vertices)):
                remedy = f"name two different vertices from 0 to {len(self.vertices) - 1}"
                raise BoardError(f"an edge cannot join vertices {a} and {b}", remedy)
            edge = len(self.edges)
            require_room(edge + 1, MAX_EDGES, "edges")
            self.edges.append((a, b))
            self._file_edge(edge)
            self.edges_at[a].append(edge)
            self.edges_at[b].append(edge)
            touched.update((a, b))
        for vertex in touched:
            self._sort_edges_at(vertex)

    def ensure_edge(self, a: int, b: int) -> int:
        if (a, b) not in self._edge_by_ends:
            self.add_edges([(a, b)])
        return self._edge_by_ends[a, b]

    def ensure_edges(self, pairs: Iterable[tuple[int, int]]) -> None:
        """Adds the edges that are missing, each once. No vertex is joined to itself."""
        missing: dict[frozenset[int], tuple[int, int]] = {}
        for ends in pairs:
            if ends not in self._edge_by_ends and ends[0] != ends[1]:
                missing.setdefault(frozenset(ends), ends)
                require_room(len(missing), MAX_EDGES, "edges")
        self.add_edges(missing.values())

    def ensure_loop(self, points: Iterable[Point]) -> list[int]:
        """Draws a closed path over whatever is there already, and gives its vertices."""
        corners = [self.ensure_vertex(point) for point in points]
        self.ensure_edges(cyclic_pairs(corners))
        return corners

    def curve_edges(self) -> None:
        """Makes arcs of all the edges that there are so far."""
        self.curved.update(range(len(self.edges)))

    def reverse_edges(self, edges: Iterable[int]) -> None:
        for edge in edges:
            a, b = self.edges[edge]
            self.edges[edge] = b, a

    def add_cell(self, corners: Sequence[int]) -> None:
        """Adds a cell whose edges exist."""
        if len(corners) < 3:
            raise BoardError(f"a cell cannot have {len(corners)} corners", "give it 3 or more")
        self.border(corners)
        cell = len(self.cells)
        self.cells.append(tuple(corners))
        self.cells_as_added.append(cell)
        for vertex in corners:
            self.cells_at[vertex].append(cell)

    def ensure_cell(self, corners: Sequence[int]) -> None:
        """Adds a cell, unless it is there already or lacks a side."""
        is_enclosed = all(ends in self._edge_by_ends for ends in cyclic_pairs(corners))
        # `add_cell` refuses one with too few corners.
        if len(corners) < 3 or (is_enclosed and self.cell_with(corners) is None):
            self.add_cell(corners)

    def cell_with(self, corners: Sequence[int]) -> int | None:
        """The cell with these corners, from any start and either way round."""
        sides = {frozenset(ends) for ends in cyclic_pairs(corners)}
        for cell in self.cells_at[corners[0]] if corners else ():
            if sides == {frozenset(ends) for ends in cyclic_pairs(self.cells[cell])}:
                return cell
        return None

    def clear_cells(self) -> None:
        self.cells, self.cells_as_added = [], []
        self.cells_at = [[] for _ in self.vertices]

    def append(self, other: BoardGraph) -> None:
        """Adds a copy of another graph, numbered after this one and not joined to it."""
        vertices, edges, cells = len(self.vertices), len(self.edges), len(self.cells)
        require_room(edges + len(other.edges), MAX_EDGES, "edges")
        for point, its_edges, its_cells in zip(other.vertices, other.edges_at, other.cells_at, strict=True):
            vertex = self.add_vertex(point)
            self.edges_at[vertex] = [edges + edge for edge in its_edges]
            self.cells_at[vertex] = [cells + cell for cell in its_cells]
        self.edges += [(vertices + a, vertices + b) for a, b in other.edges]
        self.cells += [tuple(vertices + corner for corner in corners) for corners in other.cells]
        self.cells_as_added += [cells + cell for cell in other.cells_as_added]
        self.pivots.update({vertices + vertex: vertices + pivot for vertex, pivot in other.pivots.items()})
        self.lost_pivots.update({vertices + vertex: was for vertex, was in other.lost_pivots.items()})
        self.curved.update(edges + edge for edge in other.curved)
        for edge in range(edges, len(self.edges)):
            self._file_edge(edge)

    def move(self, to: Callable[[Point], Point]) -> None:
        """Moves every vertex. Numbers and connections stay."""
        self.vertices = [to(point) for point in self.vertices]
        self._refile()

    def retain(self, vertices: Iterable[int], edges: Iterable[int], cells: Iterable[int]) -> None:
        """Keeps only these elements, numbered in the order given, less any that lose a vertex or an edge."""
        new_vertex = _numbering(vertices)
        if len(new_vertex) < len(self.vertices):
            edges = [edge for edge in edges if all(end in new_vertex for end in self.edges[edge])]
        new_edge = _numbering(edges)
        if len(new_edge) < len(self.edges):
            cells = [
                cell for cell in cells if all(edge in new_edge for edge in self.border(self.cells[cell]))
            ]
        new_cell = _numbering(cells)
        lost = {
            v: (pivot, self.vertices[pivot]) for v, pivot in self.pivots.items() if pivot not in new_vertex
        }
        self.lost_pivots = {
            new_vertex[v]: was for v, was in (self.lost_pivots | lost).items() if v in new_vertex
        }
        self.vertices = [self.vertices[vertex] for vertex in new_vertex]
        self.edges = [(new_vertex[self.edges[e][0]], new_vertex[self.edges[e][1]]) for e in new_edge]
        self.cells = [tuple(_renumbered(self.cells[cell], new_vertex)) for cell in new_cell]
        self.cells_as_added = _renumbered(self.cells_as_added, new_cell)
        self.edges_at = [_renumbered(self.edges_at[vertex], new_edge) for vertex in new_vertex]
        self.cells_at = [_renumbered(self.cells_at[vertex], new_cell) for vertex in new_vertex]
        self.curved = set(_renumbered(self.curved, new_edge))
        self.pivots = {
            new_vertex[vertex]: new_vertex[pivot]
            for vertex, pivot in self.pivots.items()
            if vertex in new_vertex and pivot in new_vertex
        }
        self._refile()

    def discard(
        self, *, vertices: Iterable[int] = (), edges: Iterable[int] = (), cells: Iterable[int] = ()
    ) -> None:
        """Removes these elements and whatever is made of them. The rest keep their order."""
        self.retain(
            _all_but(vertices, len(self.vertices)),
            _all_but(edges, len(self.edges)),
            _all_but(cells, len(self.cells)),
        )

    def renumber(self, kinds: Collection[SiteKind] = tuple(SiteKind)) -> None:
        """Numbers some kinds of site in rows from the bottom left."""

        def in_rows(kind: SiteKind) -> list[int]:
            keys = [100 * y + x for x, y, _ in self.positions(kind)]
            return sorted(range(len(keys)), key=keys.__getitem__ if kind in kinds else None)

        self.retain(in_rows(SiteKind.Vertex), in_rows(SiteKind.Edge), in_rows(SiteKind.Cell))

    def _sort_edges_at(self, vertex: int) -> None:
        here = self.vertices[vertex]
        self.edges_at[vertex].sort(key=lambda edge: angle(here, self.vertices[self.far_end(edge, vertex)]))

    def _file_vertex(self, vertex: int) -> None:
        x, y, z = self.vertices[vertex]
        if not math.isfinite(x + y + z):
            raise BoardError("a vertex lies at infinity", "use smaller numbers")
        self._grid.setdefault((round(x), round(y)), []).append(vertex)

    def _file_edge(self, edge: int) -> None:
        a, b = self.edges[edge]
        self._edge_by_ends[b, a] = self._edge_by_ends.setdefault((a, b), edge)

    def _refile(self) -> None:
        self._grid, self._edge_by_ends = {}, {}
        for vertex in range(len(self.vertices)):
            self._file_vertex(vertex)
        for edge in range(len(self.edges)):
            self._file_edge(edge)


def _all_but(unwanted: Iterable[int], count: int) -> list[int]:
    return sorted(set(range(count)).difference(unwanted))


def _numbering(kept: Iterable[int]) -> dict[int, int]:
    return {old: new for new, old in enumerate(kept)}


def _renumbered(elements: Iterable[int], numbering: dict[int, int]) -> list[int]:
    return [numbering[element] for element in elements if element in numbering]
