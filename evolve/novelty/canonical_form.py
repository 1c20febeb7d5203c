"""What a game shares with its resized and rearranged versions."""

from __future__ import annotations

import re

from evolve.chance import digest
from evolve.novelty.variants import SET_UP, colour_swapped, main_parts
from ludemes.analysis import is_board, tiling
from ludemes.syntax import Braces, Call, Labelled, Node, Text, Word

PLAYS_LIKE = {"tri vertices": "hex"}
_OPPOSITE = str.maketrans("NESW", "SWNE")


def canonical_form(game: Node) -> str:
    """Equal for games that differ only in board size or shape, set-up, swap rule, colours or names.

    It is a hash of the rules, a space, and the tiling.
    """
    tilings = " and ".join(tiling(part) for part in main_parts(game) if is_board(part))
    rules = min(digest(_essentials(either, {})) for either in (game, colour_swapped(game)))
    return f"{rules} {PLAYS_LIKE.get(tilings, tilings)}"


def split(form: str) -> tuple[str, str]:
    """A canonical form's rules and its tiling."""
    rules, _, pattern = form.partition(" ")
    return rules, pattern


def _essentials(node: Node, names: dict[str, int]) -> list[object]:
    match node:
        case Call(_, arguments) if is_board(node):
            # The grid of a boardless game is a word, which its tiling does not tell.
            return [word.text for word in arguments if isinstance(word, Word) and word.text.isalpha()]
        case Call("result", (Word("Next"), Word("Win" | "Loss" as result))):
            return ["result", ["Mover", "Loss" if result == "Win" else "Win"]]
        case Call(head, _) if head in SET_UP:
            return []
        case Call("regions", (*owner, Braces(parts))) if len(parts) > 1 and all(map(_side, parts)):
            sides = [_side_number(_side(part), names) for part in parts]
            return ["regions", *_essentials(Braces(tuple(owner)), names), sides]
        case Call(head, arguments):
            return [head, [part for argument in arguments for part in _essentials(argument, names)]]
        case Braces(items):
            # A list of one means what its item means.
            return [part for item in items for part in _essentials(item, names)]
        case Labelled(label, value):
            return [label, *_essentials(value, names)]
        case Text(text):
            stem = re.sub(r"\d+$", "", text)
            return [(names.setdefault(stem, len(names)), text.removeprefix(stem))]
        case Word(text):
            return [text]


def _side(region: Node) -> str:
    match region:
        case Call("sites", (Word("Side"), Word(compass))):
            return compass
    return ""


def _side_number(compass: str, names: dict[str, int]) -> tuple[int, bool]:
    """Sides to be joined go by other names on another board. Only which are opposite is kept."""
    opposite = f"side {compass.translate(_OPPOSITE)}"
    if opposite in names:
        return names[opposite], True
    return names.setdefault(f"side {compass}", len(names)), False
