"""The ways to change a game. Each proposes one edit, or raises `Refused`."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from enum import Enum
from functools import lru_cache, partial
from random import Random
from typing import TypeAlias

from evolve.variation import genome
from ludemes.catalogue import Ludeme, Path, Sort, Value, replace_at, size, walk
from ludemes.catalogue.declaration import Offers, Typical
from ludemes.rules import Condition, GameRules, Graph, Item, Moves
from ludemes.variation import (
    Graft,
    Grower,
    MutationPoint,
    Reason,
    Refused,
    check_fit,
    game_parts,
    mutation_points,
)
from ludemes.variation.def_use import defs_and_uses
from ludemes.variation.growing import EVEN_HANDED_ROLES, wrappers
from ludemes.variation.idioms import idioms_for, idioms_of, usual_values
from ludemes.variation.points import CACHED_GAMES, interest_of
from ludemes.variation.semantics import Purpose, family, kinds_in, ludemes_in, purpose_of, sort_of
from ludemes.variation.values import is_leaf, player_number, shape_of, whole_number, with_token

_LARGEST_SHARE = 0.5
"""Replacing more of a game than this leaves little of it."""
_ALWAYS_SMALL = 8
_FULL_INTEREST = 2.0
"""The interest at which a spot that DEAP proposes is always accepted."""
_AWAY_CHANCE = 0.4
_FOREIGN_CHANCE = 0.05
_OPERATOR_CHANCE = 0.25
_TRIES = 4
_STEP = 2
_size_of_game = lru_cache(maxsize=CACHED_GAMES)(size)


Crossover: TypeAlias = Callable[[GameRules, GameRules, Random], Graft]
Mutation: TypeAlias = Callable[[GameRules, Random], Graft]


def cross(mother: GameRules, father: GameRules, rng: Random) -> Graft:
    """Takes a subtree of the father's, in place of one of the mother's or as a new argument or item."""
    target, source = genome.cross_point(mother, father, _can_receive, partial(_appeal, mother), rng)
    return Graft(target, source.value, father)


def cross_and_join(mother: GameRules, father: GameRules, rng: Random) -> Graft:
    """Joins a test, move or effect of the father's to one of the mother's with `and` or `or`."""
    target, source = genome.cross_point(mother, father, _can_join, partial(_appeal, mother), rng)
    forms = {Purpose.CHOICE: ["or"], Purpose.EFFECT: ["and"], None: ["and", "or"]}[purpose_of(target.value)]
    return Graft(target, source.value, father, rng.choice(forms))


def regrow(rules: GameRules, rng: Random) -> Graft:
    """Replaces a subtree with a newly grown one."""
    spot = genome.mutation_point(rules, _is_branch, lambda spot: spot.interest / _FULL_INTEREST, rng)
    return _grown(rules, spot, rng)


def retile(rules: GameRules, rng: Random) -> Graft:
    """Regrows or wraps the board's graph, which is one spot among dozens but changes the whole game."""
    spot = _choose(rules, lambda spot: isinstance(spot.value, Graph), rng)
    if rng.random() < _OPERATOR_CHANCE:
        return Graft(spot, Grower(rules, rng).wrap(spot))
    return _grown(rules, spot, rng)


def change_number(rules: GameRules, rng: Random) -> Graft:
    """Moves an amount a little, within what is typical of its slot."""
    return _nudged(rules, _choose(rules, _is_amount, rng), rng)


def change_word(rules: GameRules, rng: Random) -> Graft:
    """Changes an attribute or a name: a direction, a result, a role, a coordinate."""
    return _reworded(rules, _choose(rules, _is_attribute, rng), rng)


def add_argument(rules: GameRules, rng: Random) -> Graft:
    """Gives an optional argument that was left out."""
    return _grown(rules, _choose(rules, lambda spot: not spot.in_list and _is_open(rules, spot), rng), rng)


def drop_argument(rules: GameRules, rng: Random) -> Graft:
    """Leaves out an optional argument."""

    def is_optional(spot: MutationPoint) -> bool:
        may_go = spot.slot.optional and not spot.in_list and interest_of(spot.slot).presence > 0
        return spot.value is not None and may_go and _is_part(rules, spot)

    return Graft(_choose(rules, is_optional, rng), None)


def add_item(rules: GameRules, rng: Random) -> Graft:
    """Adds a newly grown item to a list, or makes a list of a single item."""
    return _grown(rules, _choose(rules, _is_gap, rng), rng)


def copy_item(rules: GameRules, rng: Random) -> Graft:
    """Adds a copy of one of a list's items with a number and a word changed."""
    gap = _choose(rules, lambda spot: _is_gap(spot) and bool(kinds_in(spot.shapes)), rng)
    home = gap.path[:-1]

    def is_sibling(spot: MutationPoint) -> bool:
        is_item = spot.path == home or (spot.in_list and spot.path[:-1] == home)
        return is_item and isinstance(spot.value, Ludeme) and not is_leaf(spot.value)

    original = _choose(rules, is_sibling, rng)
    copy, start = original.value, len(original.path)
    assert isinstance(copy, Ludeme)
    for is_wanted, change in ((_is_amount, _nudged), (_is_attribute, _reworded)):
        with suppress(Refused):
            edit = change(rules, _choose(rules, is_wanted, rng, original.path), rng)
            copy = replace_at(copy, edit.spot.path[start:], edit.value)
    return Graft(gap, copy)


def drop_item(rules: GameRules, rng: Random) -> Graft:
    """Takes an item out of a list."""

    def is_item(spot: MutationPoint) -> bool:
        return spot.in_list and spot.value is not None and not isinstance(spot.value, Item)

    return Graft(_choose(rules, is_item, rng), None)


def wrap(rules: GameRules, rng: Random) -> Graft:
    """Wraps a subtree in `and`, `or`, `not`, or any other ludeme that takes its own kind."""

    def readiness(spot: MutationPoint) -> float:
        if not isinstance(spot.value, Ludeme) or is_leaf(spot.value):
            return 0.0
        return min(1.0, sum(written.ludeme.weight for written, _ in wrappers(type(spot.value))))

    spot = _choose(rules, readiness, rng)
    return Graft(spot, Grower(rules, rng).wrap(spot))


def unwrap(rules: GameRules, rng: Random) -> Graft:
    """Replaces a ludeme with one of its own arguments."""
    return Graft(*genome.shrink_point(rules, rng))


CROSSOVERS: dict[Crossover, float] = {cross: 4, cross_and_join: 1}
MUTATIONS: dict[Mutation, float] = {
    regrow: 3,
    retile: 3.5,
    change_number: 2,
    change_word: 1.5,
    add_argument: 3,
    drop_argument: 0.5,
    add_item: 2,
    copy_item: 1,
    drop_item: 0.7,
    wrap: 1.5,
    unwrap: 0.5,
}
"""Each operator with how often it is tried."""


def _choose(
    rules: GameRules, appeal: Callable[[MutationPoint], float], rng: Random, within: Path = ()
) -> MutationPoint:
    found = (
        [spot for spot in mutation_points(rules) if spot.path[: len(within)] == within]
        if within
        else mutation_points(rules)
    )
    weights = [spot.interest * appeal(spot) for spot in found]
    if not any(weights):
        raise Refused(Reason.NOTHING_FITS)
    return rng.choices(found, weights)[0]


def _is_amount(spot: MutationPoint) -> bool:
    is_number = spot.value is not None and whole_number(spot.value) is not None
    return is_number and sort_of(spot.value, spot.shapes) in (None, Sort.AMOUNT)


def _is_attribute(spot: MutationPoint) -> bool:
    if isinstance(spot.value, Enum) and spot.value.name not in EVEN_HANDED_ROLES:
        # `P1`, `Each` and `Neutral` say whose a thing is, and the rest of the game depends on that.
        return not any(map(player_number, type(spot.value)))
    return isinstance(spot.value, Enum | str)


def _nudged(rules: GameRules, spot: MutationPoint, rng: Random) -> Graft:
    assert spot.value is not None
    old, shape = whole_number(spot.value), shape_of(spot.value, spot.shapes)
    assert old is not None and shape is not None
    if usual_values(shape) is not None:
        return _grown(rules, spot, rng)
    typical = shape.typical or Typical(1, old + _STEP)
    low, high = max(min(typical.low, old), old - _STEP), min(max(typical.high, old), old + _STEP)
    nearby = [number for number in range(low, high + 1) if number != old]
    if not nearby:
        raise Refused(Reason.NOTHING_FITS)
    new = rng.choices(nearby, [1 / abs(number - old) for number in nearby])[0]
    return Graft(spot, with_token(spot.value, new))


def _reworded(rules: GameRules, spot: MutationPoint, rng: Random) -> Graft:
    """Another word of the same kind, whatever else the slot would take."""
    same = tuple(shape for shape in spot.shapes if spot.value and shape_of(spot.value, (shape,)))
    return Graft(spot, _grown(rules, replace(spot, shapes=same), rng).value)


def _grown(rules: GameRules, spot: MutationPoint, rng: Random) -> Graft:
    grower = Grower(rules, rng)
    for _ in range(_TRIES):
        value = grower.grow(spot)
        if value != spot.value and _fits(spot, value):
            return Graft(spot, value)
    raise Refused(Reason.NOTHING_FITS)


def _fits(spot: MutationPoint, value: Value | None) -> bool:
    try:
        check_fit(spot, value)
    except Refused:
        return False
    return True


def _is_gap(spot: MutationPoint) -> bool:
    return spot.value is None and spot.in_list and Item not in kinds_in(spot.shapes)


def _is_part(rules: GameRules, spot: MutationPoint) -> bool:
    """Whether the spot holds a part of the rules, and neither most of them nor the equipment."""
    held = [each for node in ludemes_in(spot.value) for each in walk(node)]
    is_small = len(held) < _ALWAYS_SMALL or len(held) <= _LARGEST_SHARE * _size_of_game(rules)
    return is_small and not any(isinstance(each, Item) for each in held)


def _is_open(rules: GameRules, spot: MutationPoint) -> bool:
    """Whether the spot is empty, and filling it could matter."""
    if spot.value is not None:
        return False
    if offered := spot.shapes[0].hint(Offers):
        is_played = not game_parts.is_piece(spot.owner) or game_parts.is_players_piece(spot.owner)
        return is_played and offered.feature in defs_and_uses(rules).wants
    # People attach consequences to moves, and seldom to other consequences.
    is_consequence = any(kind.unbinds for kind in kinds_in(spot.shapes))
    return not (is_consequence and purpose_of(spot.owner) is Purpose.EFFECT)


def _is_branch(rules: GameRules, spot: MutationPoint) -> bool:
    return isinstance(spot.value, Ludeme) and not is_leaf(spot.value) and _is_part(rules, spot)


def _can_receive(rules: GameRules, spot: MutationPoint) -> bool:
    return _is_open(rules, spot) if spot.value is None else _is_part(rules, spot)


def _can_join(rules: GameRules, spot: MutationPoint) -> bool:
    return isinstance(spot.value, Condition | Moves) and not is_leaf(spot.value)


def _is_foreign(rules: GameRules, value: Value | None) -> bool:
    """Whether it holds a test whose idioms are all for other games: "few pieces left", on an empty board."""
    tests = [type(node) for each in ludemes_in(value) for node in walk(each) if isinstance(node, Condition)]
    return any(idioms_of(cls) and not idioms_for(cls, defs_and_uses(rules).offers) for cls in tests)


def _appeal(mother: GameRules, old: MutationPoint, new: MutationPoint) -> float:
    """The chance of accepting a swap: best for rules that stay in the kind of slot they came from."""
    if new.value == old.value or not _fits(old, new.value):
        return 0.0
    if _is_foreign(mother, new.value):
        return _FOREIGN_CHANCE
    at_home = old.slot.name == new.slot.name and family(type(old.owner)) is family(type(new.owner))
    return old.interest / _FULL_INTEREST * (1.0 if at_home else _AWAY_CHANCE)
