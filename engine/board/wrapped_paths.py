"""Movement on a wrapped board, measured on a flat one that has the board in its middle and copies round it."""

from __future__ import annotations

import math
from dataclasses import dataclass

from engine.board.cell_finding import unit_tiling
from engine.board.compass import COMPASS, RANK
from engine.board.directions import Direction
from engine.board.graph import BoardGraph
from engine.board.mesh import Mesh
from engine.board.plane import Point, as_array, sector
from engine.board.radials import Line, Paths, Radial
from engine.board.wrapping import BoardCopy, WrappedGraph, Wrapping

MARGIN = 3.5
"""How much of the copies is needed: enough for a hexagon's diagonal neighbours."""


@dataclass(frozen=True, eq=False)
class WrappedStep:
    target: int
    dx: float
    dy: float
    directions: tuple[Direction, ...]
    beyond: BoardCopy
    """The copy of the board that the step ends on."""

    @property
    def crosses(self) -> bool:
        return self.beyond.shift != (0, 0)

    def heading(self, mirror: tuple[int, int] = (1, 1)) -> int:
        """In twenty-fourths of a turn, which tell apart the steps of squares and of hexagons."""
        return sector(math.atan2(self.dy * mirror[1], self.dx * mirror[0]), 24)


class WrappedPaths:
    """What `Paths` is to a flat board. A radial ends before the first site that it would meet again."""

    def __init__(self, graph: WrappedGraph) -> None:
        self._graph, self._sites = graph, graph.positions(graph.kind)
        self._cover = Mesh(_cover(graph))
        spots = BoardGraph(self._cover.positions(graph.kind))
        originals: dict[int, tuple[int, BoardCopy]] = {}
        for copy in graph.gluing.copies():
            for site, point in enumerate(self._sites):
                if (spot := spots.vertex_at(copy.of(point))) is not None:
                    originals.setdefault(spot, (site, copy))
        self._spots = list(originals)[: len(self._sites)]
        flat = Paths(self._cover, graph.kind)
        self._steps = [
            [
                WrappedStep(target, step.dx, step.dy, step.directions, copy)
                for step in flat.steps(spot)
                for target, copy in [originals[step.target]]
                if target != site
            ]
            for site, spot in enumerate(self._spots)
        ]
        self._by_heading = [{step.heading(): step for step in steps} for steps in self._steps]
        self._onward = {
            step: self._by_heading[step.target].get(step.heading(step.beyond.mirror))
            for steps in self._steps
            for step in steps
        }

    def steps(self, site: int) -> list[WrappedStep]:
        return self._steps[site]

    def radials(self, site: int, direction: Direction) -> tuple[Radial, ...]:
        firsts = [step for step in self._steps[site] if direction in step.directions]
        return tuple(dict.fromkeys(self._radial(site, step, direction) for step in firsts))

    def lines(self, site: int, direction: Direction) -> tuple[Line, ...]:
        """On a closed ring the two halves of a line hold the same sites."""
        lines: dict[Radial, tuple[Radial, ...]] = {}
        for step in self._steps[site]:
            if direction in step.directions:
                ahead = self._radial(site, step, direction)
                back = self._by_heading[site].get(step.heading((-1, -1)))
                if (ahead,) not in lines.values():
                    lines[ahead] = (
                        (self._radial(site, back, direction),) if _keeps_to(back, direction) else ()
                    )
        return tuple(lines.items())

    def carried(self, site: int, heading: Direction) -> tuple[Direction, int]:
        """A heading after one step along it, and -1 if that step exchanges left and right or else 1."""
        across, up = [step for step in self._steps[site] if heading in step.directions][-1].beyond.mirror
        if heading in COMPASS:
            heading = COMPASS[(across * up * COMPASS.index(heading) + (8 if up < 0 else 0)) % 16]
        return heading, across * up

    def region(self, name: str) -> set[int] | None:
        """A region that the joins change, or None for one that is as on the flat board."""
        if name in ("Outer", "Perimeter"):
            return self._rim()
        if name == "Inner":
            return set(range(len(self._sites))) - self._rim()
        if name.startswith("Side "):
            return {site for site in self._rim() if name == f"Side {self._side_of(self._sites[site])}"}
        return set() if name.endswith("Corners") else None

    def _radial(self, origin: int, step: WrappedStep | None, direction: Direction) -> Radial:
        visited = {origin: None}
        while step is not None and step.target not in visited and _keeps_to(step, direction):
            visited[step.target] = None
            step = self._onward[step]
        return tuple(visited)[1:]

    def _rim(self) -> set[int]:
        if self._graph.gluing.wrapping is not Wrapping.Cylinder:
            return set()
        cover = self._cover
        bare = (
            ends for ends, cells in zip(cover.graph.edges, cover.edge_cells, strict=True) if len(cells) < 2
        )
        exposed = {vertex for ends in bare for vertex in ends}
        return {
            site
            for site, spot in enumerate(self._spots)
            if not exposed.isdisjoint(cover.vertices_of(self._graph.kind, spot))
        }

    def _side_of(self, point: Point) -> Direction:
        """Which way the nearer end of a cylinder faces."""
        (along_x, along_y), (x, y, _) = self._graph.gluing.periods[0], self._graph.gluing.middle
        left = math.copysign(1, along_x * (point[1] - y) - along_y * (point[0] - x))
        return COMPASS[(4 - 2 * sector(math.atan2(left * along_x, -left * along_y), 8)) % 16]


def _keeps_to(step: WrappedStep | None, direction: Direction) -> bool:
    """A line keeps to its class of step, but a twisted join may change its compass point."""
    return step is not None and (direction in RANK or direction in step.directions)


def _cover(graph: WrappedGraph) -> BoardGraph:
    points = as_array(graph.vertices)
    (left, bottom, _), (right, top, _) = points.min(axis=0) - MARGIN, points.max(axis=0) + MARGIN
    cover = BoardGraph()
    for copy in graph.gluing.copies():
        for x, y, z in map(copy.of, graph.vertices):
            if left < x < right and bottom < y < top:
                cover.ensure_vertex((x, y, z))
    return unit_tiling(cover.vertices)
