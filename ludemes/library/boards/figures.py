"""Graphs that are not tilings: given outright, drawn as a figure, or made of rings."""

from __future__ import annotations

from enum import auto
from typing import Annotated

from engine.board import BoardError, SiteKind
from engine.board.errors import require_sizes
from engine.board.generators import concentric, figures
from engine.board.plan import Plan
from ludemes.catalogue.declaration import Fixed, Kept, Named, Symbol, Typical, ludeme
from ludemes.catalogue.tags import BoardTag
from ludemes.english.narrator import Narrator
from ludemes.english.prose import counted
from ludemes.library.base import unread_arguments
from ludemes.library.boards.dims import Dim
from ludemes.library.boards.kinds import Graph
from ludemes.library.boards.polygons import Outline
from ludemes.library.boards.reals import Real, point_at


@ludeme("graph")
class ExplicitGraph(Graph):
    """Vertices at `{x y}` or `{x y z}`, edges between them by number, and the cells that those enclose."""

    vertices: Named[Fixed[tuple[tuple[Real, ...], ...]]]
    edges: Named[Fixed[tuple[tuple[int, ...], ...] | None]] = None

    def design(self, use: SiteKind) -> Plan:
        if any(len(edge) != 2 for edge in self.edges or ()):
            raise BoardError("an edge needs two vertices", "write each as {from to}")
        return figures.explicit([*map(point_at, self.vertices)], [(a, b) for a, b in self.edges or ()])

    def in_english(self, say: Narrator) -> str:
        return f"a drawing of {counted(len(self.vertices), 'point')} and {counted(len(self.edges or ()), 'line')}"


@ludeme("wedge")
class Wedge(Graph):
    """A triangle of vertices: an apex above rows of three, or of `columns`."""

    rows: Annotated[Dim, Typical(3, 6)]
    columns: Kept[Annotated[Dim, Typical(3, 5)] | None] = None

    english = "a triangle of {rows} rows, with {columns|3} lines fanning out from its tip"

    def design(self, use: SiteKind) -> Plan:
        return figures.wedge(self.rows.value_of(), self.columns.value_of() if self.columns else 3)


class StarShape(Symbol):
    Star = auto()


@ludeme("regular", BoardTag.PLAIN_SHAPE)
class Regular(Graph):
    """A regular polygon, or a star on its corners."""

    star: Kept[StarShape | None] = None
    sides: Annotated[Dim, Typical(5, 9)]

    english = "a regular {star|polygon} with {sides} corners"

    def design(self, use: SiteKind) -> Plan:
        return figures.regular(self.sides.value_of(), use, star=self.star is not None)


@ludeme("spiral")
class Spiral(Graph):
    """A path of vertices that winds out from the middle, clockwise unless told otherwise."""

    turns: Named[Annotated[Dim, Typical(3, 5)]]
    sites: Named[Annotated[Dim, Typical(40, 90)]]
    clockwise: Named[Fixed[bool | None]] = None

    english = "a spiral of {sites} points in {turns} turns[{clockwise!}, anticlockwise]"

    def design(self, use: SiteKind) -> Plan:
        return figures.spiral(
            self.turns.value_of(), self.sites.value_of(), clockwise=self.clockwise is not False
        )


@ludeme("repeat")
class Repeat(Graph):
    """Rows and columns of copies of some polygons. `step:` leads to the next column, then the next row."""

    rows: Annotated[Dim, Typical(2, 7)]
    columns: Annotated[Dim, Typical(2, 7)]
    step: Named[Fixed[tuple[tuple[Real, ...], ...]]]
    motif: Fixed[Outline | tuple[Outline, ...]]

    english = "{rows} rows and {columns} columns of a repeated motif"
    unspoken = ("step", "motif")

    def design(self, use: SiteKind) -> Plan:
        if len(self.step) != 2:
            raise BoardError("step: needs two steps", "write it as {{x y} {x y}}")
        along, up = map(point_at, self.step)
        outlines = (self.motif,) if isinstance(self.motif, Outline) else self.motif
        motif = [outline.polygon() for outline in outlines]
        return figures.repeated(self.rows.value_of(), self.columns.value_of(), along, up, motif)


class RingShape(Symbol):
    Square = auto()
    Triangle = auto()
    Hexagon = auto()
    Target = auto()


SIDES = {RingShape.Triangle: 3, RingShape.Square: 4, RingShape.Hexagon: 6}


@ludeme("concentric")
class Concentric(Graph):
    """Nested polygons of a shape or with so many `sides:`, or circles with a list of so many sites each."""

    shape: Fixed[RingShape | None] = None
    sides: Named[Kept[Annotated[Dim, Typical(3, 8)] | None]] = None
    counts: Kept[tuple[Annotated[Dim, Typical(4, 12)], ...] | None] = None
    rings: Named[Kept[Annotated[Dim, Typical(2, 5)] | None]] = None
    steps: Named[Kept[Annotated[Dim, Typical(6, 12)] | None]] = None
    midpoints: Named[Fixed[bool | None]] = None
    join_midpoints: Named[Fixed[bool | None]] = None
    join_corners: Named[Kept[bool | None]] = None
    stagger: Named[Kept[bool | None]] = None

    one_of = (("shape", "sides", "counts"),)
    weight = 0.2
    idioms = ("(concentric {1 8 8 8 8})", "(concentric Square rings:3 joinCorners:True)")
    english = (
        "a set of [{rings} ]concentric rings[ in the shape of a {shape}][ of {sides} sides][ of {counts} "
        "$sites, from the middle out][ of {steps} $sites each][{midpoints!}, with no points in the middle"
        " of their sides][{join_midpoints!}, not joined at the middle of their sides][{join_corners?}, "
        "joined at their corners][{stagger?}, staggered]"
    )

    def design(self, use: SiteKind) -> Plan:
        if self.counts is not None:
            counts = [count.value_of() for count in self.counts]
            return concentric.wheel(counts, use, stagger=bool(self.stagger))
        if self.rings is None:
            raise BoardError("this board does not say how many rings it has", "add rings:, as in rings:3")
        rings = self.rings.value_of()
        require_sizes(rings)
        if self.shape is RingShape.Target:
            if self.steps is None:
                return concentric.target(rings, use)
            return concentric.wheel([self.steps.value_of()] * rings, use, stagger=False)
        return concentric.polygons(
            self.sides.value_of() if self.sides else SIDES[self.shape or RingShape.Square],
            rings,
            use,
            midpoints=self.midpoints is not False,
            join_midpoints=self.join_midpoints is not False,
            join_corners=bool(self.join_corners),
        )

    def unread(self) -> list[str]:
        of_polygons = ["midpoints", "join_midpoints", "join_corners"]
        if self.counts is not None:
            return unread_arguments(self, ["rings", "steps", *of_polygons], "with a list of counts")
        if self.shape is RingShape.Target:
            return unread_arguments(self, ["stagger", *of_polygons], "as a Target")
        return unread_arguments(self, ["steps", "stagger"], "with polygons")
