"""What a spot in a game asks of the rule that is grown or grafted there."""

from __future__ import annotations

from dataclasses import dataclass

from ludemes.catalogue import Ludeme, Slot
from ludemes.catalogue.declaration import Sort
from ludemes.catalogue.trees import free_registers
from ludemes.library.base import Condition, Effect, Moves, Number
from ludemes.variation.points import MutationPoint, Scope
from ludemes.variation.semantics import (
    Purpose,
    kinds_in,
    purpose_of,
    sort_of,
)

LEVELS = 4
"""How deep a grown rule may nest."""


@dataclass(frozen=True)
class Brief:
    """What is asked of a grown value, beyond its type."""

    scope: Scope
    sort: Sort | None
    purpose: Purpose | None
    about: tuple[str, ...] = ()
    """Registers of which the value should read one."""
    levels: int = LEVELS


def brief_for(spot: MutationPoint) -> Brief:
    return Brief(spot.scope, sort_of(spot.value, spot.shapes), purpose_at(spot), subject_of(spot))


def purpose_at(spot: MutationPoint) -> Purpose | None:
    """What moves in this spot are for; None if it takes no moves."""
    kinds = kinds_in(spot.shapes)
    if spot.value is not None:
        return purpose_of(spot.value)
    if Moves in kinds:
        return purpose_of(spot.owner) or Purpose.CHOICE
    return Purpose.EFFECT if Effect in kinds else None


def subject_of(spot: MutationPoint) -> tuple[str, ...]:
    """The registers that the spot is there to test or act on: those set last, if it uses them."""
    if not spot.scope.focus:
        return ()
    if spot.value is None:
        asks = any(issubclass(kind, Condition | Moves) for kind in kinds_in(spot.shapes))
        return spot.scope.focus if asks and not is_flag(type(spot.owner), spot.slot) else ()
    asks = isinstance(spot.value, Condition | Moves | Number)
    return spot.scope.focus if asks and not free_registers(spot.value).isdisjoint(spot.scope.focus) else ()


def is_flag(owner: type[Ludeme], slot: Slot) -> bool:
    """Ludii types switches such as `exact:` as conditions, but people only ever write `True` in them."""
    if not slot.optional or not slot.label or slot.name in owner.binds or slot.label.startswith("if"):
        return False
    return kinds_in(slot.shapes) == (Condition,)
