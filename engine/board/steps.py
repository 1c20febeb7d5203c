"""The steps out of a site, each with every direction that names it."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from engine.board.arctangent import atan2
from engine.board.compass import COMPASS, DOWNWARD, UPWARD
from engine.board.directions import Direction, SiteKind
from engine.board.mesh import Mesh
from engine.board.plane import EPSILON, Point, cross, heading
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
class BoardStep:
    """A move from one site to a neighbour of the same kind."""

    origin: int
    target: int
    dx: float
    dy: float
    bearing: float
    """Radians clockwise from north."""
    directions: tuple[Direction, ...]
    ahead: list[BoardStep] | None = None
    """The steps that carry straight on from this one, best first, once a radial has asked."""


class _Offset(NamedTuple):
    """The way from one point to another, named on compasses of eight and of sixteen points."""

    dx: float
    dy: float
    bearing: float
    coarse: Classes
    fine: Classes


def steps_from(mesh: Mesh, kind: SiteKind, site: int) -> list[BoardStep]:
    """A site's steps, clockwise from north."""
    positions, level = mesh.positions(kind), LEVEL * mesh.mean_edge_length
    (x, y, z), neighbours = positions[site], related(mesh, kind, site)

    def offsets(points: Iterable[Point]) -> Iterator[_Offset]:
        return (_offset(to_x - x, to_y - y, to_z - z, level) for to_x, to_y, to_z in points)

    ways = list(offsets([positions[other] for other in neighbours]))
    crowded = _names_collide(chain(ways, offsets(_other_kinds(mesh, kind, site))))
    steps = [
        BoardStep(site, other, dx, dy, bearing, classes + (fine if crowded else coarse))
        for (other, classes), (dx, dy, bearing, coarse, fine) in zip(neighbours.items(), ways, strict=True)
    ]
    if mesh.hubs:
        turning = _about_pivot(mesh, kind, site, neighbours)
        for step in steps:
            step.directions += turning.get(step.target, ())
    return sorted(steps, key=attrgetter("bearing"))


def _names_collide(offsets: Iterable[_Offset]) -> bool:
    """Whether eight points are too few to tell apart everything that a site touches, of any kind."""
    seen = set()
    for offset in offsets:
        if offset.coarse in seen:
            return True
        seen.add(offset.coarse)
    return False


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


@lru_cache(maxsize=4096)
def _offset(dx: float, dy: float, dz: float, level: float) -> _Offset:
    """Cached because a tiling repeats a few offsets all over."""
    radians = atan2(dy + 0.0, dx + 0.0)  # The cache cannot tell -0.0 from 0.0, so nor may the answer.
    bearing = (math.pi / 2 - radians + NORTH_SLACK) % math.tau
    points = [_compass_point(radians, 8), _compass_point(radians, 16)]
    if abs(dz) <= level:
        return _Offset(dx, dy, bearing, _FLAT[points[0]], _FLAT[points[1]])
    ring, plumb, way = _RISING if dz > 0 else _FALLING
    # Slopes have eight names only, so the fine points join the diagonal between them.
    coarse, fine = (ring[point // 4 * 2 + (point % 4 > 0)] for point in points)
    if math.hypot(dx, dy) < level:
        coarse = fine = plumb
    return _Offset(dx, dy, bearing, (way, coarse), (way, fine))


def _compass_point(radians: float, points: int) -> int:
    """In sixteenths clockwise from north. On a border it rounds as Ludii does, unlike `sector`."""
    borders = [math.pi / points + math.tau * passed / points for passed in range(points)]
    return (4 - bisect_right(borders, radians % math.tau) * (16 // points)) % 16


def _about_pivot(mesh: Mesh, kind: SiteKind, site: int, neighbours: dict[int, Classes]) -> dict[int, Classes]:
    graph, positions = mesh.graph, mesh.positions(kind)
    if kind is SiteKind.Vertex and site in mesh.hubs:
        return dict.fromkeys(neighbours, (Direction.Rotational, Direction.Out))
    pivots = [point for point in map(graph.pivot_point, mesh.vertices_of(kind, site)) if point]
    if not pivots:
        return {}
    here, pivot = positions[site], pivots[0]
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
