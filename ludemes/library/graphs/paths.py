"""Paths and cycles."""

from __future__ import annotations

from engine.board import SiteKind
from engine.machine.geometry.subgraph import Subgraph, ends_of
from engine.wasm import I32, U8, Value, choose
from ludemes.catalogue.declaration import Fixed, Named, ludeme
from ludemes.library.arguments import holds, site_or_last_to
from ludemes.library.base import Condition, Site
from ludemes.library.code import Code
from ludemes.library.ranges import Range
from ludemes.library.roles import Player, Role, player_number


@ludeme("is Path")
class IsPath(Condition):
    """The player's edges or sites that are joined to the last one make a path, or with `closed` a cycle.

    As in Ludii, only an exact `length` sets a least length. Among sites, a range or a path of cells asks only
    that there is no cycle, and a cycle that shares its sites with others counts only if it is a triangle.
    """

    kind: Fixed[SiteKind]
    from_: Named[Fixed[Site | None]] = None
    who: Player | Role
    length: Named[Range]
    closed: Named[Fixed[Condition | None]] = None

    weight = 0
    english = (
        "{who:whose} $sites that are joined to {from_:site} <make/do not make> a [{closed?}closed ]path "
        "of length {length}"
    )

    def emit(self, code: Code) -> Value:
        view, site = code.on(self.kind), site_or_last_to(code, self.from_)
        owner, found = code.let(player_number(code, self.who)), code.flag(0)
        least, most = self.length.bounds(code)
        closed = code.let(holds(code, self.closed, default=False))
        if self.kind is SiteKind.Cell and closed.constant != 0:
            raise self.unsupported("a closed path of cells")

        def is_owned(other: Value) -> Value:
            return view.who(other) == owner

        code.quirk_if(site >= view.size, "Ludii fails on (is Path ...) from a site that does not exist")
        with code.when(view.on_board(site)):
            site = view.narrow(site)
            if self.kind is not SiteKind.Edge:
                found.set(self._of_sites(Subgraph.of_sites(view, is_owned), site, closed, least, most))
            else:
                with code.when(closed):
                    found.set(_closes_cycle(Subgraph.of_edges(code, is_owned), site, least, most))
                with code.otherwise():
                    graph = Subgraph.of_edges(code, lambda edge: is_owned(edge) | (edge == site))
                    length = code.let(graph.path_through(ends_of(code, site)[0]) - 1)
                    fits = choose(least < most, length <= most, (length == least) & (least == most))
                    found.set((length > 0) & fits)
        return code.let(found)

    def _of_sites(self, graph: Subgraph, site: Value, closed: Value, least: Value, most: Value) -> Value:
        code, found = graph.nodes.code, graph.nodes.code.flag(0)
        is_owned, first = code.let(graph.is_marked(site)), graph.first_neighbour(site)
        code.quirk_if(~is_owned, "(is Path ...) starts from a site that is not the player's")
        cycles = graph.cycles_through(site)
        # Ludii looks only for a cycle through the first neighbour, and takes site 0 for a missing one.
        through_first = is_owned * cycles.has(first * (first > 0)) * cycles.sites.length
        size = code.let(choose(first < 0, site == 0, through_first))
        with code.when(closed):
            triangles = code.variable(0)
            with graph.each_neighbour(site) as one, graph.each_neighbour(one) as two:
                triangles.add(graph.degree(two, lambda other: other == site))
            has_triangle = (triangles > 0) & (size > most)
            exactly = (size == least) | has_triangle & (least == 3)
            within = (least < most) & (most > 2) & ((size > 2) & (size <= most) | has_triangle)
            found.set((first >= 0) & choose(least == most, exactly, within))
        with code.otherwise():
            if self.kind is SiteKind.Cell:
                found.set((first < 0) & (least == 1) & (most == 1) | (size == 0) & (most > 0))
            else:
                is_exact = (least == most) & (least > 0) & (graph.path_through(site) == least)
                is_alone = (first < 0) & ((least == 1) | (most == 1))
                found.set(is_alone | (size == 0) & ((least < most) | is_exact))
        return found


def _closes_cycle(graph: Subgraph, edge: Value, least: Value, most: Value) -> Value:
    code = graph.nodes.code
    start, end = ends_of(code, edge)
    cycles, found = graph.cycles_through(start), code.flag(0)
    with code.when(cycles.has(end)):
        size, links = cycles.sites.length, graph.links_among(cycles.sites, cycles.has)
        with code.when(links == size):
            found.set(choose(least == most, size == least, size <= most))
        with code.otherwise():
            found.set(_detour(graph, start, end) + 1 <= most)
    return found


def _detour(graph: Subgraph, start: Value, end: Value) -> Value:
    """The length of a way between two linked vertices that is not their link. One must exist.

    Like Ludii's, the search goes on from the lowest vertex instead of the nearest, so it may miss the shortest.
    """
    code, size = graph.nodes.code, graph.nodes.size
    distance, parent = code.zeroed(I32, size), code.scratch(I32, size, (0, size - 1))
    explored, vertex = code.zeroed(U8, size, (0, 1)), code.variable(start, 0, size - 1)
    distance[start] = 1
    with code.loop() as arrived:
        explored[vertex] = 1
        with graph.each_neighbour(code.let(vertex)) as other:
            is_nearer = (distance[other] == 0) | (distance[other] > distance[vertex] + 1)
            with code.when(is_nearer & ((vertex != start) | (other != end))):
                distance[other], parent[other] = distance[vertex] + 1, vertex
        with code.block() as chosen, code.range(size) as other:
            vertex.set(other)
            chosen.go_if((distance[other] > 0) & ~explored[other])
        arrived.go_if(vertex == end)
    length = code.variable(0, low=0)
    with code.loop() as back:
        back.go_if(vertex == start)
        vertex.set(parent[vertex])
        length.add()
    return code.let(length)
