"""Which vertices of two trees correspond, with as little as possible left to the solver."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import count

from ludemes.tree_diff.vertices import Vertex, above, preorder, spelling
from ludemes.tree_diff.zhang_shasha import Pairs, cheapest_pairs, effort

REACH = 25_000_000
"""The greatest `effort` that is spent on an exact answer: 200 MB, and some seconds."""
_LIKENESSES: tuple[Callable[[Vertex], Hashable], ...] = (
    spelling,
    lambda vertex: (vertex.name, *(first.name for first in vertex.children[:1])),
    lambda vertex: vertex.name,
)
"""What two siblings may have in common, from everything to their names alone."""


def mapping(old: Vertex, new: Vertex, reach: int) -> tuple[dict[Vertex, Vertex], bool]:
    """The partner of each old vertex that has one, and whether no other mapping can be cheaper.

    While the work is beyond reach, its largest piece is split into its `aligned` children.
    """
    if spelling(old) > spelling(new):
        # Solved one way round only, so that ties and bounds are the same in both directions.
        backwards, is_cheapest = mapping(new, old, reach)
        return {one: other for other, one in backwards.items()}, is_cheapest
    pairs: Pairs = []
    pieces: list[tuple[int, int, Vertex, Vertex]] = []
    order = count()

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
        parts = list(aligned(one.children, other.children))
        pairs += parts
        work += saved + sum(add(*pair) for pair in parts)
    for _, _, one, other in pieces:
        pairs += [pair for pair in cheapest_pairs(one, other) if pair[0] is not one and pair[1] is not other]
    return dict(pairs), is_cheapest


def aligned(
    olds: Sequence[Vertex], news: Sequence[Vertex], level: int = 0
) -> Iterator[tuple[Vertex, Vertex]]:
    """A quick pairing of siblings, in order: the most alike first, and then whatever lies between those."""
    if level == len(_LIKENESSES):
        yield from zip(olds, news, strict=False)
        return
    old_keys, new_keys = ([*map(_LIKENESSES[level], siblings)] for siblings in (olds, news))
    for tag, i, i_end, j, j_end in SequenceMatcher(None, old_keys, new_keys).get_opcodes():
        if tag == "equal":
            yield from zip(olds[i:i_end], news[j:j_end], strict=True)
        elif tag == "replace":
            yield from aligned(olds[i:i_end], news[j:j_end], level + 1)


def _narrowed(old: Vertex, new: Vertex, pairs: Pairs) -> tuple[Vertex, Vertex]:
    """What still differs below two vertices, under new roots.

    Some cheapest mapping pairs equal trees at either end of two forests, and the equal roots of two lone trees.
    """
    olds, news = list(old.children), list(new.children)
    for end in (-1, 0):
        while olds and news and olds[end].equals(news[end]):
            pairs += zip(preorder(olds.pop(end)), preorder(news.pop(end)), strict=True)
    if len(olds) == len(news) == 1 and olds[0].name == news[0].name:
        pairs.append((olds[0], news[0]))
        return _narrowed(olds[0], news[0], pairs)
    return above(olds), above(news)
