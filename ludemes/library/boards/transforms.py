"""Operators that move a graph about, or renumber it."""

from __future__ import annotations

from typing import Annotated

from engine.board import SiteKind
from engine.board.graph import BoardGraph
from engine.board.operators import transforms
from engine.board.plan import Plan
from ludemes.catalogue.declaration import Kept, Typical, Usual, ludeme
from ludemes.catalogue.tags import BoardTag
from ludemes.library.boards.kinds import Graph
from ludemes.library.boards.reals import Real


@ludeme("rotate", BoardTag.SAME_SITES)
class Rotate(Graph):
    """A graph turned anticlockwise. Its sites keep their numbers."""

    degrees: Annotated[Real, Typical(0, 90), Usual("45", "90")]
    graph: Graph

    weight = 0.05
    english = "{graph}, turned {degrees} degrees anticlockwise"

    def design(self, use: SiteKind) -> Plan:
        return self.graph.plan(use).then(transforms.rotate, self.degrees.value_of())


@ludeme("shift", BoardTag.SAME_SITES)
class Shift(Graph):
    """A graph moved right, up the page and, with a third number, upwards."""

    x: Annotated[Real, Typical(0, 4)]
    y: Annotated[Real, Typical(0, 4)]
    z: Kept[Real | None] = None
    graph: Graph

    english = "{graph}, moved {x} east and {y} north[ and {z} up]"

    def design(self, use: SiteKind) -> Plan:
        by = self.x.value_of(), self.y.value_of(), self.z.value_of() if self.z else 0.0
        return self.graph.plan(use).then(transforms.shift, by)


@ludeme("scale", BoardTag.SAME_SITES)
class Scale(Graph):
    """A graph stretched away from the origin. One factor serves for both x and y."""

    x: Annotated[Real, Typical(1, 3)]
    y: Annotated[Kept[Real | None], Typical(1, 3)] = None
    z: Kept[Real | None] = None
    graph: Graph

    english = "{graph}, scaled by {x}[ across and {y} up the page][ and {z} in height]"

    def design(self, use: SiteKind) -> Plan:
        by = self.x.value_of(), (self.y or self.x).value_of(), self.z.value_of() if self.z else 1.0
        return self.graph.plan(use).then(transforms.scale, by)


@ludeme("skew", BoardTag.SAME_SITES)
class Skew(Graph):
    """A graph that leans right by `amount` for each unit of height."""

    amount: Annotated[Real, Typical(0, 1)]
    graph: Graph

    english = "{graph}, leaning right by {amount} for each unit of height"

    def design(self, use: SiteKind) -> Plan:
        return self.graph.plan(use).then(transforms.skew, self.amount.value_of())


@ludeme("renumber", BoardTag.SAME_SITES)
class Renumber(Graph):
    """A graph with the named kinds of site, or all, numbered in rows from the bottom left."""

    first: Kept[SiteKind | None] = None
    second: Kept[SiteKind | None] = None
    third: Kept[SiteKind | None] = None
    graph: Graph

    english = "{graph}"
    unspoken = ("first", "second", "third")

    def design(self, use: SiteKind) -> Plan:
        kinds = [kind for kind in (self.first, self.second, self.third) if kind] or list(SiteKind)
        return self.graph.plan(use).then(BoardGraph.renumber, kinds)


@ludeme("recoordinate", BoardTag.SAME_SITES)
class Recoordinate(Renumber):
    """The same graph: the labels of every kind of site are always measured from the finished board."""

    def design(self, use: SiteKind) -> Plan:
        return self.graph.plan(use)
