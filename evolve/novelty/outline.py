"""What a game shares with its resized and rearranged versions."""

from __future__ import annotations

import re

from evolve.chance import digest
from evolve.novelty.disguises import SET_UP, colour_swapped
from evolve.novelty.tiling import is_board, tiling
from ludemes.syntax.nodes import Braces, Call, Labelled, Node, Text, Word

PLAYS_LIKE = {"tri vertices": "hex"}


def outline(game: Node) -> str:
    """Equal for games that differ only in board size or shape, set-up, swap rule, colours or names.

    It is a hash of the rules, a space, and the tiling.
    """
    tilings = " and ".join(map(tiling, _boards(game)))
    rules = min(digest(_sketch(form, {})) for form in (game, colour_swapped(game)))
    return f"{rules} {PLAYS_LIKE.get(tilings, tilings)}"


def split(sketch: str) -> tuple[str, str]:
    """An outline's rules and its tiling."""
    rules, _, pattern = sketch.partition(" ")
    return rules, pattern


def _boards(node: Node) -> list[Call]:
    match node:
        case Call() if is_board(node):
            return [node]
        case Call("game" | "equipment", parts) | Braces(parts):
            return [board for part in parts for board in _boards(part)]
    return []


def _sketch(node: Node, names: dict[str, int]) -> list[object]:
    match node:
        case Call() if is_board(node):
            return []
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
