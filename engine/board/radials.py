"""Lines of play: steps followed for as long as they run straight."""

from __future__ import annotations

import math
from collections import defaultdict
from typing import NamedTuple, TypeAlias

from engine.board.compass import COMPASS, RANK, ROTATIONAL, opposite
from engine.board.directions import Direction, SiteKind
from engine.board.mesh import Mesh
from engine.board.steps import BoardStep, steps_from

Radial: TypeAlias = tuple[int, ...]
"""The sites along a line from an origin, which is left out."""
Line: TypeAlias = tuple[Radial, tuple[Radial, ...]]
"""A radial, and those that leave its origin the opposite way."""

MAX_BEND = math.tan(0.25)
MAX_BEND_AT_ORIGIN = math.tan(0.1)

_AROUND_PIVOT = (Direction.In, Direction.Out, Direction.CW, Direction.CCW)
_PLAINEST_FIRST = (
    *sorted(COMPASS, key=len),
    *(way for way in Direction if way in RANK and way not in COMPASS),
)


class Ray(NamedTuple):
    first: BoardStep
    direction: Direction
    sites: Radial


class Paths:
    """The steps and radials among one kind of site, each worked out when first asked for."""

    def __init__(self, mesh: Mesh, kind: SiteKind) -> None:
        self._mesh, self._kind = mesh, kind
        self._steps: dict[int, list[BoardStep]] = {}
        self._radials: defaultdict[Direction, dict[BoardStep, Radial]] = defaultdict(dict)

    def steps(self, site: int) -> list[BoardStep]:
        if site not in self._steps:
            self._steps[site] = steps_from(self._mesh, self._kind, site)
        return self._steps[site]

    def radials(self, site: int, direction: Direction) -> tuple[Radial, ...]:
        """Clockwise from north."""
        if direction is Direction.Rotational:
            return tuple(ray.sites for ray in sorted(self._rotational(site), key=_clockwise))
        known, steps = self._radials[direction], self.steps(site)
        return tuple([known.get(s) or self._radial(s, direction) for s in steps if direction in s.directions])

    def lines(self, site: int, direction: Direction) -> tuple[Line, ...]:
        """Each radial with its opposite, leaving out those that are the opposite of an earlier one."""
        rays = self._rotational(site) if direction is Direction.Rotational else self._cast(site, direction)
        behind: dict[Ray, tuple[Radial, ...]] = {}
        for ray in rays:
            if (ray.sites,) not in behind.values():
                behind[ray] = self._opposites(site, ray)
        return tuple((ray.sites, behind[ray]) for ray in sorted(behind, key=_clockwise))

    def _cast(self, site: int, direction: Direction) -> list[Ray]:
        firsts = [step for step in self.steps(site) if direction in step.directions]
        return [Ray(step, direction, self._radial(step, direction)) for step in firsts]

    def _radial(self, first: BoardStep, direction: Direction) -> Radial:
        """Follows steps to the end or to a known radial, learning the radial of each step on the way."""
        known = self._radials[direction]
        trail: dict[int, BoardStep] = {}
        step: BoardStep | None = first
        while step is not None and step not in known:
            if step.target == first.origin or step.target in trail:
                # A ring: a radial begun further along it would go further round.
                return known.setdefault(first, tuple(trail))
            trail[step.target] = step
            step = self._onward(step, direction)
        sites = () if step is None else known[step]
        for step in reversed(trail.values()):
            if step.origin in sites:
                sites = sites[: sites.index(step.origin)]
            sites = known[step] = (step.target, *sites)
        return sites

    def _onward(self, step: BoardStep, direction: Direction) -> BoardStep | None:
        choices = self.steps(step.target) if direction in ROTATIONAL else step.ahead
        if choices is None:
            choices = step.ahead = _straight_on(step.dx, step.dy, self.steps(step.target), MAX_BEND)
        for onward in choices:
            if direction in onward.directions:
                return onward
        return None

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
            ways = [way for way in _PLAINEST_FIRST if way in named]
        reverse = opposite(ray.direction) if ray.direction in ROTATIONAL else None
        facing_away = _straight_on(-ray.first.dx, -ray.first.dy, self.steps(site), MAX_BEND_AT_ORIGIN)
        for way in ways:
            for step in self.steps(site):
                if way in step.directions and (way is reverse or step in facing_away):
                    return (self._radial(step, way),)
        return ()


def _straight_on(dx: float, dy: float, steps: list[BoardStep], max_bend: float) -> list[BoardStep]:
    """The steps that turn off a heading by an angle whose tangent is under the limit, straightest first."""
    bends = {}
    for step in steps:
        along = step.dx * dx + step.dy * dy
        if along > 0 and (bend := abs(step.dy * dx - step.dx * dy) / along) < max_bend:
            bends[step] = bend
    return sorted(bends, key=bends.__getitem__) if len(bends) > 1 else list(bends)


def _clockwise(ray: Ray) -> float:
    return ray.first.bearing
