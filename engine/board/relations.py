"""Which sites of one kind are neighbours, and in what way."""

from __future__ import annotations

from collections.abc import Iterator

from engine.board.directions import Direction, SiteKind
from engine.board.mesh import Mesh
from engine.board.plane import flat_distance, off_line

Classes = tuple[Direction, ...]

ORTHOGONAL = (Direction.All, Direction.Adjacent, Direction.Orthogonal)
TOUCHING_DIAGONAL = (Direction.All, Direction.Adjacent, Direction.Diagonal)
DISTANT_DIAGONAL = (Direction.All, Direction.Diagonal)
OFF_DIAGONAL = (Direction.All, Direction.Adjacent, Direction.OffDiagonal)

MAX_DIAGONAL_SKEW = 0.1
"""How far the edge between two distant cells may stray from their line, as a share of its length."""


def related(mesh: Mesh, kind: SiteKind, site: int) -> dict[int, Classes]:
    """Each neighbour with the classes of step that reach it. The closest relation wins."""
    found: dict[int, Classes] = dict.fromkeys(mesh.joined(kind, site), ORTHOGONAL)
    if kind is SiteKind.Vertex:
        for other in across_cells(mesh, site):
            found.setdefault(other, DISTANT_DIAGONAL)
    elif kind is SiteKind.Cell:
        _add_cells_at_corners(mesh, site, found)
        for other in _cells_along_edges(mesh, site):
            found.setdefault(other, DISTANT_DIAGONAL)
    return found


def across_cells(mesh: Mesh, vertex: int) -> Iterator[int]:
    """The corner most nearly opposite a vertex in each of its cells. Triangles have none."""
    graph, centres = mesh.graph, mesh.positions(SiteKind.Cell)
    points = graph.vertices
    for cell in graph.cells_at[vertex]:
        if len(graph.cells[cell]) > 3:
            misses = {
                corner: off_line(centres[cell], points[vertex], points[corner])
                for corner in graph.cells[cell]
                if corner != vertex
            }
            yield min(misses, key=misses.__getitem__)


def _add_cells_at_corners(mesh: Mesh, cell: int, found: dict[int, Classes]) -> None:
    """Of the cells that share only a corner, the one most in line is diagonal and the rest are off it."""
    graph, centres = mesh.graph, mesh.positions(SiteKind.Cell)
    passed_over: list[int] = []
    for corner in graph.cells[cell]:
        others = [other for other in graph.cells_at[corner] if other != cell and other not in found]
        if len(others) > 1:
            passed_over += others
            point = graph.vertices[corner]
            misses = {other: off_line(point, centres[cell], centres[other]) for other in others}
            others.sort(key=misses.__getitem__)
        if others:
            found[others[0]] = TOUCHING_DIAGONAL
    for other in passed_over:
        found.setdefault(other, OFF_DIAGONAL)


def _cells_along_edges(mesh: Mesh, cell: int) -> Iterator[int]:
    """Where a lone edge leads straight out of a corner, the cell at its far end, as on a hexagonal grid."""
    graph, centres = mesh.graph, mesh.positions(SiteKind.Cell)
    for corner in graph.cells[cell]:
        if len(graph.edges_at[corner]) != 3:
            continue
        for edge in [edge for edge in graph.edges_at[corner] if edge not in mesh.cell_edges[cell]][:1]:
            ends = [graph.vertices[end] for end in graph.edges[edge]]
            for other in graph.cells_at[graph.far_end(edge, corner)]:
                line = centres[cell], centres[other]
                skew = off_line(ends[0], *line) + off_line(ends[1], *line)
                length = flat_distance(*line)
                if other != cell and (skew / length <= MAX_DIAGONAL_SKEW if length else not skew):
                    yield other
