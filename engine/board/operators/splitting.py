"""Putting a vertex wherever edges cross."""

from __future__ import annotations

import math
from collections import deque

import numpy as np

from engine.board.cell_finding import find_cells
from engine.board.crossings import crossing_pairs, meeting_shares, segments_of
from engine.board.errors import MAX_EDGES, require_room
from engine.board.graph import COINCIDENT, BoardGraph
from engine.board.plan import Plan
from engine.board.plane import Point, as_array

MAX_CROSSINGS = 2_500
END_SHARE = 0.01
"""A meeting within this share of an edge's length from its end is no crossing."""


def split_crossings(plan: Plan) -> Plan:
    """Cuts edges where they cross each other or pass through a vertex, and finds the cells afresh."""

    def split(graph: BoardGraph) -> None:
        _cut_at_crossings(graph)
        _cut_at_vertices(graph)
        find_cells(graph, uncrossed=True)

    def build() -> BoardGraph:
        # By the crossing lemma a dense graph has at least this many, and merely building it is slow.
        if plan.spare_edges >= 4 * plan.vertices > 0:
            require_room(plan.spare_edges**3 // (64 * plan.vertices**2), MAX_CROSSINGS, "crossings to split")
        return plan.then(split).build()

    crossings = min(plan.spare_edges // 2, MAX_CROSSINGS)
    return Plan(plan.vertices + crossings, plan.cells + plan.spare_edges + crossings, build)


def _cut_at_crossings(graph: BoardGraph) -> None:
    """Each edge in turn is cut with the first later one that crosses it. Their four halves go last."""
    crossed: set[int] = set()
    count = 0
    for pairs in crossing_pairs(graph):
        count += len(pairs)
        require_room(count, MAX_CROSSINGS, "crossings to split")
        crossed.update(pairs.ravel().tolist())
    old = sorted(crossed)
    pieces = [graph.edges[edge] for edge in old]
    segments = segments_of(graph)[old]
    cut: set[int] = set()
    for piece, ends in enumerate(pieces):
        if piece in cut:
            continue
        shares = np.array(meeting_shares(segments[piece], segments[piece + 1 :]))
        hits = np.flatnonzero(((shares > END_SHARE) & (shares < 1 - END_SHARE)).all(axis=0))
        if not len(hits):
            continue
        other = piece + 1 + int(hits[0])
        start, end = segments[piece]
        x, y = (start + shares[0, hits[0]] * (end - start)).tolist()
        vertex = graph.add_vertex((x, y, 0.0))
        (a, b), (c, d) = ends, pieces[other]
        _inherit_pivot(graph, vertex, b, a, c, d)
        halves = [(a, vertex), (vertex, b), (c, vertex), (vertex, d)]
        pieces.extend(halves)
        cut.update((piece, other))
        segments[other] = np.nan
        flat = [[graph.vertices[end][:2] for end in half] for half in halves]
        segments = np.concatenate([segments, flat])
    graph.discard(edges=[edge for piece, edge in enumerate(old) if piece in cut])
    graph.add_edges(pieces[piece] for piece in range(len(old), len(pieces)) if piece not in cut)


def _cut_at_vertices(graph: BoardGraph) -> None:
    """Each edge in turn gives way to the halves on either side of each vertex on it, which go last.

    As in Ludii, an edge with several vertices on it takes one following edge with it for each extra vertex.
    """
    import shapely

    tree = shapely.STRtree(shapely.points(as_array(graph.vertices)[:, :2]))

    def vertices_on(a: int, b: int) -> list[int]:
        start, end = graph.vertices[a], graph.vertices[b]
        near = tree.query(shapely.linestrings([start[:2], end[:2]]), "dwithin", COINCIDENT).tolist()
        return [vertex for vertex in sorted(near) if _lies_between(graph.vertices[vertex], start, end)]

    pieces = list(graph.edges)
    present = {frozenset(ends) for ends in pieces}
    waiting = deque(range(len(pieces)))
    whole = []
    while waiting:
        a, b = pieces[waiting[0]]
        stops = vertices_on(a, b)
        if not stops:
            whole.append(waiting.popleft())
        for vertex in stops:
            _inherit_pivot(graph, vertex, b, a)
            if waiting:
                present.discard(frozenset(pieces[waiting.popleft()]))
            for half in (a, vertex), (vertex, b):
                if frozenset(half) not in present:
                    present.add(frozenset(half))
                    waiting.append(len(pieces))
                    pieces.append(half)
            require_room(len(pieces), MAX_EDGES, "edges")
    old = len(graph.edges)
    graph.discard(edges=set(range(old)).difference(whole))
    graph.add_edges(pieces[piece] for piece in whole if piece >= old)


def _lies_between(point: Point, start: Point, end: Point) -> bool:
    before, after, length = math.dist(start, point), math.dist(point, end), math.dist(start, end)
    if min(before, after) < COINCIDENT or max(before, after) >= length:
        return False
    offset = np.cross(np.subtract(point, start), np.subtract(end, start))
    return bool(np.linalg.norm(offset) <= COINCIDENT * length)


def _inherit_pivot(graph: BoardGraph, vertex: int, *donors: int) -> None:
    for donor in donors:
        if donor in graph.pivots:
            graph.pivots[vertex] = graph.pivots[donor]
            return
