"""Keeping a two-player set-up fair: what changes for one player changes, mirrored, for the other."""

from __future__ import annotations

from enum import Enum
from typing import TypeVar

from engine.board import Compass
from ludemes.catalogue import Ludeme, Value
from ludemes.catalogue.declaration import Sort
from ludemes.catalogue.signatures import Shape
from ludemes.library.base import Item
from ludemes.library.game import GameRules
from ludemes.variation import game_parts
from ludemes.variation.def_use import defs_and_uses
from ludemes.variation.game_parts import equipment, start_rules, with_equipment, with_start_rules
from ludemes.variation.geometry import geometry_of
from ludemes.variation.refusal import Reason, Refused
from ludemes.variation.values import parts, player_number, rewrite_inside, whole_number, with_token

L = TypeVar("L", bound=Ludeme)

_POINTS = [point.value for point in Compass]
_PAIRS = [("Top", "Bottom"), ("Left", "Right"), *zip(_POINTS[:8], _POINTS[8:], strict=True)]
_OPPOSITES = dict(_PAIRS) | {second: first for first, second in _PAIRS}


def keep_symmetry(before: GameRules, after: GameRules) -> GameRules:
    """Gives the other player's start rules and equipment the change that one player's got."""
    if game_parts.player_count(after) != 2:
        return after
    items = _balanced(equipment(before), equipment(after), after)
    placed = _balanced(start_rules(before), start_rules(after), after)
    if _shared_sites(placed) > _shared_sites(start_rules(before)):
        raise Refused(Reason.POINTLESS, "two pieces would start on one site")
    return with_start_rules(with_equipment(after, items), placed)


def _shared_sites(steps: tuple[Ludeme, ...]) -> int:
    named = [label for step in steps for label in defs_and_uses(step).mentioned(Sort.COORDINATE)]
    return len(named) - len(set(named))


def mirrored(node: L, rules: GameRules) -> L:
    """The same rule for the other player, with the board turned half round."""

    def turn(value: Value, shape: Shape) -> Value:
        if isinstance(value, Enum):
            return type(value).__members__.get(_OPPOSITES.get(value.name, ""), value)
        if shape.sort is Sort.COORDINATE and isinstance(value, str):
            board = geometry_of(game_parts.board(rules))
            return board.labels[board.opposite(board.labels.index(value))] if value in board.labels else value
        if shape.sort is Sort.SITE and (site := whole_number(value)) is not None:
            board = geometry_of(game_parts.board(rules))
            return with_token(value, board.opposite(site)) if 0 <= site < len(board.labels) else value
        return value

    turned = rewrite_inside(node, turn)
    names_a_role = any(player_number(value) for value, _ in parts(node))
    if turned == node and not names_a_role:
        raise Refused(Reason.POINTLESS, "both players' pieces would start on the same sites")
    return rewrite_inside(turned, _other_player)


def _other_player(value: Value, shape: Shape) -> Value:
    player = _player_in(value, shape)
    if player is None:
        return value
    if isinstance(value, Enum):
        return type(value)[f"P{3 - player}"]
    return f"{game_parts.split_name(str(value))[0]}{3 - player}"


def _player_in(value: Value, shape: Shape) -> int | None:
    named = shape.sort is Sort.PIECE_NAME and isinstance(value, str)
    player = game_parts.split_name(str(value))[1] if named else player_number(value)
    return player if player in (1, 2) else None


def owner_of(node: Ludeme) -> int | None:
    """The first player that a rule names."""
    return next((player for value, shape in parts(node) if (player := _player_in(value, shape))), None)


def _role(node: Ludeme) -> object:
    """What two players' rules share if they are counterparts. A fox is no counterpart of a goose."""
    if isinstance(node, Item) and game_parts.is_piece(node):
        return game_parts.kind_of(node), game_parts.moves_of(node)
    names = defs_and_uses(node).mentioned(Sort.PIECE_NAME)
    return type(node), [game_parts.split_name(name)[0] for name in names]


def _balanced(old: tuple[L, ...], new: tuple[L, ...], rules: GameRules) -> tuple[L, ...]:
    if old == new:
        return new
    added = [each for each in new if each not in old and owner_of(each)]
    removed = [each for each in old if each not in new and owner_of(each)]
    first, second = ([each for each in old if owner_of(each) == player] for player in (1, 2))
    if len({owner_of(each) for each in added + removed}) != 1 or [*map(_role, first)] != [
        *map(_role, second)
    ]:
        return new
    stale = [
        a if b in removed else b for a, b in zip(first, second, strict=True) if a in removed or b in removed
    ]
    result: list[L] = []
    for each in new:
        if each in added:
            result += sorted([each, mirrored(each, rules)], key=lambda twin: owner_of(twin) or 0)
        elif each not in stale:
            result.append(each)
    return tuple(result)
