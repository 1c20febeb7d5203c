"""The variation operators. Each is declared with its wording, its weight and the points that suit it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from enum import Enum
from functools import lru_cache
from random import Random

from ludemes.catalogue import Ludeme, Sort, Value, children, replace_at, size, value_at
from ludemes.catalogue.declaration import Offers, Typical
from ludemes.library.base import Condition, Item, Moves
from ludemes.library.boards.kinds import Graph
from ludemes.library.game import GameRules
from ludemes.variation import game_parts
from ludemes.variation.def_use import defs_and_uses
from ludemes.variation.grafting import Graft, fits
from ludemes.variation.growing import EVEN_HANDED_ROLES, Grower, wrappers
from ludemes.variation.idioms import usual_values
from ludemes.variation.operator_registry import crossover, mutation, suitable_points
from ludemes.variation.points import CACHED_GAMES, MutationPoint, interest_of, mutation_points
from ludemes.variation.refusal import Reason, Refused
from ludemes.variation.semantics import Purpose, broadest_kind, kinds_in, purpose_of, sort_of
from ludemes.variation.values import (
    every_ludeme,
    is_call,
    ludemes_in,
    player_number,
    shape_of,
    whole_number,
    with_token,
)

_LARGEST_SHARE = 0.5
"""Replacing more of a game than this leaves little of it."""
_ALWAYS_SMALL = 8
_GRAPH_OPERATOR_CHANCE = 0.25
_TRIES = 4
_STEP = 2
_size_of_game = lru_cache(maxsize=CACHED_GAMES)(size)


def _is_part(rules: GameRules, point: MutationPoint) -> bool:
    """Whether the point holds a part of the rules, and neither most of them nor the equipment."""
    held = list(every_ludeme(point.value))
    is_small = len(held) < _ALWAYS_SMALL or len(held) <= _LARGEST_SHARE * _size_of_game(rules)
    return is_small and not any(isinstance(each, Item) for each in held)


def _is_open(rules: GameRules, point: MutationPoint) -> bool:
    """Whether the point is empty, and filling it could matter."""
    if point.value is not None:
        return False
    if offered := point.shapes[0].hint(Offers):
        is_played = not game_parts.is_piece(point.owner) or game_parts.is_players_piece(point.owner)
        return is_played and offered.feature in defs_and_uses(rules).wants
    # People attach consequences to moves, and seldom to other consequences.
    is_consequence = any(kind.unbinds for kind in kinds_in(point.shapes))
    return not (is_consequence and purpose_of(point.owner) is Purpose.EFFECT)


def _can_receive(rules: GameRules, point: MutationPoint) -> bool:
    return _is_open(rules, point) if point.value is None else _is_part(rules, point)


@crossover("takes a rule from a second parent", weight=2.5, at=_can_receive)
def cross(part: Graft, rng: Random) -> Graft:
    """The father's part replaces the mother's, or is a new argument or item."""
    return part


def _is_test_or_move(_: GameRules, point: MutationPoint) -> bool:
    return isinstance(point.value, Condition | Moves) and is_call(point.value)


@crossover("joins a second parent's rule to one of the mother's", weight=1, at=_is_test_or_move)
def cross_and_join(part: Graft, rng: Random) -> Graft:
    forms = {Purpose.CHOICE: ["or"], Purpose.EFFECT: ["and"], None: ["and", "or"]}
    return part._replace(connective=rng.choice(forms[purpose_of(part.point.value)]))


def _is_branch(rules: GameRules, point: MutationPoint) -> bool:
    return is_call(point.value) and _is_part(rules, point)


@mutation("replaces a rule with a new one", weight=3, at=_is_branch)
def regrow(rules: GameRules, point: MutationPoint, grower: Grower) -> Value | None:
    for _ in range(_TRIES):
        value = grower.grow(point)
        if value != point.value and fits(point, value):
            return value
    raise Refused(Reason.NOTHING_FITS)


def _is_graph(_: GameRules, point: MutationPoint) -> bool:
    return isinstance(point.value, Graph)


@mutation("changes the board", weight=1.5, at=_is_graph)
def retile(rules: GameRules, point: MutationPoint, grower: Grower) -> Value | None:
    """The board's graph is one point among dozens, but changes the whole game."""
    change = wrap if grower.rng.random() < _GRAPH_OPERATOR_CHANCE else regrow
    return change(rules, point, grower)


def _is_amount(_: GameRules, point: MutationPoint) -> bool:
    is_number = point.value is not None and whole_number(point.value) is not None
    return is_number and sort_of(point.value, point.shapes) in (None, Sort.AMOUNT)


@mutation("changes a number", weight=2, at=_is_amount)
def change_number(rules: GameRules, point: MutationPoint, grower: Grower) -> Value | None:
    """It moves a little, within what is typical of its slot."""
    assert point.value is not None
    old, shape = whole_number(point.value), shape_of(point.value, point.shapes)
    assert old is not None and shape is not None
    if usual_values(shape) is not None:
        return regrow(rules, point, grower)
    typical = shape.typical or Typical(1, old + _STEP)
    low, high = max(min(typical.low, old), old - _STEP), min(max(typical.high, old), old + _STEP)
    nearby = [number for number in range(low, high + 1) if number != old]
    if not nearby:
        raise Refused(Reason.NOTHING_FITS)
    new = grower.rng.choices(nearby, [1 / abs(number - old) for number in nearby])[0]
    return with_token(point.value, new)


def _is_word(_: GameRules, point: MutationPoint) -> bool:
    if isinstance(point.value, Enum) and point.value.name not in EVEN_HANDED_ROLES:
        # `P1`, `Each` and `Neutral` say whose a thing is, and the rest of the game depends on that.
        return not any(map(player_number, type(point.value)))
    return isinstance(point.value, Enum | str)


@mutation("changes a direction, a role or a result", weight=1.5, at=_is_word)
def change_word(rules: GameRules, point: MutationPoint, grower: Grower) -> Value | None:
    """Another word or name of the same kind, whatever else the slot would take."""
    same = tuple(shape for shape in point.shapes if point.value and shape_of(point.value, (shape,)))
    return regrow(rules, replace(point, shapes=same), grower)


def _is_left_out(rules: GameRules, point: MutationPoint) -> bool:
    return not point.in_list and _is_open(rules, point)


@mutation("adds an option to a rule", weight=3, at=_is_left_out)
def add_argument(rules: GameRules, point: MutationPoint, grower: Grower) -> Value | None:
    return regrow(rules, point, grower)


def _is_optional(rules: GameRules, point: MutationPoint) -> bool:
    may_go = point.slot.optional and not point.in_list and interest_of(point.slot).presence > 0
    return point.value is not None and may_go and _is_part(rules, point)


@mutation("takes an option from a rule", weight=0.5, at=_is_optional)
def drop_argument(rules: GameRules, point: MutationPoint, grower: Grower) -> None:
    return None


def _is_gap(_: GameRules, point: MutationPoint) -> bool:
    return point.is_gap and Item not in kinds_in(point.shapes)


@mutation("adds a new rule to a list", weight=2, at=_is_gap)
def add_item(rules: GameRules, point: MutationPoint, grower: Grower) -> Value | None:
    """A single item becomes a list."""
    return regrow(rules, point, grower)


def _is_gap_among_rules(rules: GameRules, point: MutationPoint) -> bool:
    return _is_gap(rules, point) and any(map(is_call, ludemes_in(value_at(rules, point.path[:-1]))))


@mutation("adds a changed copy of a rule", weight=1, at=_is_gap_among_rules)
def copy_item(rules: GameRules, gap: MutationPoint, grower: Grower) -> Value | None:
    """The copy of one of the list's items has a number and a word changed."""
    home = gap.path[:-1]
    siblings = [
        point
        for point in mutation_points(rules)
        if is_call(point.value) and (point.path == home or (point.in_list and point.path[:-1] == home))
    ]
    original = grower.rng.choice(siblings)
    copy, start = original.value, len(original.path)
    assert isinstance(copy, Ludeme)
    for at, change in ((_is_amount, change_number), (_is_word, change_word)):
        inside = (
            point for point in suitable_points(rules, at, grower.rng) if point.lies_within(original.path)
        )
        if point := next(inside, None):
            with suppress(Refused):
                copy = replace_at(copy, point.path[start:], change(rules, point, grower))
    return copy


def _is_item(_: GameRules, point: MutationPoint) -> bool:
    return point.in_list and point.value is not None and not isinstance(point.value, Item)


@mutation("takes a rule out of a list", weight=0.7, at=_is_item)
def drop_item(rules: GameRules, point: MutationPoint, grower: Grower) -> None:
    return None


def _ease_of_wrapping(_: GameRules, point: MutationPoint) -> float:
    if not is_call(point.value):
        return 0.0
    return min(1.0, sum(written.ludeme.weight for written, _ in wrappers(type(point.value))))


@mutation("puts a rule inside another", weight=1.5, at=_ease_of_wrapping)
def wrap(rules: GameRules, point: MutationPoint, grower: Grower) -> Value | None:
    """The wrapper is `and`, `or`, `not`, or any other ludeme that takes its own kind."""
    return grower.wrap(point)


def _stand_ins(point: MutationPoint) -> list[Ludeme]:
    """The arguments of a ludeme that could take its place."""
    if not is_call(point.value):
        return []
    kind = broadest_kind(type(point.value))
    return [
        each
        for each in children(point.value)
        if is_call(each) and isinstance(each, kind) and fits(point, each)
    ]


@mutation("replaces a rule with a part of it", weight=0.5, at=lambda _, point: bool(_stand_ins(point)))
def unwrap(rules: GameRules, point: MutationPoint, grower: Grower) -> Value | None:
    return grower.rng.choice(_stand_ins(point))
