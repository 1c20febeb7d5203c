"""The named regions that every board has."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial

import numpy as np

from engine.board.directions import Compass, SiteKind
from engine.board.mesh import Mesh
from engine.board.plane import angle, as_array, cyclic_pairs, sector

EXTREME_SLACK = 0.01
CENTRE_SLACK = 0.0001
SMALL_BOARD = 100
"""With fewer sites than this the whole rim helps to place the centre; otherwise only the corners do."""
FAR_FROM_CENTRE = 1e6
"""Ludii finds no centre when every site's squared distances add up to more than this."""


def _rim(mesh: Mesh, kind: SiteKind) -> set[int]:
    if kind is not SiteKind.Edge:
        return _touching(mesh.outline.vertices, mesh, kind)
    graph, outline = mesh.graph, mesh.outline
    toured = {graph.edge_between(*ends) for tour in outline.perimeters for ends in cyclic_pairs(tour)}
    return {
        edge
        for edge, ends in enumerate(graph.edges)
        if edge in toured or (outline.vertices.issuperset(ends) and len(mesh.edge_cells[edge]) < 2)
    }


def _touching(vertices: Iterable[int], mesh: Mesh, kind: SiteKind) -> set[int]:
    if kind is SiteKind.Vertex:
        return set(vertices)
    return {site for vertex in vertices for site in mesh.incident(SiteKind.Vertex, vertex, kind)}


def _inner(mesh: Mesh, kind: SiteKind) -> set[int]:
    return set(range(len(mesh.positions(kind)))) - _rim(mesh, kind)


def _extreme(axis: int, sign: int, mesh: Mesh, kind: SiteKind) -> list[int]:
    reach = [sign * point[axis] for point in mesh.positions(kind)]
    furthest = max(reach, default=0)
    return [site for site, value in enumerate(reach) if furthest - value < EXTREME_SLACK]


def _corners(convex: bool, concave: bool, mesh: Mesh, kind: SiteKind) -> set[int]:
    outline = mesh.outline
    if kind is SiteKind.Vertex:
        return (outline.convex if convex else set()) | (outline.concave if concave else set())
    rim = _rim(mesh, SiteKind.Edge)
    chosen = [vertex for vertex in outline.corners if (concave if vertex in outline.concave else convex)]
    return {site for vertex in chosen for site in _at_corner(mesh, kind, vertex, rim)}


def _at_corner(mesh: Mesh, kind: SiteKind, vertex: int, rim: set[int]) -> list[int]:
    """The edges or cells that make up a corner. Two corner vertices side by side are one blunt corner."""
    graph, outline = mesh.graph, mesh.outline
    blunt = [edge for edge in graph.edges_at[vertex] if graph.far_end(edge, vertex) in outline.corners]
    edges = blunt or [edge for edge in graph.edges_at[vertex] if edge in rim]
    if kind is SiteKind.Edge:
        return edges
    if vertex in outline.concave and not blunt:
        return [c for c in graph.cells_at[vertex] if len(outline.vertices.intersection(graph.cells[c])) == 1]
    return [cell for edge in edges for cell in mesh.edge_cells[edge][:1]]


def _centre(mesh: Mesh, kind: SiteKind) -> list[int]:
    points = as_array(mesh.positions(kind))[:, :2]
    anchors = sorted(_rim(mesh, kind)) if len(points) < SMALL_BOARD else []
    spread = np.zeros(len(points))
    for anchor in anchors + sorted(_corners(True, True, mesh, kind)):
        spread += np.square(points - points[anchor]).sum(axis=1)
    least = spread.min(initial=FAR_FROM_CENTRE)
    return [int(site) for site in np.flatnonzero(spread - least < CENTRE_SLACK)]


def _by_size(largest: bool, mesh: Mesh, kind: SiteKind) -> list[int]:
    sizes = [len(corners) for corners in mesh.graph.cells] if kind is SiteKind.Cell else []
    most = max(sizes, default=0)
    return [cell for cell, size in enumerate(sizes) if (size == most) == largest]


def _sloping(sixteenths: tuple[int, ...], mesh: Mesh, kind: SiteKind) -> Iterator[int]:
    points = mesh.graph.vertices
    for edge, (a, b) in enumerate(mesh.graph.edges if kind is SiteKind.Edge else ()):
        if sector(angle(points[a], points[b]), 16) % 8 in sixteenths:
            yield edge


def _side(side: Compass, mesh: Mesh, kind: SiteKind) -> set[int]:
    return _touching(mesh.outline.sides.get(side, ()), mesh, kind)


REGIONS: dict[str, Callable[[Mesh, SiteKind], Iterable[int]]] = {
    "Top": partial(_extreme, 1, 1),
    "Bottom": partial(_extreme, 1, -1),
    "Left": partial(_extreme, 0, -1),
    "Right": partial(_extreme, 0, 1),
    "Outer": _rim,
    "Perimeter": _rim,
    "Inner": _inner,
    "Corners": partial(_corners, True, True),
    "ConvexCorners": partial(_corners, True, False),
    "ConcaveCorners": partial(_corners, False, True),
    "Centre": _centre,
    "Major": partial(_by_size, True),
    "Minor": partial(_by_size, False),
    "Horizontal": partial(_sloping, (0,)),
    "Vertical": partial(_sloping, (4,)),
    "Axial": partial(_sloping, (0, 4)),
    "Slash": partial(_sloping, (1, 2, 3)),
    "Slosh": partial(_sloping, (5, 6, 7)),
    "Angled": partial(_sloping, (1, 2, 3, 5, 6, 7)),
    **{f"Side {side}": partial(_side, side) for side in Compass},
}
