"""How one tree of nodes differs from another: the smallest subtrees to add, remove or replace."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from ludemes.syntax.alignment import Aligner
from ludemes.syntax.nodes import Braces, Call, Labelled, Node, Text, Word, parts_of


@dataclass(frozen=True, slots=True)
class Edit:
    """One subtree that was added (no `old`), removed (no `new`) or replaced."""

    at: tuple[int, ...]
    """The indices that lead to it in the first tree. An addition goes before the part that is there."""
    path: str
    """Such as "rules/end/if[2]/is": in the second tree for an addition, and otherwise in the first."""
    old: Node | None
    new: Node | None
    within: Call | None
    """The ludeme that holds it, in the same tree as the path."""

    @property
    def kind(self) -> str:
        return "added" if self.old is None else "removed" if self.new is None else "replaced"


def edits(first: Node, second: Node) -> list[Edit]:
    """What turns `first` into `second`, in written order. It is empty only if they are equal."""

    def compare(old: Node, new: Node, at: tuple[int, ...], to: tuple[int, ...]) -> Iterator[Edit]:
        pairs = aligner.pairs(old, new)
        if pairs is None:
            yield _edit(first, at, at, old, new)
            return
        olds, news, passed = parts_of(old), parts_of(new), 0
        for i, j in pairs:
            if i is not None and j is not None:
                yield from compare(olds[i], news[j], (*at, i), (*to, j))
            elif i is not None:
                yield _edit(first, (*at, i), (*at, i), olds[i], None)
            elif j is not None:
                yield _edit(second, (*to, j), (*at, passed), None, news[j])
            passed += i is not None

    aligner = Aligner()
    return list(compare(first, second, (), ()))


def edited(node: Node, changes: Sequence[Edit], depth: int = 0) -> Node:
    """`node` after `changes`, which are any of its edits in their order."""
    if not changes:
        return node
    if len(changes[0].at) == depth and changes[0].new is not None:
        return changes[0].new
    parts = list(parts_of(node))
    by_part = [(index, list(group)) for index, group in groupby(changes, lambda edit: edit.at[depth])]
    for index, group in reversed(by_part):
        added = [edit.new for edit in group if edit.new and not edit.old and len(edit.at) == depth + 1]
        if own := group[len(added) :]:
            is_removed = own[0].new is None and len(own[0].at) == depth + 1
            parts[index : index + 1] = [] if is_removed else [edited(parts[index], own, depth + 1)]
        parts[index:index] = added
    if isinstance(node, Call):
        return replace(node, arguments=tuple(parts))
    return replace(node, value=parts[0]) if isinstance(node, Labelled) else Braces(tuple(parts), node.place)


def _edit(
    root: Node, route: tuple[int, ...], at: tuple[int, ...], old: Node | None, new: Node | None
) -> Edit:
    path, within = locate(root, route)
    return Edit(at, path, old, new, within)


def locate(root: Node, route: tuple[int, ...]) -> tuple[str, Call | None]:
    """The path of the node that some indices lead to, and the ludeme that holds it."""
    steps: list[str] = []
    node, within, rest = root, None, route
    while rest:
        members = dict(_members(node, ()))
        length = next((n for n in range(1, len(rest) + 1) if rest[:n] in members), None)
        within = node if isinstance(node, Call) else within
        if length is None:  # a whole list of ludemes, or a label with its value
            node = parts_of(node)[rest[0]]
            steps.append(_step(node))
            break
        node = members[rest[:length]]
        namesakes = [key for key, member in members.items() if _step(member) == _step(node)]
        steps.append(_step(node) + f"[{namesakes.index(rest[:length]) + 1}]" * (len(namesakes) > 1))
        rest = rest[length:]
    if route == (0,) and isinstance(node, Text) and _step(root) in ("game", "match"):
        steps = ["name"]
    return "/".join(steps) or _step(root), within


def _members(node: Node, route: tuple[int, ...]) -> Iterator[tuple[tuple[int, ...], Node]]:
    """The parts that a path names. It passes over labels, and over the braces round ludemes."""
    for index, part in enumerate(parts_of(node)):
        lists_calls = isinstance(part, Braces) and {type(item) for item in part.items} == {Call}
        if isinstance(part, Labelled) or lists_calls:
            yield from _members(part, (*route, index))
        else:
            yield (*route, index), part


def _step(node: Node) -> str:
    if isinstance(node, Labelled):
        return _step(node.value)
    if isinstance(node, Word | Text):
        return " ".join(node.text.split()) or '""'
    return node.head if isinstance(node, Call) else "list"
