"""The forms in which a game may turn out to be a known one: its colours swapped, or set out as a relative is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ludemes.analysis import is_board
from ludemes.syntax import Braces, Call, Node, Text, Word, substituted

_OTHER = {"1": "2", "2": "1"}
SET_UP = ("meta", "start")


def variants(game: Node, relatives: Sequence[Node]) -> list[Node]:
    """Each differs from the game only in colours, board, facings, start position or swap rule."""
    forms = [game, colour_swapped(game)]
    forms += [moved for relative in relatives for form in forms for moved in _set_out_as(form, relative)]
    return list(dict.fromkeys(forms))[1:]


def colour_swapped(game: Node) -> Node:
    """The same game, begun by the other side."""
    kinds = _piece_kinds(game)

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


def _set_out_as(game: Node, relative: Node) -> Iterator[Node]:
    board = next(node for node in main_parts(relative) if is_board(node))
    moved = substituted(game, lambda node: board if is_board(node) else node)
    yield _with_set_up(moved, [*_set_up(relative, "meta"), *_set_up(game, "start")])
    own, theirs = _piece_kinds(game), _piece_kinds(relative)
    # With the relative's start, a further kind of piece would stay off the board and look idle.
    if len(own) <= len(theirs):
        names = {} if set(own) <= set(theirs) else dict(zip(theirs, own, strict=False))
        moved = _with_set_up(moved, [_renamed(rule, names) for rule in _set_up(relative, *SET_UP)])
        yield moved
        players = _first(relative, "players")
        yield substituted(moved, lambda node: players if node == _first(game, "players") else node)


def _set_up(game: Node, *heads: str) -> list[Node]:
    return [part for part in _first(game, "rules").arguments if isinstance(part, Call) and part.head in heads]


def _with_set_up(game: Node, set_up: list[Node]) -> Node:
    rules, old = _first(game, "rules"), _set_up(game, *SET_UP)
    new = Call("rules", (*set_up, *(part for part in rules.arguments if part not in old)))
    return substituted(game, lambda node: new if node == rules else node)


def _renamed(rule: Node, kinds: dict[str, str]) -> Node:
    def rename(node: Node) -> Node:
        if isinstance(node, Text) and (kind := node.text.rstrip("0123456789")) in kinds:
            return Text(kinds[kind] + node.text.removeprefix(kind))
        return node

    return substituted(rule, rename)


def _piece_kinds(game: Node) -> list[str]:
    names = [call.arguments[0] for call in main_parts(game) if call.head == "piece" and call.arguments]
    return list(dict.fromkeys(name.text.rstrip("0123456789") for name in names if isinstance(name, Text)))


def _first(game: Node, head: str) -> Call:
    return next(call for call in main_parts(game) if call.head == head)


def main_parts(node: Node) -> Iterator[Call]:
    """The parts of a game, and the items of its equipment."""
    match node:
        case Call("game" | "equipment", parts) | Braces(parts):
            for part in parts:
                yield from main_parts(part)
        case Call():
            yield node
