"""What a game shares with its variants: its rules, less their numbers, directions, names and set-up."""

from __future__ import annotations

import re
from collections.abc import Iterator

from evolve.chance import digest
from evolve.similarity.profiles import DIRECTIONS
from ludemes.analysis import is_board, tiling
from ludemes.catalogue import split_form
from ludemes.syntax import Braces, Call, Labelled, Node, Text, Word, substituted

PLAYS_LIKE = {"tri vertices": "hex"}
SET_UP = ("meta", "start")
_SIDES = {f"sites {side}" for side in ("Top", "Bottom", "Left", "Right", "Side")}
_UNORDERED = {"and", "or", "union", "intersection", "equipment"}
_NUMBER, _COORDINATE = re.compile(r"-?[\d.]+"), re.compile(r"[A-Z]\d+")
_OTHER = {"1": "2", "2": "1"}


def canonical_form(game: Node) -> str:
    """Equal for games that differ only in board size or shape, set-up, numbers, directions, colours or names.

    It is a hash of the rules, a space, and the tiling.
    """
    tilings = " and ".join(_tiling(part) for part in main_parts(game) if is_board(part))
    rules = min(digest(_essentials(either, {})) for either in (game, colour_swapped(game)))
    return f"{rules} {PLAYS_LIKE.get(tilings, tilings)}"


def split(form: str) -> tuple[str, str]:
    """A canonical form's rules and its tiling."""
    rules, _, pattern = form.partition(" ")
    return rules, pattern


def shape(part: Call) -> str:
    """The same for parts of games that differ only in numbers, directions and names."""
    return repr(_essentials(part, {}) or part.head)


def _tiling(board: Call) -> str:
    """The grid of a boardless game is a word, which its tiling does not tell."""
    words = [word.text for word in board.arguments if isinstance(word, Word) and word.text.isalpha()]
    return " ".join([tiling(board), *words])


def _essentials(node: Node, names: dict[str, int]) -> list[object]:
    match node:
        case Call(head, _) if head in SET_UP or head == "players" or is_board(node):
            return []
        case Call("regions" | "map" as head, _):
            return [head]
        case Call("result", (Word("Next"), Word("Win" | "Loss" as result))):
            return [["result", "Mover", "Loss" if result == "Win" else "Win"]]
        case Call():
            form, arguments = split_form(node)
            parts = [part for argument in arguments for part in _essentials(argument, names)]
            if form == "directions" and not parts:
                return []
            parts = sorted(parts, key=repr) if form in _UNORDERED else parts
            return [["sites Side" if form in _SIDES else form, *parts]]
        case Braces(items):
            # A list of one means what its item means.
            return [part for item in items for part in _essentials(item, names)]
        case Labelled(label, value):
            # A line of exactly five is a line with another number.
            parts = [] if label == "exact" else _essentials(value, names)
            return [[label, *parts]] if parts else []
        case Text(text) if _COORDINATE.fullmatch(text):
            return ["#"]
        case Text(text):
            stem = re.sub(r"\d+$", "", text)
            return [(names.setdefault(stem, len(names)), text.removeprefix(stem))]
        case Word(text):
            return [] if text in DIRECTIONS else ["#" if _NUMBER.fullmatch(text) else text]


def colour_swapped(game: Node) -> Node:
    """The same game, begun by the other side."""
    names = [call.arguments[0] for call in main_parts(game) if call.head == "piece" and call.arguments]
    kinds = {name.text.rstrip("0123456789") for name in names if isinstance(name, Text)}

    def swap(node: Node) -> Node:
        match node:
            case Word("P1" | "P2" as role):
                return Word(f"P{_OTHER[role[1]]}")
            case Text(name) if name[:-1] in kinds and name[-1:] in _OTHER:
                return Text(name[:-1] + _OTHER[name[-1]])
            case Call("players", (Braces(seats),)):
                return Call("players", (Braces(seats[::-1]),))
        return node

    return substituted(game, swap)


def main_parts(node: Node) -> Iterator[Call]:
    """The parts of a game, and the items of its equipment."""
    match node:
        case Call("game" | "equipment", parts) | Braces(parts):
            for part in parts:
                yield from main_parts(part)
        case Call():
            yield node
