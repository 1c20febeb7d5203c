"""Which vertices of two trees correspond, with as little as possible left to the solver."""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from itertools import count

from ludemes.distancing.vertices import Vertex, above, preorder, spelling
from ludemes.distancing.zhang_shasha import Pairs, cheapest_pairs, effort
from ludemes.syntax.alignment import Aligner

REACH = 25_000_000
"""The greatest `effort` that is spent on an exact answer: 200 MB, and some seconds."""


def mapping(old: Vertex, new: Vertex, reach: int) -> tuple[Pairs, bool]:
    """The pairs, and whether they are sure to be the cheapest.

    While the work is beyond reach, its largest piece is split as `ludogen diff` would split it.
    """
    pairs: Pairs = []
    pieces: list[tuple[int, int, Vertex, Vertex]] = []
    order, aligner = count(), Aligner()

    def add(one: Vertex, other: Vertex) -> int:
        one, other = _narrowed(one, other, pairs)
        if not (one.children and other.children):
            return 0
        needed = effort(one, other)
        heapq.heappush(pieces, (-needed, next(order), one, other))
        return needed

    work = add(above([old]), above([new]))
    is_cheapest = work <= reach
    while work > reach:
        saved, _, one, other = heapq.heappop(pieces)
        parts = list(_aligned(one, other, aligner))
        pairs += parts
        work += saved + sum(add(*pair) for pair in parts)
    for _, _, one, other in pieces:
        pairs += [pair for pair in cheapest_pairs(one, other) if pair[0] is not one and pair[1] is not other]
    return pairs, is_cheapest


def _narrowed(old: Vertex, new: Vertex, pairs: Pairs) -> tuple[Vertex, Vertex]:
    """What still differs below two vertices, under new roots.

    Some cheapest mapping pairs equal trees at either end of two forests, and the equal roots of two lone trees.
    """
    olds, news = list(old.children), list(new.children)
    for end in (-1, 0):
        while olds and news and _are_equal(olds[end], news[end]):
            pairs += zip(preorder(olds.pop(end)), preorder(news.pop(end)), strict=True)
    if len(olds) == len(news) == 1 and olds[0].name == news[0].name:
        pairs.append((olds[0], news[0]))
        return _narrowed(olds[0], news[0], pairs)
    return above(olds), above(news)


def _are_equal(one: Vertex, other: Vertex) -> bool:
    return one.size == other.size and spelling(one) == spelling(other)


def _aligned(old: Vertex, new: Vertex, aligner: Aligner) -> Iterator[tuple[Vertex, Vertex]]:
    found = aligner.pairs(old.node, new.node)
    if not found:
        yield from zip(old.children, new.children, strict=False)
        return
    yield from ((old.children[i], new.children[j]) for i, j in found if i is not None and j is not None)
