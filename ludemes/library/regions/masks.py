"""Conditions on what one site holds, turned into masks that test all the sites at once."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import reduce
from operator import and_, or_

from engine.board import SiteKind
from engine.machine import NEUTRAL, Field, bitboards, teams
from engine.machine.sites.bitboards import Among, Mask
from engine.machine.state.fields import PIECE_STATE, PIECE_VALUE, WHAT, WHO
from engine.wasm import Bits, Int
from ludemes.catalogue.trees import walk
from ludemes.library.base import Condition, Number, Region
from ludemes.library.code import Code
from ludemes.library.conditions.comparisons import Equal, Unequal
from ludemes.library.conditions.logic import AllOf, AnyOf, Both, Either, Not
from ludemes.library.conditions.players import IsEnemy, IsFriend, IsMover, IsNext
from ludemes.library.conditions.sites import IsEmpty, IsIn, IsOccupied
from ludemes.library.literals import Integer
from ludemes.library.numbers.history import LastTo, Mover, Next
from ludemes.library.numbers.registers import BetweenSite, CurrentSite, FromSite, ToSite
from ludemes.library.numbers.state import OwnedId, PieceId, StateAt, ValueAt, WhatAt, WhoAt
from ludemes.library.roles import Role, player_number

_FIELDS: dict[type, Field] = {WhoAt: WHO, WhatAt: WHAT, StateAt: PIECE_STATE, ValueAt: PIECE_VALUE}
_SAME_AT_EVERY_SITE = (Role, Integer, Mover, Next, PieceId, OwnedId)


def mask_of(code: Code, condition: Condition, registers: Collection[str]) -> Mask | None:
    """The sites of the board's own kind at which the condition holds when these registers name them."""
    view = code.on()

    def testing(number: Number | Role, *values: Int, negated: bool = False) -> Mask | None:
        field = _field_read(code, number, registers)
        return None if field is None else bitboards.passing(view, Among(field, values, negated))

    match condition:
        case Not():
            return bitboards.opposite(mask_of(code, condition.condition, registers))
        case Both() | AllOf():
            return all_of([mask_of(code, part, registers) for part in parts_of(condition)])
        case Either() | AnyOf():
            return any_of([mask_of(code, part, registers) for part in parts_of(condition)])
        case IsEmpty(kind=None) if names_site(condition.site, registers):
            existing = bitboards.whole_board(view) | sum(1 << site for site in code.setup.hand_sites)
            return all_of([bitboards.empty(view), lambda _: Bits.fixed(code, existing)])
        case IsOccupied(kind=None) if names_site(condition.site, registers):
            return bitboards.passing(view, ~Among(WHAT, (0,)))
        case IsIn() if names_site(condition.site or ToSite(), registers) and _is_standing(condition.region):
            with code.aside():
                has_bits = condition.region.sites_to_test(code).has_bits
            return (lambda _: condition.region.sites_to_test(code).bits()) if has_bits else None
        case IsMover():
            return testing(condition.who, code.mover)
        case IsNext():
            return testing(condition.who, code.next)
        case IsFriend() if not teams.in_use(code):
            return testing(condition.who, code.mover)
        case IsEnemy() if not teams.in_use(code):
            return testing(condition.who, NEUTRAL, code.mover, negated=True)
        case Equal():
            for read, other in ((condition.left, condition.right), (condition.right, condition.left)):
                if isinstance(other, _SAME_AT_EVERY_SITE) and _field_read(code, read, registers):
                    return testing(read, player_number(code, other), negated=isinstance(condition, Unequal))
    return None


def names_site(number: object, registers: Collection[str]) -> bool:
    if isinstance(number, FromSite):
        return number.at is None and "from" in registers
    return isinstance(number, ToSite | BetweenSite | CurrentSite) and number.form in registers


def parts_of(condition: Both | AllOf | Either | AnyOf) -> Sequence[Condition]:
    return (
        (condition.first, condition.second) if isinstance(condition, Both | Either) else condition.conditions
    )


def all_of(masks: Sequence[Mask | None]) -> Mask | None:
    return _combined(and_, masks)


def any_of(masks: Sequence[Mask | None]) -> Mask | None:
    return _combined(or_, masks)


def _combined(combine: Callable[[Bits, Bits], Bits], masks: Sequence[Mask | None]) -> Mask | None:
    given = [mask for mask in masks if mask is not None]
    if not given or len(given) < len(masks):
        return None
    return lambda among: reduce(combine, (mask(among) for mask in given))


def _is_standing(region: Region) -> bool:
    """Whether it is the same whatever the registers hold, and however often it is asked for."""
    return all(
        isinstance(part, (Region, LastTo, *_SAME_AT_EVERY_SITE)) and not part.needs() and not part.by_chance
        for part in walk(region)
    )


def _field_read(code: Code, number: Number | Role, registers: Collection[str]) -> Field | None:
    if not isinstance(number, WhoAt | WhatAt | StateAt | ValueAt) or not names_site(number.at, registers):
        return None
    if number.kind is not None or number.level is not None:
        return None
    # (what ...) reads the bottom of a stack, and (who ...) sees into hands only on a board of cells.
    if isinstance(number, WhatAt) and code.setup.stacks:
        return None
    if isinstance(number, WhoAt) and code.setup.hands and code.setup.board.kind is not SiteKind.Cell:
        return None
    return _FIELDS[type(number)]
