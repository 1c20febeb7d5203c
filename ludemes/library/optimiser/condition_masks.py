"""Conditions about one site, answered for the whole board at once, as far as they are understood."""

from __future__ import annotations

from dataclasses import dataclass
from functools import reduce
from operator import and_, or_

from engine.machine import bitboards
from engine.wasm import Bits
from ludemes.catalogue.declaration import Ludeme
from ludemes.library.base import Condition
from ludemes.library.code import Code
from ludemes.library.conditions.logic import AllOf, AnyOf, Both, Either, Not
from ludemes.library.conditions.sites import IsEmpty
from ludemes.library.numbers.registers import ToSite
from ludemes.library.regions.masks import mask_of, parts_of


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
        if isinstance(condition, Both | Either | AllOf | AnyOf):
            everywhere = self.where(None)
            join, start = (and_, everywhere) if isinstance(condition, Both | AllOf) else (or_, ~everywhere)
            return reduce(join, (self.where(part, *registers) for part in parts_of(condition)), start)
        board, mask = _board(self._code), mask_of(self._code, condition, registers)
        if mask is None:
            return ConditionMask(board, board - board, board, exact=False)
        return ConditionMask.of(self._code, mask(board.possible).settled())
