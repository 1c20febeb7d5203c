"""Whether a game can be played with the board, pieces and dice that a designer owns."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple, TypeAlias

import ludemes
from engine import Piece, PlayError
from engine.inspection import setup_of
from evolve.brief.table import Brief, Miss
from evolve.brief.wording import HUNT
from ludemes.catalogue import to_line
from ludemes.rules import GameRules
from ludemes.variation import Refused, fitting, game_parts, set_up_only

SIDES = 1, 2

Census: TypeAlias = Counter[tuple[str, int]]
"""Pieces by name and state. Two that differ only in state must still look different on the table."""


class Start(NamedTuple):
    pieces: tuple[Piece, ...] = ()
    dice: tuple[int, ...] = ()
    """The number of faces of each."""
    sites: int = 0


def owner(name: str) -> int | None:
    """The side that a piece belongs to, if either."""
    number = game_parts.split_name(name)[1]
    return number if number in SIDES else None


def census(pieces: Iterable[Piece]) -> Census:
    found = Census()
    for piece in pieces:
        found[(piece.name, piece.state) if owner(piece.name) else ("", 0)] += piece.count
    return found


def start_of(rules: GameRules) -> Start:
    """Empty for a game that cannot be set up, which its playtest will say."""
    return _start(set_up_only(rules))


@lru_cache(maxsize=256)
def _start(rules: GameRules) -> Start:
    with suppress(ludemes.LudemeError, PlayError), ludemes.load(rules) as game:
        state = game.start()
        return Start(state.pieces(), tuple(len(die.faces) for die in setup_of(state).dice), len(game.board))
    return Start()


def armies(rules: GameRules) -> tuple[Counter[object], Counter[object]]:
    """Each side's pieces at the start. Those that move alike are of one kind, whatever they are called."""
    moves = {
        name: game_parts.moves_of(item) or game_parts.kind_of(item)
        for item in game_parts.equipment(rules)
        for name in game_parts.names_of(item, len(SIDES))
    }
    found = Counter[object](), Counter[object]()
    for piece in start_of(rules).pieces:
        if side := owner(piece.name):
            found[side - 1][moves.get(piece.name)] += piece.count
    return found


def unmatched_share(rules: GameRules) -> float:
    """Of both sides' pieces, those that have no counterpart on the other side."""
    first, second = armies(rules)
    return ((first - second) + (second - first)).total() / max((first + second).total(), 1)


def is_hunt(rules: GameRules) -> bool:
    """Whether one side starts with at most two thirds as many pieces as the other."""
    few, many = sorted(army.total() for army in armies(rules))
    return many > 0 and 3 * few <= 2 * many


def misses(brief: Brief, rules: GameRules) -> Iterator[Miss]:
    """Those that show before a move is made."""
    if not _has_board(brief, rules):
        yield Miss("board", f"it is played on {to_line(game_parts.board(rules))}")
    if brief.lists_pieces:
        yield from shortages(brief, census(start_of(rules).pieces), "the start")
    if (owned := brief.dice_owned) and (needed := start_of(rules).dice):
        count, faces = owned
        # A die with six faces serves as one with two or three.
        if short := max(len(needed) - count, 0) + sum(faces % each > 0 for each in needed):
            rolled = " and ".join(f"{many}d{each}" for each, many in Counter(needed).items())
            yield Miss("dice", f"it rolls {rolled}", short)


def shortages(brief: Brief, needed: Census, when: str) -> Iterator[Miss]:
    for side in SIDES:
        counts = sorted((count for (name, _), count in needed.items() if owner(name) == side), reverse=True)
        pairs = zip_longest(counts, sorted(brief.pieces or (), reverse=True), fillvalue=0)
        if short := sum(max(count - owned, 0) for count, owned in pairs):
            kinds = f", of {len(counts)} kinds," * (len(counts) > 1)
            yield Miss(
                "pieces", f"{when} takes {' + '.join(map(str, counts))}{kinds} for player {side}", short
            )
    if (short := needed["", 0] - (brief.shared_pieces or 0)) > 0:
        yield Miss("shared_pieces", f"{when} takes {needed['', 0]}", short)


def fitted(brief: Brief, rules: GameRules) -> GameRules:
    """The game on the brief's board, starting with no more pieces than are owned. One that cannot be is unchanged."""
    with suppress(Refused):
        moved = rules if _has_board(brief, rules) else fitting.on_board(rules, brief.boards[0])
        while (name := _surplus(brief, moved)) is not None:
            start = start_of(moved)
            sites = [piece.site for piece in start.pieces if piece.name == name and piece.site < start.sites]
            moved = fitting.with_fewer(moved, name, sites)
        return moved
    return rules


def _surplus(brief: Brief, rules: GameRules) -> str | None:
    """A piece of which there are too many. To make a hunt, the side that has the first move gives some up."""
    if brief.lists_pieces and (name := _beyond_supply(brief, start_of(rules))) is not None:
        return name
    if HUNT in brief.include and not is_hunt(rules):
        return next(
            (name for (name, _), _ in census(start_of(rules).pieces).most_common() if owner(name) == 1), None
        )
    return None


def _beyond_supply(brief: Brief, start: Start) -> str | None:
    needed = census(start.pieces)
    for side in SIDES:
        army = [(name, count) for (name, _), count in needed.most_common() if owner(name) == side]
        for (name, count), owned in zip(army, sorted(brief.pieces or (), reverse=True), strict=False):
            if count > owned:
                return name
    if needed["", 0] > (brief.shared_pieces or 0):
        return next(piece.name for piece in start.pieces if not owner(piece.name))
    return None


def _has_board(brief: Brief, rules: GameRules) -> bool:
    board = game_parts.board(rules)
    return not brief.boards or any(fitting.with_rules_of(each, board) == board for each in brief.boards)
