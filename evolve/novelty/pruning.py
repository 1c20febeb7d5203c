"""Removing the parts of a game that make no difference."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from evolve.novelty.tiling import is_board
from ludemes.syntax.nodes import Braces, Call, Labelled, Node, Word

JOINERS = ("and", "or", "union", "difference", "intersection")
"""With one operand left, these give way to it."""
LISTS = ("end", "start")
OPTIONAL = ("then", "end", "regions", "hand")
SITE_KEEPERS = ("rotate", "shift", "scale", "skew", "renumber", "recoordinate", "wrap")


def prune(game: Node, plays_the_same: Callable[[Node], bool]) -> Node:
    """The game less each part that it plays the same without."""
    kept, options = 0, list(simplifications(game))
    while kept < len(options):
        if plays_the_same(options[kept]):
            game = options[kept]
            kept, options = 0, list(simplifications(game))
        else:
            kept += 1
    return game


def simplifications(node: Node) -> Iterator[Node]:
    """Each way to drop one rule, operand, effect, facing, board operator or piece of equipment. Not all are valid."""
    match node:
        case Call() if is_board(node):
            yield from _without_operator(node)
        case Call("players", (Braces(seats),)):
            yield Call("players", (Word(str(len(seats))),))
        case Call(head, arguments):
            if head in JOINERS or head in LISTS:
                yield from _without_one(node)
            yield from (Call(head, simpler) for simpler in _one_simplified(arguments))
        case Braces(items):
            yield from map(Braces, _one_simplified(items))
        case Labelled(label, value):
            yield from (Labelled(label, simpler) for simpler in simplifications(value))


def _without_operator(graph: Call) -> Iterator[Node]:
    """Only operators that keep the sites go, so that a board stays within a run's range of sizes."""
    if graph.head in SITE_KEEPERS:
        yield graph.arguments[-1]
    for index, inner in enumerate(graph.arguments):
        if isinstance(inner, Call):
            for simpler in _without_operator(inner):
                yield Call(graph.head, (*graph.arguments[:index], simpler, *graph.arguments[index + 1 :]))


def _one_simplified(nodes: tuple[Node, ...]) -> Iterator[tuple[Node, ...]]:
    for index, node in enumerate(nodes):
        before, after = nodes[:index], nodes[index + 1 :]
        if isinstance(node, Call) and _droppable(node, before + after):
            yield before + after
        for simpler in simplifications(node):
            yield (*before, simpler, *after)


def _droppable(node: Call, siblings: tuple[Node, ...]) -> bool:
    if node.head == "piece":
        return any(isinstance(one, Call) and one.head == "piece" for one in siblings)
    # An `apply` that spells out a default capture helps the reader.
    return node.head in OPTIONAL or (node.head == "apply" and not node.arguments)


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
            yield Call(call.head, rest) if call.head in LISTS else rest[0]
