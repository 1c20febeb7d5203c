"""Lines of play: steps followed for as long as they run straight."""

from __future__ import annotations

import math
from typing import NamedTuple, TypeAlias

from engine.board.compass import RANK, ROTATIONAL, opposite
from engine.board.directions import Direction, SiteKind
from engine.board.mesh import Mesh
from engine.board.steps import Step, bearing, steps_from

Radial: TypeAlias = tuple[int, ...]
"""The sites along a line from an origin, which is left out."""
Line: TypeAlias = tuple[Radial, tuple[Radial, ...]]
"""A radial, and those that leave its origin the opposite way."""

MAX_BEND = math.tan(0.25)
MAX_BEND_AT_ORIGIN = math.tan(0.1)

_AROUND_PIVOT = (Direction.In, Direction.Out, Direction.CW, Direction.CCW)


class Ray(NamedTuple):
    first: Step
    direction: Direction
    sites: Radial


class Paths:
    """The steps and radials among one kind of site, each worked out when first asked for."""

    def __init__(self, mesh: Mesh, kind: SiteKind) -> None:
        self._mesh, self._kind = mesh, kind
        self._steps: dict[int, list[Step]] = {}
        self._rays: dict[tuple[int, Direction], list[Ray]] = {}

    def steps(self, site: int) -> list[Step]:
        if site not in self._steps:
            self._steps[site] = steps_from(self._mesh, self._kind, site)
        return self._steps[site]

    def radials(self, site: int, direction: Direction) -> tuple[Radial, ...]:
        """Clockwise from north."""
        if direction is Direction.Rotational:
            return tuple(ray.sites for ray in sorted(self._rotational(site), key=_clockwise))
        return tuple([ray.sites for ray in self._cast(site, direction)])

    def lines(self, site: int, direction: Direction) -> tuple[Line, ...]:
        """Each radial with its opposite, leaving out those that are the opposite of an earlier one."""
        rays = self._rotational(site) if direction is Direction.Rotational else self._cast(site, direction)
        behind: dict[Ray, tuple[Radial, ...]] = {}
        for ray in rays:
            if (ray.sites,) not in behind.values():
                behind[ray] = self._opposites(site, ray)
        return tuple((ray.sites, behind[ray]) for ray in sorted(behind, key=_clockwise))

    def _cast(self, site: int, direction: Direction) -> list[Ray]:
        rays = self._rays.get((site, direction))
        if rays is None:
            rays = self._rays[site, direction] = [
                Ray(step, direction, self._follow(site, step, direction))
                for step in self.steps(site)
                if direction in step.directions
            ]
        return rays

    def _follow(self, origin: int, step: Step, direction: Direction) -> Radial:
        may_bend = direction in ROTATIONAL
        visited = {origin: None}
        while step.target not in visited:
            visited[step.target] = None
            choices = self.steps(step.target) if may_bend else step.ahead
            for onward in self._look_ahead(step) if choices is None else choices:
                if direction in onward.directions:
                    step = onward
                    break
        return tuple(visited)[1:]

    def _look_ahead(self, step: Step) -> list[Step]:
        bends = {
            onward: bend
            for onward in self.steps(step.target)
            if (bend := _bend(step.dx, step.dy, onward)) < MAX_BEND
        }
        step.ahead = sorted(bends, key=bends.__getitem__)
        return step.ahead

    def _rotational(self, site: int) -> list[Ray]:
        """The rays in, out and around, less those that only begin another."""
        rays = [ray for way in (Direction.Rotational, *_AROUND_PIVOT) for ray in self._cast(site, way)]
        kept: list[Ray] = []
        for ray in sorted(rays, key=lambda ray: -len(ray.sites)):
            if all(longer.sites[: len(ray.sites)] != ray.sites for longer in kept):
                kept.append(ray)
        return [ray for ray in rays if ray in kept]

    def _opposites(self, site: int, ray: Ray) -> tuple[Radial, ...]:
        """A class of step is opposed within the class; a named direction, by any other. One is enough."""
        ways = [ray.direction]
        if ray.direction in RANK:
            named = {way for step in self.steps(site) for way in step.directions}
            ways = [way for way in Direction if way in named and way in RANK]
        reverse = opposite(ray.direction) if ray.direction in ROTATIONAL else None
        for way in ways:
            for other in self._cast(site, way):
                if way is reverse or _bend(-ray.first.dx, -ray.first.dy, other.first) < MAX_BEND_AT_ORIGIN:
                    return (other.sites,)
        return ()


def _bend(dx: float, dy: float, onward: Step) -> float:
    """The tangent of the turn from a heading onto a step: infinite from a right angle up."""
    along = onward.dx * dx + onward.dy * dy
    return abs((onward.dy * dx - onward.dx * dy) / along) if along > 0 else math.inf


def _clockwise(ray: Ray) -> float:
    return bearing(ray.first)
