"""A description as the labelled tree that edits work on."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ludemes.syntax.nodes import Braces, Call, Labelled, Node, Text, parts_of


@dataclass(frozen=True, slots=True, eq=False)
class Vertex:
    """A ludeme, list, word or string, together with its argument label if it has one."""

    name: str
    """Such as `(is ...)`, `{...}`, `exact:True` or `"Disc"`. Renaming is free only between equal names."""
    children: tuple[Vertex, ...]
    size: int
    node: Node
    """Without its argument label, so that its parts are the children's."""
    written: Node
    route: tuple[int, ...]
    """The indices that lead from the root to `written`."""


def vertex_of(written: Node, route: tuple[int, ...] = ()) -> Vertex:
    node, labels, inner = written, "", route
    while isinstance(node, Labelled):
        labels, inner, node = f"{labels}{node.label}:", (*inner, 0), node.value
    if isinstance(node, Call):
        name = f"({node.head} ...)"
    elif isinstance(node, Braces):
        name = "{...}"
    else:
        name = f'"{node.text}"' if isinstance(node, Text) else node.text
    children = tuple(vertex_of(part, (*inner, index)) for index, part in enumerate(parts_of(node)))
    return Vertex(labels + name, children, 1 + size_of(children), node, written, route)


def above(forest: Sequence[Vertex]) -> Vertex:
    """A root that makes one tree of several, and is no part of a game."""
    node = Braces(tuple(each.node for each in forest))
    return Vertex("", tuple(forest), 1 + size_of(forest), node, node, ())


def size_of(forest: Sequence[Vertex]) -> int:
    return sum(each.size for each in forest)


def preorder(*forest: Vertex) -> Iterator[Vertex]:
    waiting = list(forest[::-1])
    while waiting:
        vertex = waiting.pop()
        yield vertex
        waiting += vertex.children[::-1]


def postorder(tree: Vertex) -> Iterator[Vertex]:
    for child in tree.children:
        yield from postorder(child)
    yield tree


def spelling(tree: Vertex) -> list[tuple[str, int]]:
    """Equal exactly for equal trees, and it orders all others."""
    return [(each.name, each.size) for each in preorder(tree)]
