"""From ludemes back to syntax and text."""

from __future__ import annotations

from decimal import Decimal
from enum import Enum

from ludemes.catalogue.declaration import Ludeme
from ludemes.catalogue.signatures import signature
from ludemes.catalogue.trees import Value
from ludemes.syntax import format_node, one_line
from ludemes.syntax.nodes import Braces, Call, Labelled, Node, Text, Word


def to_syntax(value: Value) -> Node:
    """The syntax that binds to this ludeme."""
    if isinstance(value, Ludeme):
        written = signature(type(value))
        arguments: list[Node] = [Word(keyword) for keyword in written.keywords]
        for slot in written.slots:
            if (inner := getattr(value, slot.name)) is not None:
                arguments.append(Labelled(slot.label, to_syntax(inner)) if slot.label else to_syntax(inner))
        return Call(written.head, tuple(arguments), value.place) if written.head else arguments[0]
    if isinstance(value, tuple):
        return Braces(tuple(map(to_syntax, value)))
    if isinstance(value, Enum):
        return Word(str(value.value))
    if isinstance(value, float):
        return Word(format(Decimal(repr(value)), "f").removesuffix(".0"))
    return Text(value) if isinstance(value, str) else Word(str(value))


def to_text(value: Value) -> str:
    """Ludii text, laid out for people."""
    return format_node(to_syntax(value))


def to_line(value: Value) -> str:
    """Ludii text on one line with single spaces: the same for equal trees."""
    return one_line(to_syntax(value))
