"""The graphs that pieces make on a board: of the edges that they mark, or of the sites that they stand on."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from engine.board import Relation, SiteKind, graph_of
from engine.machine.core import CodeGen, SiteView
from engine.machine.geometry.flood import Flood
from engine.machine.sites.general import Test
from engine.wasm import I32, TRUE, U8, Array, Row, Rows, Value, choose


def _any_node(_: Value) -> Value:
    return TRUE


@dataclass(frozen=True, eq=False)
class SpanningTree:
    """The nodes that can be reached from a root, nearest first. The root is its own parent."""

    reached: Flood
    parent: Array
    depth: Array


@dataclass(frozen=True, eq=False)
class Subgraph:
    """`links` gives each node pairs of a neighbour and a site. They are linked if that site passes the test."""

    nodes: SiteView
    links: Rows
    is_marked: Test

    @staticmethod
    def of_edges(code: CodeGen, is_marked: Test) -> Subgraph:
        """Vertices, linked by the marked edges. Neighbours come in rising order."""
        vertices = SiteView(code, SiteKind.Vertex)
        board, edges = vertices.board, vertices.board.view(SiteKind.Edge)

        def links(vertex: int) -> list[int]:
            incident = board.incident(vertex, SiteKind.Edge)
            pairs = ((sum(edges.incident(edge, SiteKind.Vertex)) - vertex, edge) for edge in incident)
            return [number for pair in sorted(pairs) for number in pair]

        return Subgraph(vertices, vertices.site_rows("edge links", links), is_marked)

    @staticmethod
    def of_sites(view: SiteView, is_marked: Test) -> Subgraph:
        """Sites, linked to the marked ones adjacent to them."""

        def links(site: int) -> list[int]:
            adjacent = view.board.neighbours(site, Relation.Adjacent)
            return [number for other in adjacent for number in (other, other)]

        return Subgraph(view, view.site_rows("site links", links), is_marked)

    @contextmanager
    def each_neighbour(self, node: Value) -> Iterator[Value]:
        code, row = self.nodes.code, self.links[node]
        with code.range(row.length // 2) as index, code.when(self.is_marked(code.let(row[index * 2 + 1]))):
            yield self.nodes.narrow(code.let(row[index * 2]))

    def degree(self, node: Value, among: Test = _any_node) -> Value:
        return self.nodes.code.total(self.each_neighbour(node), among)

    def first_neighbour(self, node: Value, among: Test = _any_node) -> Value:
        """-1 if there is none."""
        code = self.nodes.code
        found = code.variable(-1)
        with code.block() as done, self.each_neighbour(node) as neighbour:
            found.set(choose(among(neighbour), neighbour, -1))
            done.go_if(found >= 0)
        return code.let(found)

    def links_among(self, nodes: Row, among: Test = _any_node) -> Value:
        ends = self.nodes.code.variable(0, low=0)
        with nodes.each() as node:
            ends.add(self.degree(node, among))
        return self.nodes.code.let(ends // 2)

    def tree_from(self, root: Value) -> SpanningTree:
        code, size, reached = self.nodes.code, self.nodes.size, Flood(self.nodes)
        parent, depth = code.scratch(I32, size, (0, size - 1)), code.scratch(I32, size)
        reached.add(root)
        parent[root], depth[root] = root, 0
        with reached.each() as node, self.each_neighbour(node) as child, code.when(~reached.has(child)):
            reached.add(child)
            parent[child], depth[child] = node, depth[node] + 1
        return SpanningTree(reached, parent, depth)

    def pieces(self) -> tuple[Value, Value]:
        """How many connected pieces there are, lone nodes included, and how many links."""
        code, reached = self.nodes.code, Flood(self.nodes)
        pieces, ends = code.variable(0, low=0), code.variable(0, low=0)
        with code.range(self.nodes.size) as root:
            pieces.add(~reached.has(root))
            reached.add(root)
            with reached.each() as node, self.each_neighbour(node) as neighbour:
                reached.add(neighbour)
                ends.add()
        return code.let(pieces), code.let(ends // 2)

    def is_forest(self) -> Value:
        pieces, links = self.pieces()
        return pieces + links == self.nodes.size

    def path_through(self, node: Value) -> Value:
        """How many nodes the node's piece has if it is a path, and otherwise 0."""
        code, nodes = self.nodes.code, self.tree_from(node).reached.sites
        is_path = code.flag(self.links_among(nodes) == nodes.length - 1)
        with nodes.each() as other:
            is_path.set(is_path & (self.degree(other) <= 2))
        return code.let(is_path * nodes.length)

    def cycles_through(self, root: Value) -> Flood:
        """The nodes that stay joined to the root whichever one link is cut."""
        code, tree = self.nodes.code, self.tree_from(root)
        parent, nodes = tree.parent, tree.reached.sites
        bypassed = code.zeroed(U8, self.nodes.size, (0, 1))
        with nodes.each() as node, self.each_neighbour(node) as other:
            with code.when((node < other) & (parent[node] != other) & (parent[other] != node)):
                one, two = code.variable(node), code.variable(other)
                with code.loop() as met:
                    met.go_if(one == two)
                    deeper = code.let(choose(tree.depth[one] > tree.depth[two], one, two))
                    bypassed[deeper] = 1
                    two.set(one + two - deeper)
                    one.set(parent[deeper])
        joined = Flood(self.nodes)
        joined.add(root)
        with nodes.each() as node:
            joined.add(node, when=bypassed[node] & joined.has(parent[node]))
        return joined


def ends_of(code: CodeGen, edge: Value) -> tuple[Value, Value]:
    edges = SiteView(code, SiteKind.Edge)
    ends = edges.table("edge ends", lambda: (end for pair in graph_of(edges.board).edges for end in pair))
    return code.let(ends[edge * 2]), code.let(ends[edge * 2 + 1])
