"""What can be told about a rule from its declarations, without playing it."""

from __future__ import annotations

import re
from enum import Enum
from functools import lru_cache

from ludemes.catalogue import Ludeme, Slot, Value, children, library, signature, to_line, walk
from ludemes.catalogue.declaration import Feature, Sort
from ludemes.catalogue.signatures import KindShape, ListShape, Shapes, memoised
from ludemes.library.base import Condition, Effect, Moves, Number, Then
from ludemes.library.moves.do import Do
from ludemes.variation.values import is_leaf, ludemes_in, shape_of, token

_CACHED_SUBTREES = 4096
"""A child shares nearly all of its subtrees with its mother."""
_AMOUNT = re.compile(r" [0-9]+\b")


class Purpose(Enum):
    """Ludii has one kind for two things that are not interchangeable."""

    CHOICE = "moves that a player chooses among"
    EFFECT = "changes that follow a move"


@memoised
def kinds_in(shapes: Shapes) -> tuple[type[Ludeme], ...]:
    """The kinds that these shapes take, alone or in lists."""
    direct = [shape.kind for shape in shapes if isinstance(shape, KindShape)]
    return (*direct, *(kind for s in shapes if isinstance(s, ListShape) for kind in kinds_in(s.items)))


@memoised
def broadest_kind(cls: type[Ludeme]) -> type[Ludeme]:
    """The broadest kind that a ludeme belongs to. A base that only shares code is no kind."""
    return next((base for base in reversed(cls.__mro__) if base in _kinds()), cls)


@memoised
def _kinds() -> frozenset[type[Ludeme]]:
    slots = (slot for written in library().signatures for slot in written.slots)
    return frozenset(kind for slot in slots for kind in kinds_in(slot.shapes))


@memoised
def moves_slots(cls: type[Ludeme]) -> tuple[Slot, ...]:
    """The fields through which a ludeme passes on moves that serve either purpose."""
    slots = tuple(slot for slot in signature(cls).slots if Moves in kinds_in(slot.shapes))
    # Labelled moves alone, such as a sowing's `sowEffect:`, are only a part of the ludeme's own move.
    return () if all(slot.label for slot in slots) else slots


def purpose_of(value: Value | None) -> Purpose | None:
    """None for anything but moves."""
    node = next(ludemes_in(value), None)
    if not isinstance(node, Moves):
        return None
    if not isinstance(node, Effect):
        return Purpose.CHOICE
    slots = moves_slots(type(node))
    inner = [each for slot in slots for each in ludemes_in(getattr(node, slot.name))]
    return purpose_of(inner[-1]) if inner else Purpose.CHOICE if slots else Purpose.EFFECT


def sort_of(value: Value | None, shapes: Shapes) -> Sort | None:
    """What a number in a slot stands for, by the slot's word or else by its own."""
    if value is None:
        return next((shape.sort for shape in shapes if shape.sort), None)
    shape = shape_of(value, shapes)
    return (shape.sort if shape else None) or (value.sort if isinstance(value, Number) else None)


@lru_cache(maxsize=_CACHED_SUBTREES)
def pointless_parts(node: Ludeme) -> int:
    """How many ludemes are constant, or repeat a sibling: `(< 1 2)`, `(or A A)`, two ends on one test."""
    return _is_pointless(node) + sum(map(pointless_parts, children(node)))


def endless_turns(root: Ludeme) -> int:
    """How many moves are always followed by another, in a game that never asks which move of a turn it is."""
    if any(
        node.form in ("priority", "phase") or (node.form == "if" and isinstance(node, Moves))
        for node in walk(root)
    ):
        return 0
    return sum(isinstance(node, Then) and Feature.EXTRA_MOVES in node.effect.offers for node in walk(root))


def _is_pointless(node: Ludeme) -> bool:
    if isinstance(node, Do) and node.next is None and node.if_afterwards is None:
        return True
    operands: list[Value] = []
    for slot in signature(type(node)).slots:
        value = getattr(node, slot.name)
        if isinstance(value, tuple):
            if not value or _repeats([_essence(item) for item in value if not isinstance(item, Enum)]):
                return True
        elif isinstance(value, Ludeme) and not slot.label:
            operands.append(value)
    if isinstance(node, Condition) and node.form in ("and", "or") and _differ_only_in_amount(children(node)):
        return True
    if not node.form or not operands:
        return False
    if _repeats([each for each in operands if not is_leaf(each)]):
        return True
    if not isinstance(node, Condition | Number):
        return any(isinstance(each, Condition) and is_leaf(each) for each in operands)
    constants = [each for each in operands if is_leaf(each)]
    is_operator = " " not in node.form and len(operands) == len(signature(type(node)).slots)
    sorts = {each.sort for each in operands if isinstance(each, Number)} - {None}
    return is_operator and (
        len(constants) == len(operands) or (isinstance(node, Condition) and len(sorts) > 1)
    )


def _differ_only_in_amount(tests: list[Ludeme]) -> bool:
    """Of `(is Line 4)` and `(is Line 5)`, one implies the other."""
    return _repeats([_AMOUNT.sub("", to_line(test)) for test in tests if _has_one_amount(test)])


def _has_one_amount(test: Ludeme) -> bool:
    return [type(token(each)) for each in children(test)] == [int]


def _essence(item: Value) -> Value:
    """A rule that starts with a test is shadowed by an earlier one with the same test."""
    if isinstance(item, Ludeme) and not isinstance(item, Moves | Condition | Number):
        slots = signature(type(item)).slots
        if slots and isinstance(test := getattr(item, slots[0].name), Condition):
            return test
    return item


def _repeats(values: list[Value]) -> bool:
    return any(value in values[:index] for index, value in enumerate(values))


def is_flag(owner: type[Ludeme], slot: Slot) -> bool:
    """Ludii types switches such as `exact:` as conditions, but people only ever write `True` in them."""
    if not slot.optional or not slot.label or slot.name in owner.binds or slot.label.startswith("if"):
        return False
    return kinds_in(slot.shapes) == (Condition,)
