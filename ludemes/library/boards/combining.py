"""Operators that make one graph of several."""

from __future__ import annotations

from typing import Annotated

from engine.board import SiteKind
from engine.board.operators import combining
from engine.board.plan import Plan
from ludemes.catalogue.declaration import Fixed, Named, Typical, ludeme
from ludemes.catalogue.tags import BoardTag
from ludemes.english.narrator import Narrator
from ludemes.english.prose import bullets
from ludemes.library.boards.dims import Dim
from ludemes.library.boards.kinds import Graph


@ludeme("merge")
class MergeGraphPair(Graph):
    """Two graphs laid over each other, sharing the vertices and edges that coincide."""

    first: Graph
    second: Graph
    connect: Named[Fixed[bool | None]] = None

    english = (
        "two parts laid together: {first}, and {second}[{connect?}, with lines between their nearest points]"
    )

    def design(self, use: SiteKind) -> Plan:
        return combining.merge([self.first.plan(use), self.second.plan(use)], bool(self.connect))


@ludeme("merge")
class MergeGraphList(Graph):
    """A list of graphs laid over each other, sharing the vertices and edges that coincide."""

    graphs: tuple[Graph, ...]
    connect: Named[Fixed[bool | None]] = None

    def design(self, use: SiteKind) -> Plan:
        return combining.merge([graph.plan(use) for graph in self.graphs], bool(self.connect))

    def in_english(self, say: Narrator) -> str:
        joins = ", with lines between their nearest points" if self.connect else ""
        return bullets(f"made of these parts, laid together{joins}", map(say, self.graphs))


@ludeme("union")
class UnionGraphPair(Graph):
    """Two graphs side by side, sharing nothing."""

    first: Graph
    second: Graph
    connect: Named[Fixed[bool | None]] = None

    english = "two separate parts: {first}, and {second}[{connect?}, with lines between their nearest points]"

    def design(self, use: SiteKind) -> Plan:
        return combining.union([self.first.plan(use), self.second.plan(use)], bool(self.connect))


@ludeme("union")
class UnionGraphList(Graph):
    """A list of graphs side by side, sharing nothing."""

    graphs: tuple[Graph, ...]
    connect: Named[Fixed[bool | None]] = None

    def design(self, use: SiteKind) -> Plan:
        return combining.union([graph.plan(use) for graph in self.graphs], bool(self.connect))

    def in_english(self, say: Narrator) -> str:
        joins = ", with lines between their nearest points" if self.connect else ""
        return bullets(f"made of these separate parts{joins}", map(say, self.graphs))


@ludeme("intersect")
class IntersectGraphPair(Graph):
    """The vertices and edges common to two graphs."""

    first: Graph
    second: Graph

    english = "the overlap of {first} and {second}"

    def design(self, use: SiteKind) -> Plan:
        return combining.intersect([self.first.plan(use), self.second.plan(use)])


@ludeme("intersect")
class IntersectGraphList(Graph):
    """The vertices and edges common to a list of graphs."""

    graphs: tuple[Graph, ...]

    english = "the overlap of {graphs}"

    def design(self, use: SiteKind) -> Plan:
        return combining.intersect([graph.plan(use) for graph in self.graphs])


@ludeme("layers", BoardTag.NEW_PATTERN)
class Layers(Graph):
    """Copies of a graph one above another, each vertex joined to the one below."""

    count: Annotated[Dim, Typical(2, 4)]
    graph: Graph

    english = "{count} layers, one above another, each {graph}"

    def design(self, use: SiteKind) -> Plan:
        return combining.layers(self.graph.plan(use), self.count.value_of())
