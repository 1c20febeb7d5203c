"""The actions that put pieces down, move them, change them and take them off.

Their operands are slots, not sites. A level or an attribute of `OFF` is one that the rule does not give. Each
action has one meaning where sites hold counts and another where they hold stacks. A `landing` is what the rule's
English allows for, and is `None` where there is no need to check.
"""

from __future__ import annotations

from engine.machine.core import CodeGen, action, count_in
from engine.machine.pieces import quirks
from engine.machine.pieces.flat import Flat, Single
from engine.machine.pieces.large_stacks import LargeStacked, ListedStacked
from engine.machine.pieces.quirks import Landing
from engine.machine.pieces.stacked import Stacked
from engine.machine.play.last_move import note_action
from engine.machine.state import ATTRIBUTES, OFF, Event, Field, Trait
from engine.wasm import Value, as_value, choose

UNSET = as_value(OFF)


def _stacked(code: CodeGen) -> Stacked:
    traits = code.setup.traits
    if Trait.LARGE_STACKS not in traits:
        return Stacked(code)
    if Trait.INSERTS in traits or any(map(code.uses, ATTRIBUTES)):
        return ListedStacked(code)
    return LargeStacked(code)


def storage(code: CodeGen) -> Flat | Stacked:
    setup = code.setup
    if setup.stacks:
        return _stacked(code)
    is_single = Trait.COUNTS not in setup.traits and not setup.has_large_pieces
    return Single(code) if is_single and code.optimise else Flat(code)


@action
def add_piece(
    code: CodeGen,
    slot: Value,
    what: Value,
    count: Value,
    state: Value = UNSET,
    rotation: Value = UNSET,
    value: Value = UNSET,
    level: Value = UNSET,
    *,
    landing: Landing | None = Landing.ANY,
) -> None:
    """A flat slot that is occupied keeps its piece, and its count grows."""
    with code.when(slot != code.setup.nowhere):
        given = dict(zip(ATTRIBUTES, (state, rotation, value), strict=True))
        to_level = choose(level < 0, code.setup.stacks * count_in(code, slot), level)
        note_action(code, slot, slot, level, to_level)
        if landing is not None:
            quirks.before_add(code, slot, what, level, landing)
        storage(code).add(slot, what, count, given, level)
        code.notify(Event.PIECES_ADDED, slot, what, count)


@action
def remove_piece(code: CodeGen, slot: Value, level: Value = UNSET) -> None:
    """Takes everything from a flat slot, however many there are, and one piece from a stack."""
    note_action(code, slot, slot, level, level)
    quirks.before_remove(code, slot, level)
    code.notify(Event.REMOVING, slot, level)
    storage(code).remove(slot, level)


@action
def lift_piece(code: CodeGen, slot: Value, what: Value) -> None:
    """Removes a piece that another action puts down again."""
    quirks.before_lift(code, slot, what)
    remove_piece.change(code, slot)


@action
def move_piece(
    code: CodeGen,
    source: Value,
    target: Value,
    from_level: Value = UNSET,
    to_level: Value = UNSET,
    *,
    copy: bool = False,
    landing: Landing | None = None,
) -> None:
    """Moves one piece. On a flat slot it joins others of its kind, and replaces any other.

    Between stacks, as in Ludii, it keeps its attributes only if it has a `from_level` and no `to_level`.
    """
    if landing is not None:
        quirks.before_move(code, source, target, landing)
    with code.when(target != code.setup.nowhere):
        if code.setup.stacks and not copy:
            quirks.before_move_in_stacks(code, source, target, from_level, to_level)
        note_action(code, source, target, from_level, to_level)
        storage(code).move(source, target, from_level, to_level, copy)


@action
def move_pieces(code: CodeGen, source: Value, target: Value, count: Value) -> None:
    """Moves `count` from a flat slot, even if it has fewer; or the top `count` of a stack that has as many."""
    quirks.before_move_several(code, source, target, count)
    with code.when(target != code.setup.nowhere):
        note_action(code, source, target)
        storage(code).move_several(source, target, count)


@action
def move_stack(code: CodeGen, source: Value, target: Value, to_level: Value = UNSET) -> None:
    """Only for a game with stacks."""
    with code.when((target != code.setup.nowhere) & (target != source)):
        quirks.before_move_whole(code, source, target, to_level)
        note_action(code, source, target, 0, to_level)
        _stacked(code).move_whole(source, target, to_level)


@action
def promote_piece(code: CodeGen, slot: Value, what: Value) -> None:
    """Replaces what is there, or the top of the stack, with one new piece."""
    with code.when(slot != code.setup.nowhere):
        note_action(code, slot, slot)
        quirks.before_promotion(code, slot, what)
        storage(code).replace(slot, what)


@action
def set_count(code: CodeGen, slot: Value, what: Value, count: Value) -> None:
    """Sets the piece too, though not the owner."""
    with code.when(slot != code.setup.nowhere):
        note_action(code, slot, slot)
        quirks.before_set_count(code, slot, what, count)
        storage(code).set_count(slot, what, count)


@action
def set_attribute(code: CodeGen, slot: Value, level: Value, amount: Value, *, field: Field) -> None:
    """One of `ATTRIBUTES`, which the caller must have asked for."""
    with code.when((slot != code.setup.nowhere) & (amount != OFF)):
        note_action(code, slot, slot, level, level)
        storage(code).set_attribute(slot, level, field, amount)
