"""Putting a rule into a game, so that the result is a game again."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from random import Random
from typing import NamedTuple

from ludemes.catalogue import Ludeme, Value, signature
from ludemes.catalogue.declaration import Sort
from ludemes.catalogue.trees import free_registers
from ludemes.library.base import Condition, Item, Number
from ludemes.library.game import GameRules
from ludemes.variation import game_parts
from ludemes.variation.boards import impossible_lines, is_on_board, resettle
from ludemes.variation.briefs import is_flag, purpose_at, subject_of
from ludemes.variation.connectives import join
from ludemes.variation.points import CACHED_GAMES, MutationPoint, interest_of, put
from ludemes.variation.reading import reads_back
from ludemes.variation.refusal import Reason, Refused
from ludemes.variation.relocation import carry
from ludemes.variation.repair import repair
from ludemes.variation.repeats import linked_spots
from ludemes.variation.semantics import ludemes_in, pointless_parts, purpose_of, sort_of
from ludemes.variation.symmetry import keep_symmetry
from ludemes.variation.tidying import tidy
from ludemes.variation.values import is_leaf, shape_of


class Graft(NamedTuple):
    """One change to a game."""

    spot: MutationPoint
    value: Value | None
    """None empties the spot."""
    donor: GameRules | None = None
    """The game that the value comes from, if another."""
    connective: str | None = None
    """Joins the value to what is there, with "and" or "or", in place of replacing it."""


def graft(
    rules: GameRules,
    edit: Graft,
    rng: Random,
    sites: range | None = None,
    linked: bool = True,
    tidier: Callable[[GameRules], GameRules] = tidy,
) -> GameRules:
    """The game after an edit, repaired and tidied. Raises `Refused`.

    If the board changes, its number of sites must be in `sites`. With `linked`, an edit to one copy of a
    repeated rule is made to all.
    """
    spot, value, donor, connective = edit
    check_fit(spot, value)
    board = game_parts.board(rules)
    if value is not None and donor is not None and not is_on_board(spot):
        value = carry(value, spot.shapes, game_parts.board(donor), board)
    if connective:
        old, new = list(ludemes_in(spot.value)), list(ludemes_in(value))
        value = join(connective, old + new) if old and new else None
        if value is None or shape_of(value, spot.shapes) is None:
            raise Refused(Reason.WRONG_KIND, f"there is no ({connective} ...) for ludemes of this kind")
    child = rules
    # From the last, so that dropping an item does not shift those still to be changed.
    for copy in reversed(linked_spots(rules, spot)) if linked else (spot,):
        if value is not None and shape_of(value, copy.shapes) is None:
            raise Refused(Reason.WRONG_KIND, "for another copy of the rule")
        if value is not None or _can_be_emptied(copy):
            child = put(child, copy, value)
    has_new_board = game_parts.board(child) != board
    child = resettle(child, board, sites) if has_new_board else keep_symmetry(rules, child)
    child = tidier(repair(child, rules, donor, rng))
    (unset, pointless), (unset_before, pointless_before) = _faults(child), _faults(rules)
    if not unset <= unset_before:
        raise Refused(Reason.UNSET_REGISTER)
    if pointless > pointless_before:
        raise Refused(Reason.POINTLESS)
    if not reads_back(child, rules):
        raise Refused(Reason.AMBIGUOUS)
    return child


@lru_cache(maxsize=CACHED_GAMES)
def _faults(rules: GameRules) -> tuple[set[str], int]:
    return free_registers(rules), pointless_parts(rules) + impossible_lines(rules)


def check_fit(spot: MutationPoint, value: Value | None) -> None:
    """Raises `Refused` unless the value has the right type and makes sense in the spot."""
    if value is None:
        if not _can_be_emptied(spot):
            raise Refused(Reason.WRONG_KIND, "the spot cannot be emptied")
        return
    if value == spot.value and shape_of(value, spot.shapes):
        return
    if shape_of(value, spot.shapes) is None or purpose_of(value) is not purpose_at(spot):
        raise Refused(Reason.WRONG_KIND)
    if any(isinstance(each, Item) and type(each) is not type(spot.value) for each in ludemes_in(value)):
        raise Refused(Reason.WRONG_KIND, "equipment comes with the rules that need it")
    if isinstance(value, Number):
        _check_number(spot, value)
    free = free_registers(value)
    if not free <= spot.scope.registers:
        raise Refused(Reason.UNSET_REGISTER, ", ".join(sorted(free - spot.scope.registers)))
    if isinstance(value, Condition) and is_leaf(value) != is_flag(type(spot.owner), spot.slot):
        raise Refused(Reason.POINTLESS, "a constant test, or a test for a switch")
    if not _keeps_essentials(spot.value, value):
        raise Refused(Reason.WRONG_KIND, "it gives different arguments")
    if (subject := subject_of(spot)) and free.isdisjoint(subject):
        raise Refused(Reason.POINTLESS, "it ignores the site that it is asked about")


def _can_be_emptied(spot: MutationPoint) -> bool:
    grouped = any(spot.slot.name in group for group in spot.owner.one_of)
    return spot.value is not None and (spot.in_list or (spot.slot.optional and not grouped))


def _check_number(spot: MutationPoint, value: Number) -> None:
    wanted = sort_of(spot.value, spot.shapes)
    if is_leaf(value) and spot.value is not None and is_leaf(spot.value):
        return
    if (value.sort or (Sort.AMOUNT if is_leaf(value) else wanted)) is not (wanted or Sort.AMOUNT):
        raise Refused(Reason.WRONG_KIND, "a number that stands for something else")


def _keeps_essentials(old: Value | None, new: Value) -> bool:
    """A `(to ...)` that names sites cannot stand in for one that only tests them."""
    if not isinstance(old, Ludeme) or type(new) is not type(old):
        return True
    kept = [slot.name for slot in signature(type(old)).slots if not interest_of(slot).presence]
    return all((getattr(old, name) is None) == (getattr(new, name) is None) for name in kept)
