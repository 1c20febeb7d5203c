"""Removing the parts of a game's end rules that make no difference."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from ludemes.syntax.nodes import Braces, Call, Labelled, Node

CONNECTIVES = ("and", "or")


def prune(game: Node, plays_the_same: Callable[[Node], bool]) -> Node:
    """The game less every end rule, and every operand in one, that it plays the same without."""
    kept = 0
    while kept < len(options := list(simplifications(game))):
        if plays_the_same(options[kept]):
            game = options[kept]
        else:
            kept += 1
    return game


def simplifications(node: Node, in_end: bool = False) -> Iterator[Node]:
    """Each way to drop one end rule, or one operand of an `and` or `or` within one."""
    match node:
        case Call(head, arguments):
            if head == "end" or (in_end and head in CONNECTIVES):
                yield from _without_one(node)
            for changed in _one_simplified(arguments, in_end or head == "end"):
                yield replace(node, arguments=changed)
            for index, argument in enumerate(arguments):
                if head in ("phase", "rules") and isinstance(argument, Call) and argument.head == "end":
                    yield replace(node, arguments=arguments[:index] + arguments[index + 1 :])
        case Braces(items):
            yield from map(Braces, _one_simplified(items, in_end))
        case Labelled(label, value):
            yield from (Labelled(label, simpler) for simpler in simplifications(value, in_end))


def _one_simplified(nodes: tuple[Node, ...], in_end: bool) -> Iterator[tuple[Node, ...]]:
    for index, node in enumerate(nodes):
        for simpler in simplifications(node, in_end):
            yield (*nodes[:index], simpler, *nodes[index + 1 :])


def _without_one(call: Call) -> Iterator[Node]:
    parts = call.arguments
    if len(parts) == 1 and isinstance(parts[0], Braces):
        parts = parts[0].items
    if len(parts) < 2:
        return
    # Later parts first: of two that are alike, the first stays.
    for index in reversed(range(len(parts))):
        rest = parts[:index] + parts[index + 1 :]
        if len(rest) > 1:
            yield Call(call.head, (Braces(rest),))
        else:
            yield Call(call.head, rest) if call.head == "end" else rest[0]
