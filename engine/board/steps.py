"""The steps out of a site, each with every direction that names it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass

from engine.board.compass import COMPASS, DOWNWARD, UPWARD
from engine.board.directions import Direction, SiteKind
from engine.board.mesh import Mesh
from engine.board.plane import EPSILON, Point, angle, cross, flat_distance, heading, sector
from engine.board.relations import Classes, across_cells, related

LEVEL = 0.1
"""A rise or a run under this share of the mean edge counts as none."""
RADIAL_COSINE = 0.9
"""A step this well lined up with the pivot goes in or out."""
NORTH_SLACK = 0.0001

_FLAT = [(Direction.SameLayer, point) for point in COMPASS]
_RISING = UPWARD, Direction.U, Direction.Upward
_FALLING = DOWNWARD, Direction.D, Direction.Downward


@dataclass(slots=True, eq=False)
class Step:
    """A move from one site to a neighbour of the same kind."""

    target: int
    dx: float
    dy: float
    directions: tuple[Direction, ...]
    ahead: list[Step] | None = None
    """The steps that carry straight on from this one, best first, once a radial has asked."""


def steps_from(mesh: Mesh, kind: SiteKind, site: int) -> list[Step]:
    """A site's steps, clockwise from north."""
    positions = mesh.positions(kind)
    here, neighbours = positions[site], related(mesh, kind, site)
    points = _compass_points(mesh, here, [positions[other] for other in neighbours], kind, site)
    turning = _about_pivot(mesh, kind, site, neighbours) if mesh.graph.pivots else {}
    steps = []
    for (other, classes), names in zip(neighbours.items(), points, strict=True):
        x, y, _ = positions[other]
        steps.append(Step(other, x - here[0], y - here[1], classes + names + turning.get(other, ())))
    return sorted(steps, key=bearing)


def bearing(step: Step) -> float:
    """Radians clockwise from north."""
    return (math.pi / 2 - math.atan2(step.dy, step.dx) + NORTH_SLACK) % math.tau


def _compass_points(
    mesh: Mesh, here: Point, targets: list[Point], kind: SiteKind, site: int
) -> list[Classes]:
    """Eight points if they tell apart everything that a site touches, of any kind, and sixteen if not."""
    level = LEVEL * mesh.mean_edge_length
    coarse = [_name(here, target, level, 8) for target in targets]
    seen = set(coarse)
    if len(seen) == len(coarse):
        for other in _other_kinds(mesh, kind, site):
            name = _name(here, other, level, 8)
            if name in seen:
                break
            seen.add(name)
        else:
            return coarse
    return [_name(here, target, level, 16) for target in targets]


def _other_kinds(mesh: Mesh, kind: SiteKind, site: int) -> Iterator[Point]:
    for other_kind in SiteKind:
        if other_kind is kind:
            continue
        if kind is SiteKind.Edge and other_kind is SiteKind.Cell:
            others = list({cell for end in mesh.graph.edges[site] for cell in mesh.graph.cells_at[end]})
        else:
            others = mesh.incident(kind, site, other_kind)
        positions = mesh.positions(other_kind)
        yield from (positions[other] for other in others)


def _name(start: Point, end: Point, level: float, points: int) -> Classes:
    point = (4 - sector(angle(start, end), points) * (16 // points)) % 16
    rise = end[2] - start[2]
    if abs(rise) <= level:
        return _FLAT[point]
    ring, plumb, way = _RISING if rise > 0 else _FALLING
    if flat_distance(start, end) < level:
        return way, plumb
    # Slopes have eight names only, so the fine points join the diagonal between them.
    return way, ring[point // 4 * 2 + (point % 4 > 0)]


def _about_pivot(mesh: Mesh, kind: SiteKind, site: int, neighbours: dict[int, Classes]) -> dict[int, Classes]:
    graph, positions = mesh.graph, mesh.positions(kind)
    if kind is SiteKind.Vertex and site in mesh.hubs:
        return dict.fromkeys(neighbours, (Direction.Rotational, Direction.Out))
    pivots = [graph.pivots[vertex] for vertex in mesh.vertices_of(kind, site) if vertex in graph.pivots]
    if not pivots:
        return {}
    here, pivot = positions[site], graph.vertices[pivots[0]]
    crossing = set(across_cells(mesh, site)) if kind is SiteKind.Vertex else set()
    ways: dict[int, Classes] = {}
    for other, classes in neighbours.items():
        if Direction.Diagonal in classes or other in crossing:
            continue
        there = positions[other]
        inward = math.fsum(a * b for a, b in zip(heading(here, there), heading(here, pivot), strict=True))
        if abs(inward) > RADIAL_COSINE:
            ways[other] = Direction.Rotational, Direction.In if inward > 0 else Direction.Out
        # Ludii looks for an arc between the vertices with these two numbers, whatever the kind of site.
        elif graph.edge_between(site, other) in graph.curved:
            clockwise = cross(pivot, there, here) > EPSILON
            ways[other] = Direction.Rotational, Direction.CW if clockwise else Direction.CCW
    return ways
