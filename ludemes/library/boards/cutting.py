"""Operators that cut a graph along a polygon, or tidy it."""

from __future__ import annotations

from engine.board import SiteKind
from engine.board.operators import cutting
from engine.board.plan import Plan
from ludemes.catalogue.declaration import Fixed, Named, ludeme
from ludemes.library.boards.kinds import Graph
from ludemes.library.boards.polygons import Outline


@ludeme("keep")
class Keep(Graph):
    """The part of a graph inside a polygon."""

    graph: Graph
    outline: Fixed[Outline]

    english = "{graph}, cut down to {outline}"
    unspoken = ("outline",)

    def design(self, use: SiteKind) -> Plan:
        return cutting.crop(self.graph.plan(use), self.outline.polygon(), keep_inside=True)


@ludeme("clip")
class Clip(Graph):
    """The part of a graph outside a polygon."""

    graph: Graph
    outline: Fixed[Outline]

    english = "{graph}, less the part inside {outline}"
    unspoken = ("outline",)

    def design(self, use: SiteKind) -> Plan:
        return cutting.crop(self.graph.plan(use), self.outline.polygon(), keep_inside=False)


@ludeme("hole")
class CutHole(Graph):
    """A graph without the cells whose centres are inside a polygon."""

    graph: Graph
    outline: Fixed[Outline]

    english = "{graph}, with a hole in {outline}"
    unspoken = ("outline",)

    def design(self, use: SiteKind) -> Plan:
        return self.graph.plan(use).then(cutting.hole, self.outline.polygon())


@ludeme("remove")
class RemoveWithin(Graph):
    """A graph without the vertices inside a polygon. Their edges go too, whatever `trimEdges:` says."""

    graph: Graph
    outline: Fixed[Outline]
    trim_edges: Named[Fixed[bool | None]] = None

    english = "{graph}, less the points inside {outline}"
    unspoken = ("outline", "trim_edges")

    def design(self, use: SiteKind) -> Plan:
        return self.graph.plan(use).then(cutting.remove_within, self.outline.polygon())


@ludeme("trim")
class Trim(Graph):
    """A graph without its dangling edges and lone vertices."""

    graph: Graph

    english = "{graph}, with loose ends trimmed off"

    def design(self, use: SiteKind) -> Plan:
        return self.graph.plan(use).then(cutting.trim)
