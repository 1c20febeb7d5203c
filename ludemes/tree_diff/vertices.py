"""A description as the labelled tree that edits work on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ludemes.syntax.nodes import Braces, Call, Labelled, Node, Text, Word, parts_of


@dataclass(frozen=True, slots=True, eq=False)
class Vertex:
    """A ludeme, list, word or string, together with its argument label if it has one."""

    name: str
    """Such as `(is ...)`, `{...}`, `exact:True` or `"Disc"`. Renaming is free only between equal names."""
    children: tuple[Vertex, ...]
    size: int
    written: Node
    node: Node
    """What is written, less its label."""
    label: str = ""

    def equals(self, other: Vertex) -> bool:
        return self.size == other.size and spelling(self) == spelling(other)


def vertex_of(written: Node) -> Vertex:
    node, label = written, ""
    while isinstance(node, Labelled):
        label += f"{node.label}:"
        node = node.value
    if isinstance(node, Call):
        name = f"({node.head} ...)"
    elif isinstance(node, Braces):
        name = "{...}"
    else:
        name = f'"{node.text}"' if isinstance(node, Text) else node.text
    children = tuple(map(vertex_of, parts_of(node)))
    return Vertex(label + name, children, 1 + sum(child.size for child in children), written, node, label)


def above(forest: Sequence[Vertex]) -> Vertex:
    """A root that makes one tree of several, and is no part of a game."""
    return Vertex("", tuple(forest), 1 + sum(tree.size for tree in forest), Braces(()), Braces(()))


def preorder(tree: Vertex) -> Iterator[Vertex]:
    waiting = [tree]
    while waiting:
        vertex = waiting.pop()
        yield vertex
        waiting += vertex.children[::-1]


def postorder(tree: Vertex) -> Iterator[Vertex]:
    for child in tree.children:
        yield from postorder(child)
    yield tree


def spelling(tree: Vertex) -> tuple[tuple[str, int], ...]:
    """Equal exactly for equal trees, and it orders all others."""
    return tuple((each.name, each.size) for each in preorder(tree))


def paths(root: Vertex) -> dict[Vertex, str]:
    """The path of each vertex, such as "rules/end/if[2]/is". It passes over the braces round ludemes."""
    found = {root: _step(root)}

    def name_within(parent: Vertex, prefix: str) -> None:
        members: list[Vertex] = []
        for child in parent.children:
            found[child] = prefix + _step(child)
            members += child.children if _lists_ludemes(child) else [child]
        totals, seen = Counter(map(_step, members)), Counter[str]()
        for member in members:
            step = _step(member)
            seen[step] += 1
            found[member] = f"{prefix}{step}[{seen[step]}]" if totals[step] > 1 else prefix + step
            name_within(member, f"{found[member]}/")

    name_within(root, "")
    if found[root] in ("game", "match") and root.children and isinstance(root.children[0].written, Text):
        found[root.children[0]] = "name"
    return found


def _lists_ludemes(vertex: Vertex) -> bool:
    return isinstance(vertex.node, Braces) and {type(item) for item in vertex.node.items} == {Call}


def _step(vertex: Vertex) -> str:
    match vertex.node:
        case Call(head):
            return head
        case Word(text) | Text(text):
            return " ".join(text.split()) or '""'
    return "list"
