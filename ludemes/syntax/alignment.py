"""Pairing the parts of two nodes, in order, so that the fewest nodes change."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple, TypeAlias

from ludemes.syntax.nodes import Braces, Call, Labelled, Node, parts_of

Pair: TypeAlias = tuple[int | None, int | None]
"""The indices of two parts that correspond, or of one that has no partner."""

_MOST_PAIRINGS = 2_500
"""Longer lists are first cut at their common runs, which is quick but may miss the least change."""


class _Shape(NamedTuple):
    kind: type
    name: str
    parts: tuple[int, ...]
    """The numbers of their shapes."""


class Aligner:
    """Numbers equal subtrees alike, so that a rule which a define repeats is compared once."""

    def __init__(self) -> None:
        self._numbers: dict[_Shape, int] = {}
        self._shapes: list[_Shape] = []
        self._sizes: list[int] = []
        self._seen: dict[int, tuple[Node, int]] = {}
        self._best: dict[tuple[int, int], tuple[int, list[Pair] | None]] = {}

    def pairs(self, old: Node, new: Node) -> list[Pair] | None:
        """How their parts correspond: empty if they are equal, and None if one replaces the other whole."""
        return self._compare(self._number(old), self._number(new))[1]

    def _number(self, node: Node) -> int:
        if id(node) not in self._seen:
            shape = _Shape(type(node), _name(node), tuple(map(self._number, parts_of(node))))
            if shape not in self._numbers:
                self._numbers[shape] = len(self._shapes)
                self._shapes.append(shape)
                # Each node counts twice, so that replacing can cost a little less than removing and adding.
                self._sizes.append(2 + sum(self._sizes[part] for part in shape.parts))
            self._seen[id(node)] = node, self._numbers[shape]
        return self._seen[id(node)][1]

    def _compare(self, old: int, new: int) -> tuple[int, list[Pair] | None]:
        if old == new:
            return 0, []
        first, second, both = self._shapes[old], self._shapes[new], self._sizes[old] + self._sizes[new]
        if first[:2] != second[:2]:
            # Arguments with different labels have different jobs.
            return both + (1 if Labelled in (first.kind, second.kind) else -1), None
        if (old, new) not in self._best:
            olds, news = first.parts, second.parts
            pairs = list(self._align(olds, news))
            met = [self._compare(olds[i], news[j]) for i, j in pairs if i is not None and j is not None]
            cost = sum(cost for cost, _ in met)
            cost += sum(self._sizes[olds[i]] for i, j in pairs if i is not None and j is None)
            cost += sum(self._sizes[news[j]] for i, j in pairs if i is None and j is not None)
            # (is Line 3) to (is Connected Mover) is one change, not two.
            shares_nothing = len(pairs) > 1 and met and all(inner is None for _, inner in met)
            self._best[old, new] = cost, None if shares_nothing else pairs
        return self._best[old, new]

    def _align(self, olds: Sequence[int], news: Sequence[int]) -> Iterator[Pair]:
        if len(olds) * len(news) <= _MOST_PAIRINGS:
            yield from self._cheapest(olds, news, range(len(olds)), range(len(news)))
            return
        for tag, i, i_end, j, j_end in SequenceMatcher(None, olds, news).get_opcodes():
            if tag == "equal" or (i_end - i) * (j_end - j) > _MOST_PAIRINGS:
                yield from zip_longest(range(i, i_end), range(j, j_end))
            else:
                yield from self._cheapest(olds, news, range(i, i_end), range(j, j_end))

    def _cheapest(self, olds: Sequence[int], news: Sequence[int], rows: range, columns: range) -> list[Pair]:
        """The usual table of edit costs, filled from the end."""
        table: dict[tuple[int, int], tuple[int, Pair]] = {}
        for i in range(rows.stop, rows.start - 1, -1):
            for j in range(columns.stop, columns.start - 1, -1):
                ways: list[tuple[int, Pair]] = []
                if i in rows and j in columns:
                    ways.append((table[i + 1, j + 1][0] + self._compare(olds[i], news[j])[0], (i, j)))
                if i in rows:
                    ways.append((table[i + 1, j][0] + self._sizes[olds[i]], (i, None)))
                if j in columns:
                    ways.append((table[i, j + 1][0] + self._sizes[news[j]], (None, j)))
                table[i, j] = min(ways, key=lambda way: way[0], default=(0, (None, None)))
        pairs: list[Pair] = []
        i, j = rows.start, columns.start
        while (pair := table[i, j][1]) != (None, None):
            pairs.append(pair)
            i, j = i + (pair[0] is not None), j + (pair[1] is not None)
        return pairs


def _name(node: Node) -> str:
    if isinstance(node, Call):
        return node.head
    if isinstance(node, Labelled):
        return node.label
    return "" if isinstance(node, Braces) else node.text
