"""Trees and regular graphs of marked edges."""

from __future__ import annotations

from engine.board import SiteKind
from engine.machine import Flood
from engine.machine.geometry.subgraph import Subgraph
from engine.wasm import I32, Value, choose, maximum
from ludemes.catalogue.declaration import Fixed, Named, ludeme, shared_fields
from ludemes.library.arguments import holds, number_or, site_or_last_to
from ludemes.library.base import Condition, Number
from ludemes.library.code import Code
from ludemes.library.roles import Player, Role, player_number


def _is_held_by(code: Code, owner: Value, edge: Value) -> Value:
    """`Shared` and `All` hold every edge that has a piece on it."""
    edges = code.on(SiteKind.Edge)
    return choose(owner == code.setup.shared, edges.what(edge) != 0, edges.who(edge) == owner)


@shared_fields
class EdgeShape(Condition):
    """About the edges whose piece has the player's number; for `Neutral`, the piece last placed.

    False before the first move.
    """

    who: Player | Role

    weight = 0

    def holds_for(self, code: Code, graph: Subgraph) -> Value:
        raise NotImplementedError

    def emit(self, code: Code) -> Value:
        edges, last = code.on(SiteKind.Edge), site_or_last_to(code, None)
        player = code.let(player_number(code, self.who))
        piece = code.let(choose(player == 0, maximum(edges.what(last), 1), player))
        graph = Subgraph.of_edges(code, lambda edge: edges.what(edge) == piece)
        return code.all_of([lambda: last >= 0, lambda: self.holds_for(code, graph)])


@ludeme("is Tree")
class IsTree(EdgeShape):
    """The player's edges make no cycle. They need not be connected."""

    english = "{who:whose} edges <make no/make a> cycle"

    def holds_for(self, code: Code, graph: Subgraph) -> Value:
        return graph.is_forest()


@ludeme("is SpanningTree")
class IsSpanningTree(EdgeShape):
    """The player's edges join all the vertices, and make no cycle."""

    english = "{who:whose} edges <make/do not make> a tree that joins all the points"

    def holds_for(self, code: Code, graph: Subgraph) -> Value:
        return _is_spanning_tree(graph)


def _is_spanning_tree(graph: Subgraph) -> Value:
    pieces, links = graph.pieces()
    return (pieces == 1) & (links == graph.nodes.size - 1)


@ludeme("is CaterpillarTree")
class IsCaterpillarTree(EdgeShape):
    """The player's edges make a spanning tree that, without its leaves, is a path."""

    english = (
        "{who:whose} edges <make/do not make> a tree that joins all the points and, without its leaves, "
        "is a path"
    )

    def holds_for(self, code: Code, graph: Subgraph) -> Value:
        found = code.flag(_is_spanning_tree(graph))
        with code.when(found), code.range(graph.nodes.size) as vertex:
            found.set(found & (graph.degree(vertex, lambda other: graph.degree(other) > 1) <= 2))
            is_hub = graph.degree(vertex) == graph.nodes.size - 1
            code.quirk_if(is_hub, "Ludii fails on (is CaterpillarTree ...) for a star")
        return code.let(found)


@ludeme("is RegularGraph")
class IsRegularGraph(EdgeShape):
    """Every vertex has as many of the player's edges as every other: `k`, or an odd or even number, if given."""

    k: Named[Number | None] = None
    odd: Named[Fixed[Condition | None]] = None
    even: Named[Fixed[Condition | None]] = None

    exclusive = (("k", "odd", "even"),)
    english = (
        "<every/not every> point has the same number of {who:whose} edges[, namely {k}][{odd?}, an odd "
        "number][{even?}, an even number]"
    )

    def holds_for(self, code: Code, graph: Subgraph) -> Value:
        given = number_or(code, self.k, 0)
        degree = code.let(choose(given == 0, graph.degree(code.let(0)), given))
        odd, even = (code.let(holds(code, parity, default=False)) for parity in (self.odd, self.even))
        found = code.flag(~choose(degree.bit(0), even, odd))
        with code.block() as done, code.range(graph.nodes.size) as vertex:
            found.set(found & (graph.degree(vertex) == degree))
            done.go_unless(found)
        return code.let(found)


@ludeme("is TreeCentre")
class IsTreeCentre(Condition):
    """The player's edges make no cycle, and the vertex of the last move is the centre of gravity of its tree.

    As in Ludii, so is a neighbour of the centre from which a greedy walk goes as far.
    """

    who: Player | Role

    weight = 0
    english = "the point last played <is/is not> the centre of a tree of {who:whose} edges"

    def emit(self, code: Code) -> Value:
        owner, last = code.let(player_number(code, self.who)), site_or_last_to(code, None)
        graph, found = Subgraph.of_edges(code, lambda edge: _is_held_by(code, owner, edge)), code.flag(0)
        with code.when(graph.is_forest()):
            is_vertex = graph.nodes.on_board(last)
            code.quirk_if(~is_vertex, "Ludii fails on (is TreeCentre ...) away from a vertex")
            with code.when(is_vertex):
                last = graph.nodes.narrow(last)
                degree = graph.degree(last)
                centre = code.let(choose(degree > 0, _centroid(graph, last), 0))
                found.set((last == centre) | (degree == 1) & (graph.degree(centre) == 1))
                with code.when(graph.degree(last, lambda other: other == centre)):
                    found.set(found | (_greedy_reach(graph, last) == _greedy_reach(graph, centre)))
        return code.let(found)


def _centroid(graph: Subgraph, vertex: Value) -> Value:
    """Of two, the one nearer to the tree's lowest vertex."""
    code, size = graph.nodes.code, graph.nodes.size
    lowest = code.variable(vertex, 0, size - 1)
    with graph.tree_from(vertex).reached.sites.each() as other:
        lowest.set(choose(other < lowest, other, lowest))
    tree, below = graph.tree_from(code.let(lowest)), code.zeroed(I32, size)
    vertices, centre = tree.reached.sites, code.variable(0, 0, size - 1)
    with code.block() as done, vertices.each_backwards() as other:
        centre.set(other)
        done.go_if(below[other] + 1 > vertices.length // 2)
        below[tree.parent[other]] += below[other] + 1
    return code.let(centre)


def _greedy_reach(graph: Subgraph, start: Value) -> Value:
    """How many vertices a walk passes that always goes on to the lowest new one."""
    passed = Flood(graph.nodes)
    passed.add(start)
    with passed.each() as vertex:
        onward = graph.first_neighbour(vertex, lambda other: ~passed.has(other))
        with graph.nodes.code.when(onward >= 0):
            passed.add(onward)
    return passed.sites.length
