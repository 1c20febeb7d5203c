"""Conditions on what one site holds, answered for the whole board at once, as far as they are understood."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_, or_

from engine.board import SiteKind
from engine.machine import NEUTRAL, Field, bitboards, teams
from engine.machine.sites.bitboards import Among, Mask
from engine.machine.state.fields import PIECE_STATE, PIECE_VALUE, WHAT, WHO
from engine.wasm import Bits, Int
from ludemes.catalogue.declaration import Ludeme
from ludemes.catalogue.trees import walk
from ludemes.library.base import Condition, Number, Region
from ludemes.library.code import Code
from ludemes.library.conditions.comparisons import Equal, Unequal
from ludemes.library.conditions.logic import AllOf, AnyOf, Both, Either, Junction, Not
from ludemes.library.conditions.players import IsEnemy, IsFriend, IsMover, IsNext
from ludemes.library.conditions.sites import IsEmpty, IsIn, IsOccupied
from ludemes.library.literals import Integer
from ludemes.library.numbers.last_move import LastTo
from ludemes.library.numbers.pieces import OwnedId, PieceId, StateAt, ValueAt, WhatAt, WhoAt
from ludemes.library.numbers.players_and_turns import Mover, Next
from ludemes.library.numbers.registers import BetweenSite, CurrentSite, FromSite, ToSite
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
            return all_of([mask_of(code, part, registers) for part in condition.parts()])
        case Either() | AnyOf():
            return any_of([mask_of(code, part, registers) for part in condition.parts()])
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


@dataclass(frozen=True, eq=False)
class ConditionMask:
    """The sites where a condition surely holds, and those where it may."""

    board: Bits
    surely: Bits
    maybe: Bits
    exact: bool

    @staticmethod
    def of(code: Code, sites: Bits) -> ConditionMask:
        board = _board(code)
        return ConditionMask(board, sites & board, sites & board, exact=True)

    @property
    def rules_out_none(self) -> bool:
        return all(isinstance(word, int) and word == 0 for word in (~self).surely.words)

    def __and__(self, other: ConditionMask) -> ConditionMask:
        exact = self.exact and other.exact
        return ConditionMask(self.board, self.surely & other.surely, self.maybe & other.maybe, exact)

    def __or__(self, other: ConditionMask) -> ConditionMask:
        exact = self.exact and other.exact
        return ConditionMask(self.board, self.surely | other.surely, self.maybe | other.maybe, exact)

    def __invert__(self) -> ConditionMask:
        return ConditionMask(self.board, self.board - self.maybe, self.board - self.surely, self.exact)


def _board(code: Code) -> Bits:
    return Bits.fixed(code, bitboards.whole_board(code.on()))


def _is_random(node: Ludeme) -> bool:
    return node.by_chance


def can_mask(code: Code) -> bool:
    """Chance in a condition would be drawn at every site that is tried, so none may be skipped."""
    setup = code.setup
    plain = bitboards.covers(code.on()) and not (setup.stacks or setup.other_kinds or setup.has_large_pieces)
    return plain and not code.has_any(_is_random)


class MaskCache:
    """Reads each condition off the board once. It holds good until the position changes or its block ends."""

    def __init__(self, code: Code) -> None:
        self._code = code
        self._known: dict[tuple[Condition, tuple[str, ...]], ConditionMask] = {}

    def where(self, condition: Condition | None, *registers: str) -> ConditionMask:
        """The registers all name the site. With no condition, every site passes."""
        if condition is None:
            return ConditionMask.of(self._code, _board(self._code))
        if (condition, registers) not in self._known:
            self._known[condition, registers] = self._read(condition, registers)
        return self._known[condition, registers]

    def emptiness(self) -> ConditionMask:
        return self.where(IsEmpty(site=ToSite()), "to")

    def _read(self, condition: Condition, registers: tuple[str, ...]) -> ConditionMask:
        if isinstance(condition, Not):
            return ~self.where(condition.condition, *registers)
        if isinstance(condition, Junction):
            everywhere = self.where(None)
            join, start = (and_, everywhere) if isinstance(condition, Both | AllOf) else (or_, ~everywhere)
            return reduce(join, (self.where(part, *registers) for part in condition.parts()), start)
        board, mask = _board(self._code), mask_of(self._code, condition, registers)
        if mask is None:
            return ConditionMask(board, board - board, board, exact=False)
        return ConditionMask.of(self._code, mask(board.possible).settled())
