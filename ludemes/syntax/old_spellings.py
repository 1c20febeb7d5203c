"""Spellings from before Ludii 1.3, rewritten as today's."""

from __future__ import annotations

from ludemes.syntax.ludi_dialect import is_ludi_board, is_ludi_game, modern_board, modern_game
from ludemes.syntax.nodes import Braces, Call, Labelled, Node, Word, parts_of, with_parts

_TRUTHS = {"true": "True", "false": "False"}


def modernise(call: Call) -> Call:
    """The same call in today's words. What is rewritten keeps its place, for errors to point at."""
    if is_ludi_game(call):
        return modern_game(call)
    if is_ludi_board(call):
        return modern_board(call)
    arguments, place = tuple(map(modernise_node, call.arguments)), call.place
    match call.head, arguments:
        case "morris", (rings, *rest) if not isinstance(rings, Labelled):
            return Call(
                "concentric", (Word("Square", place), Labelled("rings", rings, rings.place), *rest), place
            )
        case "circle", (Word() | Call() as cells, *rest):
            return Call("concentric", (Braces((cells,), cells.place), *rest), place)
        case "circle", (Braces(), *_):
            return Call("concentric", arguments, place)
        case "shape", (first, *_) if first != Word("square"):
            return Call("regular", arguments, place)
    return Call(call.head, arguments, place)


def modernise_node(node: Node) -> Node:
    if isinstance(node, Call):
        return modernise(node)
    if isinstance(node, Word):
        return Word(_TRUTHS[node.text], node.place) if node.text in _TRUTHS else node
    return with_parts(node, map(modernise_node, parts_of(node)))
