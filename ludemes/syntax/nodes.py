"""The untyped tree that reading gives: any ludeme reads, known or not."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

from ludemes.errors import Place


@dataclass(frozen=True, slots=True)
class Word:
    """A bare token: `Mover`, `True`, `3`, `-0.5`."""

    text: str
    place: Place | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Text:
    """A quoted string, without its quotes."""

    text: str
    place: Place | None = field(default=None, compare=False, repr=False)
    defines: Collection[str] = field(default=(), compare=False, repr=False)
    """The names that it could have called. Only binding can tell that it was meant for one of them."""


@dataclass(frozen=True, slots=True)
class Call:
    """`(head arguments...)`. The place is that of the head."""

    head: str
    arguments: tuple[Node, ...]
    place: Place | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Braces:
    """`{items...}`."""

    items: tuple[Node, ...]
    place: Place | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Labelled:
    """`label:value`."""

    label: str
    value: Node
    place: Place | None = field(default=None, compare=False, repr=False)


Node: TypeAlias = Word | Text | Call | Braces | Labelled


def parts_of(node: Node) -> tuple[Node, ...]:
    """The nodes directly inside it."""
    if isinstance(node, Call):
        return node.arguments
    if isinstance(node, Braces):
        return node.items
    return (node.value,) if isinstance(node, Labelled) else ()


def descendants(node: Node) -> Iterator[Node]:
    """The node and all inside it, as written."""
    yield node
    for part in parts_of(node):
        yield from descendants(part)


def with_parts(node: Node, parts: Iterable[Node]) -> Node:
    """The same node with others directly inside it."""
    if isinstance(node, Call):
        return Call(node.head, tuple(parts), node.place)
    if isinstance(node, Braces):
        return Braces(tuple(parts), node.place)
    return Labelled(node.label, next(iter(parts)), node.place) if isinstance(node, Labelled) else node


def substituted(node: Node, change: Callable[[Node], Node]) -> Node:
    """From the outside in. Where `change` gives another node, nothing inside that is changed further."""
    if (changed := change(node)) is not node:
        return changed
    return with_parts(node, (substituted(part, change) for part in parts_of(node)))


def unlabelled(node: Node) -> tuple[str | None, Node]:
    return (node.label, node.value) if isinstance(node, Labelled) else (None, node)
