"""Reading and replacing the parts of a game that compound operators work on."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from ludemes.catalogue import (
    Feature,
    Ludeme,
    Tag,
    Value,
    WinTag,
    children,
    replace_at,
    signature,
    walk,
    with_fields,
)
from ludemes.library.arguments import as_tuple
from ludemes.library.base import Condition, Effect, Item, Moves, Then
from ludemes.library.game import GameRules
from ludemes.library.moves.for_each_piece import ForEachPiece
from ludemes.library.rules.end import End, EndIf, EndRule
from ludemes.library.rules.meta import SwapRule
from ludemes.library.rules.play import Play
from ludemes.variation import game_parts
from ludemes.variation.composing import compose
from ludemes.variation.def_use import defs_and_uses
from ludemes.variation.refusal import Reason, Refused
from ludemes.variation.values import rewrite_inside

L = TypeVar("L", bound=Ludeme)
R = TypeVar("R", bound=Ludeme)

SHAPES = (WinTag.LINE, WinTag.PATTERN)
"""Goals that can be reached again and again in one game."""
FEATS = (*SHAPES, WinTag.CONNECTION, WinTag.LOOP, WinTag.REACH, WinTag.GROUP)
"""Goals that the mover brings about with the piece just played."""
_LAST_TO_MOVE = "(if (no Moves Next) (result Mover Win))"


def require(is_so: object) -> None:
    """Refuses a game that does not suit the operator."""
    if not is_so:
        raise Refused(Reason.NOTHING_FITS)


def has(node: Ludeme, *features: Feature) -> bool:
    """Whether it offers any of them."""
    return any(feature in defs_and_uses(node).offers for feature in features)


def is_about(node: Ludeme, *tags: Tag) -> bool:
    return not _tags_in(node).isdisjoint(tags)


@lru_cache(maxsize=2048)
def _tags_in(node: Ludeme) -> frozenset[Tag]:
    return frozenset(tag for part in walk(node) for tag in part.tags)


def every(root: Ludeme, kind: type[L]) -> list[L]:
    return [node for node in walk(root) if isinstance(node, kind)]


def with_each(root: R, kind: type[L], change: Callable[[L], Value]) -> R:
    """Changes every ludeme of a kind below the root."""
    return rewrite_inside(root, lambda value, _: change(value) if isinstance(value, kind) else value)


def replaced(root: R, old: Ludeme, new: Ludeme) -> R:
    return with_each(root, type(old), lambda node: new if node == old else node)


def only_places(rules: GameRules) -> bool:
    """Whether pieces stay where they are put, so that the moves run out."""
    return not has(rules, Feature.MOVEMENT, Feature.CAPTURES, Feature.COUNTS)


def is_on_open_board(rules: GameRules) -> bool:
    """Whether each player has pieces of their own, which follow no track."""
    items = game_parts.equipment(rules)
    return any(map(game_parts.is_players_piece, items)) and not has(rules, Feature.COUNTS, Feature.TRACKS)


def with_items(rules: GameRules, *items: Item) -> GameRules:
    return game_parts.with_equipment(rules, (*game_parts.equipment(rules), *items))


def endings(rules: GameRules) -> tuple[EndRule, ...]:
    """Those of the whole game, and not of a phase."""
    return as_tuple(rules.rules.end.rules) if rules.rules.end else ()


def with_endings(rules: GameRules, new: Sequence[EndRule]) -> GameRules:
    end = with_fields(rules.rules.end, rules=tuple(new)) if rules.rules.end else End(rules=tuple(new))
    return replace_at(rules, ("rules", "end"), end)


def is_last_resort(ending: EndRule) -> bool:
    """Whether it ends a game that cannot go on."""
    if not isinstance(ending, EndIf):
        return False
    is_exhausted = any(node.form in ("is Full", "all Passed") for node in walk(ending.condition))
    return is_exhausted or is_about(ending.condition, WinTag.BLOCKING)


def with_ending(rules: GameRules, *new: EndRule) -> GameRules:
    """The first ending that holds counts, so new ones go after the game's goals and before its last resort."""
    old = endings(rules)
    at = next((index for index, ending in enumerate(old) if is_last_resort(ending)), len(old))
    return with_endings(rules, (*old[:at], *new, *old[at:]))


def with_last_resort(rules: GameRules, ending: EndRule) -> GameRules:
    return with_endings(rules, (*(each for each in endings(rules) if not is_last_resort(each)), ending))


def never_stuck(rules: GameRules) -> GameRules:
    """A player who cannot move loses, unless the game says otherwise."""
    if any(is_about(ending, WinTag.BLOCKING) and is_last_resort(ending) for ending in endings(rules)):
        return rules
    return with_endings(rules, (*endings(rules), compose(EndRule, _LAST_TO_MOVE)))


def with_feats_only_if(rules: GameRules, test: str) -> GameRules:
    """A line or an arrival is tested where the last move ended, even if a neutral piece or a seed is there."""

    def guarded(ending: EndRule) -> EndRule:
        if not isinstance(ending, EndIf) or not is_about(ending.condition, *FEATS):
            return ending
        own = compose(Condition, f"(and {test} #1)", ending.condition)
        return with_fields(ending, condition=own)

    return with_endings(rules, list(map(guarded, endings(rules)))) if endings(rules) else rules


def without_swap(rules: GameRules) -> GameRules:
    """The swap rule would be offered in the middle of a turn of several moves."""
    if (meta := rules.rules.meta) is None:
        return rules
    kept = tuple(rule for rule in children(meta) if not isinstance(rule, SwapRule))
    return replace_at(rules, ("rules", "meta"), with_fields(meta, rules=kept) if kept else None)


def with_play(rules: GameRules, change: Callable[[Moves], Moves]) -> GameRules:
    """Changes the moves of each phase."""
    return with_each(rules, Play, lambda play: with_fields(play, moves=change(play.moves)))


def followed_by(moves: Moves, effect: Effect) -> Moves:
    """The moves with one more consequence."""
    require("then" in signature(type(moves)).by_name)
    old: Any = getattr(moves, "then", None)
    if old is None:
        return with_fields(moves, then=Then(effect=effect))
    return with_fields(
        moves, then=with_fields(old, effect=compose(Effect, "(and #1 #2)", old.effect, effect))
    )


def with_consequence(rules: GameRules, effect: Effect) -> GameRules:
    return with_play(rules, lambda moves: followed_by(moves, effect))


def with_moves_on_pieces(rules: GameRules) -> GameRules:
    """The same game, with the move that `(forEach Piece MOVE)` gives to all written on each kind of piece."""
    loops = every(rules.rules, ForEachPiece)
    require(all(loop.kinds is None and loop.who is None and loop.container is None for loop in loops))
    given = list(dict.fromkeys(loop.moves for loop in loops))
    require(len(given) <= 1)
    if not given or (move := given[0]) is None:
        return rules
    taught = tuple(
        game_parts.with_moves(item, move) if game_parts.is_players_piece(item) else item
        for item in game_parts.equipment(rules)
    )
    return with_each(
        game_parts.with_equipment(rules, taught), ForEachPiece, lambda it: with_fields(it, moves=None)
    )


def with_piece_move(rules: GameRules, move: Moves) -> GameRules:
    """Each piece that has moves gains one more."""
    items = tuple(
        game_parts.with_moves(item, compose(Moves, "(or #1 #2)", own, move))
        if (own := game_parts.moves_of(item))
        else item
        for item in game_parts.equipment(rules)
    )
    require(items != game_parts.equipment(rules))
    return game_parts.with_equipment(rules, items)
