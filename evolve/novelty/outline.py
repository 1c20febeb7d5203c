"""What a game shares with its resized and rearranged versions."""

from __future__ import annotations

import re

from evolve.chance import digest
from ludemes.syntax.nodes import Braces, Call, Labelled, Node, Text, Word

TILINGS = {"square": "square", "rectangle": "square", "hex": "hex", "tri": "tri"}
SET_UP = ("meta", "start")


def outline(game: Node) -> str:
    """Equal for games that differ only in board size or shape, set-up, swap rule, or names."""
    return digest(_sketch(game, {}))


def _sketch(node: Node, names: dict[str, int]) -> list[object]:
    match node:
        case Call("board", _):
            return _tilings(node)
        case Call("result", (Word("Next"), Word("Win" | "Loss" as result))):
            return ["result", ["Mover", "Loss" if result == "Win" else "Win"]]
        case Call(head, _) if head in SET_UP:
            return []
        case Call(head, arguments):
            return [head, [part for argument in arguments for part in _sketch(argument, names)]]
        case Braces(items):
            # A list of one means what its item means.
            return [part for item in items for part in _sketch(item, names)]
        case Labelled(label, value):
            return [label, *_sketch(value, names)]
        case Text(text):
            stem = re.sub(r"\d+$", "", text)
            return [(names.setdefault(stem, len(names)), text.removeprefix(stem))]
        case Word(text):
            return [text]


def _tilings(node: Node) -> list[object]:
    """The kinds of cell that a board is made of, and whether play is on something other than cells."""
    match node:
        case Call(head, _) if head in TILINGS:
            return [TILINGS[head]]
        case Call(_, inner) | Braces(inner):
            return [tiling for part in inner for tiling in _tilings(part)]
        case Labelled("use", Word(kind)) if kind != "Cell":
            return [kind]
    return []
