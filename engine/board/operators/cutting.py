"""Operators that take parts of a graph away."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from engine.board.cell_finding import find_sorted_cells
from engine.board.directions import SiteKind
from engine.board.errors import BoardError
from engine.board.graph import BoardGraph
from engine.board.mesh import Mesh
from engine.board.plan import Plan
from engine.board.polygon import Polygon


def skeleton(source: BoardGraph, vertices: Sequence[int], edges: Iterable[tuple[int, int]]) -> BoardGraph:
    """Some vertices of a graph, with straight edges between them and the cells that those enclose."""
    graph = BoardGraph(source.vertices[vertex] for vertex in vertices)
    places = {old: new for new, old in enumerate(vertices)}
    graph.ensure_edges((places[a], places[b]) for a, b in edges if a in places and b in places)
    find_sorted_cells(graph)
    return graph


def crop(plan: Plan, polygon: Polygon, *, keep_inside: bool) -> Plan:
    """The part of a graph on one side of a polygon, with its cells found afresh."""
    border = _with_margin(polygon)

    def build() -> BoardGraph:
        source = plan.build()
        inside = border.inside(source.vertices)
        outside = sorted(set(range(len(source.vertices))).difference(inside))
        return skeleton(source, inside if keep_inside else outside, source.edges)

    return replace(plan, build=build)


def hole(graph: BoardGraph, polygon: Polygon) -> None:
    """Removes the cells whose centres are inside a polygon."""
    inside = set(_with_margin(polygon).inside(graph.positions(SiteKind.Cell)))
    # A cell that goes with the one that covers it leaves its other edges behind.
    covers = covered_cells(graph)
    taken = {other for cell in inside for other in covers.get(cell, ()) if other < cell}
    remove_cells(graph, inside - taken, trim_edges=True)


def remove_within(graph: BoardGraph, polygon: Polygon) -> None:
    """Removes the vertices inside a polygon, which is given no margin."""
    graph.discard(vertices=polygon.inside(graph.vertices))


def remove_cells(graph: BoardGraph, cells: Iterable[int], *, trim_edges: bool) -> None:
    """Removes cells and, if asked, the edges left with no cell on either side. Vertices stay."""
    doomed = set(cells)
    bare: set[int] = set()
    if trim_edges:
        bare = {edge for edge, beside in enumerate(Mesh(graph).edge_cells) if beside and doomed >= {*beside}}
    graph.discard(edges=bare, cells=doomed)


def covered_cells(graph: BoardGraph) -> dict[int, set[int]]:
    """For a cell that covers others at an edge, those that would go when the edge is trimmed with it."""
    mesh = Mesh(graph)
    covered: dict[int, set[int]] = {}
    for cell, border in enumerate(mesh.cell_edges):
        for beside in (mesh.edge_cells[edge] for edge in border):
            if len(beside) == 1 and cell not in beside:
                covered.setdefault(beside[0], set()).add(cell)
    return covered


def removed_in_turn(
    numbers: Iterable[int], count: int, takes: Mapping[int, set[int]] | None = None
) -> list[int]:
    """The sites that go when these numbers are removed in turn, highest first.

    So a number given twice takes the next site too, and one past the end takes none.
    `takes` gives the sites that go along with each.
    """
    left, gone = list(range(count)), []
    for number in sorted(numbers, reverse=True):
        if number < 0:
            raise BoardError(f"there is no site {number} to remove", "count sites from 0")
        if number < len(left):
            gone.append(left.pop(number))
            if takes and gone[-1] in takes:
                left = [site for site in left if site not in takes[gone[-1]]]
    return gone


def trim(graph: BoardGraph) -> None:
    """Removes dangling edges in one pass from last to first, then lone vertices that are not pivots."""
    degrees = [len(edges) for edges in graph.edges_at]
    dangling = []
    for edge, (a, b) in reversed(list(enumerate(graph.edges))):
        if 1 in (degrees[a], degrees[b]):
            dangling.append(edge)
            degrees[a] -= 1
            degrees[b] -= 1
    lone = {vertex for vertex, degree in enumerate(degrees) if not degree}
    graph.discard(vertices=lone.difference(graph.pivots.values()), edges=dangling)


def _with_margin(polygon: Polygon) -> Polygon:
    if len(polygon.corners) < 3:
        raise BoardError("this polygon encloses nothing", "give it 3 or more corners")
    return polygon.inflated()
