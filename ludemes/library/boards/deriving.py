"""Operators that work out a new pattern from a graph."""

from __future__ import annotations

from typing import Annotated

from engine.board import SiteKind
from engine.board.operators import deriving, splitting
from engine.board.plan import Plan
from ludemes.catalogue.declaration import Fixed, Interest, Named, Typical, ludeme
from ludemes.catalogue.tags import BoardTag
from ludemes.english.narrator import Narrator
from ludemes.library.boards.dims import Dim
from ludemes.library.boards.kinds import Graph


@ludeme("dual", BoardTag.NEW_PATTERN)
class Dual(Graph):
    """A vertex for each cell of a graph, joined where the cells share an edge."""

    graph: Graph

    weight = 0.4

    def design(self, use: SiteKind) -> Plan:
        return deriving.dual(self.graph.plan(use))

    def in_english(self, say: Narrator) -> str:
        return f"the pattern made by joining the centres of neighbouring cells of {say.on(SiteKind.Cell)(self.graph)}"


@ludeme("subdivide", BoardTag.NEW_PATTERN)
class Subdivide(Graph):
    """A graph whose cells, or those with `min:` sides or more, are cut into triangles about their centres."""

    graph: Graph
    min: Named[Annotated[Dim | None, Typical(4, 6), Interest(presence=0.2)]] = None

    weight = 0.3
    english = "{graph}, with each cell[ of {min} or more sides] cut into triangles about its centre"

    def design(self, use: SiteKind) -> Plan:
        return deriving.subdivide(self.graph.plan(use), self.min.value_of() if self.min else 1, use)


@ludeme("complete", BoardTag.NEW_PATTERN)
class Complete(Graph):
    """A graph with an edge between every two vertices, or every two corners of each cell."""

    graph: Graph
    each_cell: Named[Fixed[bool | None]] = None

    english = "{graph}, with a line between every two points[{each_cell?} of each cell]"

    def design(self, use: SiteKind) -> Plan:
        plan = self.graph.plan(use)
        return deriving.complete_cells(plan) if self.each_cell else deriving.complete(plan)


@ludeme("makeFaces")
class MakeFaces(Graph):
    """A graph with a cell in each loop of edges that nothing crosses."""

    graph: Graph

    english = "{graph}, with a cell in each loop of lines"

    def design(self, use: SiteKind) -> Plan:
        return deriving.make_cells(self.graph.plan(use))


@ludeme("splitCrossings", BoardTag.NEW_PATTERN)
class SplitCrossings(Graph):
    """A graph with a vertex wherever its edges cross."""

    graph: Graph

    english = "{graph}, with a point wherever lines cross"

    def design(self, use: SiteKind) -> Plan:
        return splitting.split_crossings(self.graph.plan(use))
