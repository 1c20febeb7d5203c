"""Growing a random rule that suits a point in a game."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum
from functools import lru_cache
from random import Random
from typing import TypeVar, cast

from engine.board import Compass, Direction, Relation, Relative, SiteKind
from ludemes.catalogue import Ludeme, Signature, Slot, Value, library
from ludemes.catalogue.declaration import Feature, Sort, Typical
from ludemes.catalogue.signatures import (
    KindShape,
    ListShape,
    LiteralShape,
    Shape,
    Shapes,
    WordShape,
    accepts,
    memoised,
)
from ludemes.catalogue.trees import free_registers
from ludemes.library.base import Condition, Effect, Moves, Number
from ludemes.library.game import GameRules
from ludemes.variation import game_parts
from ludemes.variation.def_use import defs_and_uses
from ludemes.variation.geometry import geometry_of
from ludemes.variation.grafting import fits
from ludemes.variation.idioms import idioms_for, idioms_of, usual_values
from ludemes.variation.points import (
    Context,
    MutationPoint,
    Scope,
    arguments_of,
    interest_of,
    purpose_at,
    put,
    subject_of,
)
from ludemes.variation.refusal import Reason, Refused
from ludemes.variation.relocation import carry, carry_parts
from ludemes.variation.semantics import (
    Purpose,
    broadest_kind,
    is_flag,
    kinds_in,
    moves_slots,
    purpose_of,
    sort_of,
)
from ludemes.variation.usage import NO_USAGE, Example, Usage
from ludemes.variation.values import is_call, player_number, shape_of

T = TypeVar("T")
L = TypeVar("L", bound=Ludeme)
V = TypeVar("V", bound=Value)

EVEN_HANDED_ROLES = ("Mover", "Next")
"""Rules that name no particular player treat all alike."""

_TRIES = 4
_MOST_FROM_LIBRARY = 0.8
_DOUBT = 0.2
_VARY_CHANCE = 0.3
_IDIOM_WEIGHT = 0.02
_OPTIONAL_CHANCE = 0.2
_LIST_WEIGHT = 0.15
_NESTING_WEIGHT = 0.2
"""Slows ludemes that hold their own kind, such as `and`: wrapping is the better way to get those."""
_free_registers = lru_cache(maxsize=256)(free_registers)
_SMALL = Typical(1, 4)
_UNUSUAL_WORDS = (SiteKind, Relative, Compass)
_LEVELS = 4
"""How deep a grown rule may nest."""


@dataclass(frozen=True)
class GrowthConstraints:
    """What is asked of a grown value, beyond its type."""

    scope: Scope
    sort: Sort | None
    purpose: Purpose | None
    about: tuple[str, ...] = ()
    """Registers of which the value should read one."""
    levels: int = _LEVELS


def _constraints_at(point: MutationPoint) -> GrowthConstraints:
    return GrowthConstraints(
        point.scope, sort_of(point.value, point.shapes), purpose_at(point), subject_of(point)
    )


def _has_sort(value: Ludeme, asked: GrowthConstraints) -> bool:
    return not isinstance(value, Number) or value.sort in (None, asked.sort or Sort.AMOUNT)


@memoised
def wrappers(cls: type[Ludeme]) -> tuple[tuple[Signature, str], ...]:
    """The ludemes of its own kind that can hold a ludeme of this class, each with the field for it."""
    found = []
    for written in library().members(broadest_kind(cls)):
        holders = [
            slot.name
            for slot in written.slots
            if not slot.optional
            and any(isinstance(s, KindShape) and accepts(s.kind, cls) for s in slot.shapes)
        ]
        # A number that holds a site, such as `(who at:...)`, turns it into something else.
        keeps_sort = getattr(written.ludeme, "sort", None) is None
        if holders and keeps_sort and written.ludeme.weight > 0 and not idioms_of(written.ludeme):
            found.append((written, holders[0]))
    return tuple(found)


class Grower:
    """Makes values for one game, from a library's examples and else from declarations. Raises `Refused`."""

    def __init__(self, rules: GameRules, rng: Random, usage: Usage = NO_USAGE) -> None:
        self._rules, self.rng, self._usage = rules, rng, usage

    @property
    def has_father(self) -> bool:
        """Whether the examples are a father's, who should then give something."""
        return self._usage.donor is not None

    def grow(self, point: MutationPoint) -> Value:
        return self._fill(type(point.owner), point.slot, point.shapes, _constraints_at(point))

    def borrow(self, kind: type[L], contexts: Sequence[Context], is_wanted: Callable[[L], bool]) -> L:
        """A part that stands in one of these contexts in other games. Idioms stand in for a library's."""
        found = [each for context in contexts for each in self._usage.examples(context, self._rules)]
        if not self.has_father:
            offered = defs_and_uses(self._rules).offers
            stock = [idiom for each in library().members(kind) for idiom in idioms_for(each.ludeme, offered)]
            found += [Example(idiom, None, _IDIOM_WEIGHT) for idiom in stock]
        found = [each for each in found if isinstance(each.value, kind) and is_wanted(each.value)]
        return cast(L, self._drawn(found))

    def wrap(self, point: MutationPoint) -> Ludeme:
        """A ludeme that takes the point's value as its first argument of that kind: `(not X)`, `(or X Y)`."""
        assert isinstance(point.value, Ludeme)
        asked = _constraints_at(point)
        found = [
            (written, name)
            for written, name in wrappers(type(point.value))
            if self._is_possible(written, asked)
            and any(accepts(k, written.ludeme) for k in kinds_in(point.shapes))
        ]
        if not asked.about and (not isinstance(point.owner, Condition) or point.owner.form == "or"):
            # A whole end rule's test is nearly always false, so its negation would end the game at once.
            found = [(written, name) for written, name in found if written.head != "not"]
        written, name = self._pick(found, [each.ludeme.weight for each, _ in found])
        return self._build(written, asked, {name: point.value})

    def words(self, shape: WordShape) -> Sequence[Enum]:
        """The words of an enum that are worth trying in this game."""
        if shape.sort is Sort.SIDE:
            return [shape.words[side] for side in geometry_of(game_parts.board(self._rules)).sides]
        if shape.enum in (Direction, Relation):
            return [shape.words[each] for each in geometry_of(game_parts.board(self._rules)).relations]
        if shape.enum is Relative and Feature.FACING in defs_and_uses(self._rules).offers:
            return [Relative.Forward, Relative.Forwards]
        if shape.enum in _UNUSUAL_WORDS:
            return []
        if any(map(player_number, shape.enum)):
            return [shape.words[role] for role in EVEN_HANDED_ROLES if role in shape.words]
        return list(shape.enum)

    def _fill(self, owner: type[Ludeme], slot: Slot, shapes: Shapes, asked: GrowthConstraints) -> Value:
        if is_flag(owner, slot) and usual_values(shapes[0]) is None:
            return self._literal(Condition, True)
        return self._value(shapes, asked)

    def _value(self, shapes: Shapes, asked: GrowthConstraints) -> Value:
        left = list(shapes)
        while True:
            shape = self._pick(left, [_LIST_WEIGHT if isinstance(each, ListShape) else 1 for each in left])
            try:
                return self._shaped(shape, replace(asked, sort=shape.sort or asked.sort))
            except Refused:
                left.remove(shape)

    def _shaped(self, shape: Shape, asked: GrowthConstraints) -> Value:
        if isinstance(shape, KindShape):
            if issubclass(shape.kind, Moves):
                purpose = Purpose.EFFECT if shape.kind is Effect else asked.purpose or Purpose.CHOICE
                asked = replace(asked, purpose=purpose)
            if (seen := self._from_library(shape.kind, asked)) is not None:
                return seen
        if (usual := usual_values(shape)) is not None:
            return self._example([each for each in usual if self._suits(each, asked)], shape)
        if isinstance(shape, WordShape):
            return self._pick(self.words(shape))
        if isinstance(shape, ListShape):
            return tuple(self._value(shape.items, asked) for _ in range(self.rng.randint(2, 3)))
        if isinstance(shape, LiteralShape):
            if shape.literal is str:
                return self._pick(self._names(shape.sort))
            return True if shape.literal is bool else shape.literal(self._amount(shape))
        if shape.typical or (asked.sort in (None, Sort.AMOUNT) and self._is_numeric(shape)):
            return self._literal(shape.kind, self._amount(shape))
        return self._ludeme(shape, asked)

    def _is_numeric(self, shape: KindShape) -> bool:
        """Whether to write a plain number here. Amounts in rules are sometimes counted instead."""
        if shape.kind is Number and shape.sort is None:
            return self.rng.random() < 0.5
        bare = library().overloads(shape.kind, "")
        return any(shape_of(each, written.slots[0].shapes) for written in bare for each in (1, 1.0))

    def _amount(self, shape: Shape) -> int:
        typical = shape.typical or _SMALL
        return self.rng.randint(typical.low, typical.high)

    def _literal(self, kind: type[Ludeme], value: int) -> Ludeme:
        for written in library().overloads(kind, ""):
            for each in (value, float(value)):
                if shape_of(each, written.slots[0].shapes):
                    return written.make({written.slots[0].name: each})
        raise Refused(Reason.NOTHING_FITS)

    def _names(self, sort: Sort | None) -> list[str]:
        if sort is Sort.PIECE_NAME:
            return list(game_parts.piece_names(self._rules))
        if sort is Sort.COORDINATE:
            return geometry_of(game_parts.board(self._rules)).labels
        return defs_and_uses(self._rules).defined(sort) if sort else []

    def _ludeme(self, shape: KindShape, asked: GrowthConstraints) -> Ludeme:
        kind = shape.kind
        members = [each for each in library().members(kind) if self._is_possible(each, asked)]
        weights = [self._weight(each, asked) for each in members]
        for _ in range(_TRIES if asked.levels > 1 else 1):
            written = self._pick(members, weights)
            try:
                if idioms_of(written.ludeme):
                    return self._example(self._idioms(written.ludeme, asked), shape)
                if self._suits(grown := self._build(written, asked, {}), asked):
                    return grown
            except Refused:
                continue
        raise Refused(Reason.NOTHING_FITS, kind.__name__)

    def _from_library(self, kind: type[Ludeme], asked: GrowthConstraints) -> Ludeme | None:
        """The less the library has seen in a context, the more is left to declarations. They always have a share."""
        seen = [
            each
            for each in self._usage.examples(asked.scope.context, self._rules)
            if accepts(kind, type(each.value))
            and _has_sort(each.value, asked)
            and self._suits(each.value, asked)
        ]
        evidence = sum(each.weight for each in seen)
        if not seen or self.rng.random() >= min(_MOST_FROM_LIBRARY, evidence / (evidence + _DOUBT)):
            return None
        return self._varied(self._drawn(seen), asked)

    def _drawn(self, examples: Sequence[Example]) -> Ludeme:
        value, game, _ = self._pick(examples, [each.weight for each in examples])
        return carry_parts([value], game, self._rules)[0]

    def _varied(self, example: Ludeme, asked: GrowthConstraints) -> Ludeme:
        """Often with one of its arguments grown afresh, so that the library is more than a stock of parts."""
        inside = [
            each
            for each in arguments_of(example, (), asked.scope, 1)
            if each.interest and is_call(each.value)
        ]
        if not inside or asked.levels <= 1 or self.rng.random() >= _VARY_CHANCE:
            return example
        point = self._pick(inside, [each.interest for each in inside])
        inner = replace(_constraints_at(point), levels=asked.levels - 1)
        with suppress(Refused):
            value = self._fill(type(example), point.slot, point.shapes, inner)
            if fits(point, value) and self._suits(varied := put(example, point, value), asked):
                return varied
        return example

    def _idioms(self, cls: type[Ludeme], asked: GrowthConstraints) -> list[Ludeme]:
        return [
            each for each in idioms_for(cls, defs_and_uses(self._rules).offers) if self._suits(each, asked)
        ]

    def _example(self, examples: Sequence[V], shape: Shape) -> V:
        return carry(self._pick(examples), (shape,), None, game_parts.board(self._rules))

    def _is_possible(self, written: Signature, asked: GrowthConstraints) -> bool:
        cls = written.ludeme
        if not written.head or cls.weight <= 0 or asked.levels <= 0:
            return False
        if issubclass(cls, Number) and cls.sort not in (None, asked.sort or Sort.AMOUNT):
            return False
        if issubclass(cls, Moves) and not (issubclass(cls, Effect) and moves_slots(cls)):
            return issubclass(cls, Effect) == (asked.purpose is Purpose.EFFECT)
        # Among moves these two mean the same, and custom gives one to each purpose.
        return (cls.form, asked.purpose) not in (("and", Purpose.CHOICE), ("or", Purpose.EFFECT))

    def _weight(self, written: Signature, asked: GrowthConstraints) -> float:
        cls = written.ludeme
        if idioms_of(cls):
            return cls.weight * bool(self._idioms(cls, asked))
        kinds = [kind for slot in written.slots if not slot.optional for kind in kinds_in(slot.shapes)]
        nests = any(broadest_kind(kind) is broadest_kind(cls) for kind in kinds)
        return cls.weight * (_NESTING_WEIGHT * (asked.levels == _LEVELS) if nests else 1)

    def _suits(self, value: Value, asked: GrowthConstraints) -> bool:
        if purpose_of(value) not in (None, asked.purpose):
            return False
        free = _free_registers(value)
        is_on_topic = not asked.about or not free.isdisjoint(asked.about)
        return is_on_topic and free <= asked.scope.registers

    def _build(self, written: Signature, asked: GrowthConstraints, fields: dict[str, Value]) -> Ludeme:
        cls = written.ludeme
        chosen = [self.rng.choice(group) for group in cls.one_of if fields.keys().isdisjoint(group)]
        # Operands such as those of `=` must agree, and the branches of `if` are what the whole is.
        sort = asked.sort if issubclass(cls, Number) and cls.sort is None else None
        for slot in written.slots:
            required = not slot.optional or slot.name in chosen
            if slot.name in fields or not written.rivals[slot.name].isdisjoint([*fields, *chosen]):
                continue
            hint = interest_of(slot)
            if not required and self.rng.random() >= _OPTIONAL_CHANCE * hint.factor * hint.presence:
                continue
            purpose = asked.purpose if issubclass(cls, Moves) else None
            about = asked.about if broadest_kind(cls) in kinds_in(slot.shapes) else ()
            inner = GrowthConstraints(
                asked.scope.inside(cls, slot.name), sort, purpose, about, asked.levels - 1
            )
            try:
                fields[slot.name] = self._fill(cls, slot, slot.shapes, inner)
            except Refused:
                if required:
                    raise
        return written.make(fields)

    def _pick(self, choices: Sequence[T], weights: Sequence[float] | None = None) -> T:
        if not choices or (weights is not None and not any(weights)):
            raise Refused(Reason.NOTHING_FITS)
        return self.rng.choices(choices, weights)[0]
