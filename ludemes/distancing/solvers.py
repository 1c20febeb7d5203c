"""The libraries that find a cheapest mapping between two trees. Every edit costs 1."""

from __future__ import annotations

from collections.abc import Callable
from importlib.util import find_spec
from typing import NamedTuple, TypeAlias

from ludemes.distancing.vertices import Vertex, preorder

Pairs: TypeAlias = list[tuple[Vertex, Vertex]]
"""The vertices that correspond. The others are deleted from the first tree, or inserted in the second."""


class Solver(NamedTuple):
    pairs: Callable[[Vertex, Vertex], Pairs]
    reach: int
    """The greatest product of two trees' sizes that it solves in about half a minute and half a gigabyte."""


def _by_apted(old: Vertex, new: Vertex) -> Pairs:
    from apted import APTED

    return [(one, other) for one, other in APTED(old, new).compute_edit_mapping() if one and other]


def _by_edist(old: Vertex, new: Vertex) -> Pairs:
    from edist.ted import standard_ted_backtrace

    olds, news = list(preorder(old)), list(preorder(new))
    alignment = standard_ted_backtrace(*_adjacency(olds), *_adjacency(news))
    return [(olds[each._left], news[each._right]) for each in alignment if min(each._left, each._right) >= 0]


def _adjacency(vertices: list[Vertex]) -> tuple[list[str], list[list[int]]]:
    numbers = {vertex: number for number, vertex in enumerate(vertices)}
    return [each.name for each in vertices], [
        [numbers[child] for child in each.children] for each in vertices
    ]


APTED = Solver(_by_apted, 400_000)
EDIST = Solver(_by_edist, 25_000_000)


def best_solver() -> Solver:
    """edist is compiled, but under the GPL, so installing it is left to the user."""
    return EDIST if find_spec("edist") else APTED
