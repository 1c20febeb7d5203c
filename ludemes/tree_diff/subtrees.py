"""A mapping between two trees, told as the smallest subtrees that were added, removed or replaced."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from ludemes.syntax.nodes import Call, Node
from ludemes.tree_diff.mapping import REACH, aligned, mapping
from ludemes.tree_diff.vertices import Vertex, paths, vertex_of

_Row: TypeAlias = tuple[Vertex | None, Vertex | None]
"""Two siblings that correspond, or one that has no partner."""
_Owners: TypeAlias = tuple[tuple[Call, Call], ...]


@dataclass(frozen=True, slots=True)
class SubtreeChange:
    """One subtree that was added (no `old`), removed (no `new`) or replaced."""

    path: str
    """Such as "rules/end/if[2]/is": in the second tree for an addition, and otherwise in the first."""
    old: Node | None
    new: Node | None
    owners: _Owners
    """The ludemes that hold it, from the inside out, each as it was and as it is."""

    @property
    def within(self) -> Call | None:
        """The ludeme that holds it, in the same tree as the path."""
        return self.owners[0][self.old is None] if self.owners else None

    @property
    def kind(self) -> str:
        return "added" if self.old is None else "removed" if self.new is None else "replaced"


def changes(first: Node, second: Node) -> list[SubtreeChange]:
    """What turns `first` into `second`, in written order. It is empty only if they are equal."""
    roots = vertex_of(first), vertex_of(second)
    partners, _ = mapping(*roots, REACH)
    path = paths(roots[0]) | paths(roots[1])

    def compare(old: Vertex, new: Vertex, owners: _Owners) -> list[SubtreeChange]:
        replacement = [SubtreeChange(path[old], old.node, new.node, owners)]
        if old.name != new.name:
            return replacement
        if isinstance(old.node, Call) and isinstance(new.node, Call):
            owners = ((old.node, new.node), *owners)
        found: list[SubtreeChange] = []
        rows, is_replaced = list(_rows(old, new, partners)), []
        for one, other in rows:
            if one and other:
                inner = compare(one, other, owners)
                is_replaced.append(bool(inner) and inner[0].old is one.node)
                found += inner
            elif one:
                found.append(SubtreeChange(path[one], one.written, None, owners))
            elif other:
                found.append(SubtreeChange(path[other], None, other.written, owners))
        # (is Line 3) to (is Connected Mover) is one change, not two.
        return replacement if len(rows) > 1 and is_replaced and all(is_replaced) else found

    return compare(*roots, ())


def _rows(old: Vertex, new: Vertex, partners: dict[Vertex, Vertex]) -> Iterator[_Row]:
    """All the children of both, in order. Arguments with different labels have different jobs, and never pair."""
    pairs = {one: other for one, other in _paired_children(old, new, partners) if one.label == other.label}
    news = iter(new.children)
    for one in old.children:
        if one in pairs:
            while (other := next(news)) is not pairs[one]:
                yield None, other
        yield one, pairs.get(one)
    yield from ((None, other) for other in news)


def _paired_children(
    old: Vertex, new: Vertex, partners: dict[Vertex, Vertex]
) -> Iterator[tuple[Vertex, Vertex]]:
    """Those that the mapping pairs, and the ones between, whose partners lie at other depths or nowhere."""
    places = {child: place for place, child in enumerate(new.children)}
    old_start = new_start = 0
    for place, one in enumerate(old.children):
        if (other := partners.get(one)) and other in places and one.name == other.name:
            yield from aligned(old.children[old_start:place], new.children[new_start : places[other]])
            yield one, other
            old_start, new_start = place + 1, places[other] + 1
    yield from aligned(old.children[old_start:], new.children[new_start:])
