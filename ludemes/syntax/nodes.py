"""The untyped tree that reading gives: any ludeme reads, known or not."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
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


def substituted(node: Node, change: Callable[[Node], Node]) -> Node:
    """From the outside in. Where `change` gives another node, nothing inside that is changed further."""
    if (changed := change(node)) is not node:
        return changed
    match node:
        case Call(_, arguments):
            return replace(node, arguments=tuple(substituted(part, change) for part in arguments))
        case Braces(items):
            return replace(node, items=tuple(substituted(item, change) for item in items))
        case Labelled(_, value):
            return replace(node, value=substituted(value, change))
    return node
