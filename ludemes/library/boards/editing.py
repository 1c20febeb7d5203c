"""Operators that add or remove listed vertices, edges and cells."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias, TypeVar

from engine.board import BoardError, SiteKind
from engine.board.graph import BoardGraph
from engine.board.operators import combining, cutting
from engine.board.plan import Plan
from engine.board.plane import Point
from ludemes.catalogue.declaration import Fixed, Kept, Named, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import counted, series
from ludemes.library.boards.dims import Dim
from ludemes.library.boards.kinds import Graph
from ludemes.library.boards.reals import Real, point_at

T = TypeVar("T")
Position: TypeAlias = tuple[Real, ...]
Path: TypeAlias = tuple[Position, ...]
Indices: TypeAlias = tuple[Dim, ...]


@ludeme("add")
class AddElements(Graph):
    """A graph with more vertices, edges and cells, given by position or by vertex number.

    A curved edge is its two ends and two tangents. `connect:` joins the new `vertices:` to those nearby.
    """

    graph: Kept[Graph | None] = None
    vertices: Named[Fixed[Path | None]] = None
    edges: Named[Fixed[tuple[Path, ...] | tuple[Indices, ...] | None]] = None
    edges_curved: Named[Fixed[tuple[Path, ...] | None]] = None
    cells: Named[Fixed[tuple[Path, ...] | tuple[Indices, ...] | None]] = None
    connect: Named[Fixed[bool | None]] = None

    def design(self, use: SiteKind) -> Plan:
        plan = self.graph.plan(use) if self.graph else Plan(0, 0, BoardGraph)
        vertices, cells = len(self.vertices or ()), len(self.cells or ())
        return replace(plan.then(self._add), vertices=plan.vertices + vertices, cells=plan.cells + cells)

    def _add(self, graph: BoardGraph) -> None:
        for arc in self.edges_curved or ():
            if len(arc) != 4:
                raise BoardError("a curved edge needs four points", "give its two ends, then two tangents")
            start, end, _, _ = _points(arc)
            graph.add_edges([(graph.ensure_vertex(start), graph.ensure_vertex(end))])
            graph.curved.add(len(graph.edges) - 1)
        first_new = len(graph.vertices)
        for point in _points(self.vertices or ()):
            graph.ensure_vertex(point)
        new = range(first_new, len(graph.vertices))
        for ends in _by_position(self.edges):
            graph.ensure_edge(*map(graph.ensure_vertex, _pair(ends)))
        for corners in _by_position(self.cells):
            graph.ensure_cell(graph.ensure_loop(corners))
        for numbers in _by_number(self.edges):
            if max(_pair(numbers)) < len(graph.vertices):
                graph.ensure_edge(*numbers)
        for numbers in _by_number(self.cells):
            graph.ensure_cell(numbers)
        if self.connect:
            combining.join_near(graph, new)

    def in_english(self, say: Narrator) -> str:
        given = {"point": self.vertices, "line": self.edges, "curve": self.edges_curved, "cell": self.cells}
        added = series(counted(len(each), noun) for noun, each in given.items() if each)
        joins = ", joined to the points nearby" if self.connect else ""
        return (
            f"{say(self.graph)}, with {added} added{joins}" if self.graph else f"a drawing of {added}{joins}"
        )


@ludeme("remove")
class RemoveElements(Graph):
    """A graph without some cells, then edges, then vertices, given by position or by number.

    Edges left without a cell go with the cells, unless `trimEdges:False`.
    """

    graph: Graph
    cells: Named[Fixed[tuple[Path, ...] | Indices | None]] = None
    edges: Named[Fixed[tuple[Path, ...] | tuple[Indices, ...] | None]] = None
    vertices: Named[Fixed[Path | Indices | None]] = None
    trim_edges: Named[Fixed[bool | None]] = None

    unspoken = ("trim_edges",)

    def design(self, use: SiteKind) -> Plan:
        plan = self.graph.plan(use)
        vertices = max(0, plan.vertices - len(self.vertices or ()))
        cells = max(0, plan.cells - len(self.cells or ()))
        return replace(plan.then(self._remove), vertices=vertices, cells=cells)

    def _remove(self, graph: BoardGraph) -> None:
        if self.cells:
            outlines = [_vertices_at(graph, _points(cell)) for cell in self.cells if isinstance(cell, tuple)]
            cells = [cell for cell in map(graph.cell_with, outlines) if cell is not None]
            trim = self.trim_edges is not False
            takes = cutting.covered_cells(graph) if trim else None
            cells += cutting.removed_in_turn(_numbers(self.cells), len(graph.cells), takes)
            cutting.remove_cells(graph, cells, trim_edges=trim)
        if self.edges:
            pairs = [_vertices_at(graph, _pair(ends)) for ends in _by_position(self.edges)]
            pairs += _by_number(self.edges)
            edges = [graph.edge_between(*_pair(ends)) for ends in pairs if ends]
            graph.discard(edges=[edge for edge in edges if edge is not None])
        if self.vertices:
            points = _points([vertex for vertex in self.vertices if isinstance(vertex, tuple)])
            vertices = [vertex for vertex in map(graph.vertex_at, points) if vertex is not None]
            vertices += cutting.removed_in_turn(_numbers(self.vertices), len(graph.vertices))
            graph.discard(vertices=vertices)

    def in_english(self, say: Narrator) -> str:
        given = {"cell": self.cells, "line": self.edges, "point": self.vertices}
        return f"{say(self.graph)}, less {series(counted(len(each), noun) for noun, each in given.items() if each)}"


def _points(path: Sequence[Position]) -> list[Point]:
    return [*map(point_at, path)]


def _numbers(items: Sequence[object]) -> list[int]:
    return [item.value_of() for item in items if isinstance(item, Dim)]


def _by_position(elements: Sequence[Path | Indices] | None) -> list[list[Point]]:
    paths = [[part for part in element if isinstance(part, tuple)] for element in elements or ()]
    return [_points(path) for path in paths if path]


def _by_number(elements: Sequence[Path | Indices] | None) -> list[list[int]]:
    return [numbers for numbers in map(_numbers, elements or ()) if numbers]


def _pair(ends: Sequence[T]) -> tuple[T, T]:
    if len(ends) != 2:
        raise BoardError(f"an edge cannot have {len(ends)} ends", "give it two")
    return ends[0], ends[1]


def _vertices_at(graph: BoardGraph, points: Sequence[Point]) -> list[int]:
    """The vertex at each point, or nothing if one is missing."""
    found = [vertex for vertex in map(graph.vertex_at, points) if vertex is not None]
    return found if len(found) == len(points) else []
