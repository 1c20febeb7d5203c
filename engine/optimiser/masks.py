"""Tests of what one site holds, answered for the whole board at once, as far as they are understood."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_, or_

from engine import ir
from engine.ir import Compiler, Effects
from engine.machine import NEUTRAL, Sites, bitboards, teams
from engine.machine.sites.bitboards import Among, Mask
from engine.wasm import Bits, Int


def mask_of(code: Compiler, test: ir.Expr, registers: Collection[str]) -> Mask | None:
    """The sites of the board's own kind at which the test holds when these registers name them."""
    view = code.on()

    def testing(read: ir.Expr, values: Callable[[], tuple[Int, ...]], negated: bool = False) -> Mask | None:
        if not isinstance(read, ir.Read) or read.field is None or not names_site(read.site, registers):
            return None
        return bitboards.passing(view, Among(read.field, values(), negated, sees_hands=read.sees_hands))

    match test:
        case ir.Not():
            return bitboards.opposite(mask_of(code, test.test, registers))
        case ir.All():
            return all_of([mask_of(code, part, registers) for part in test.tests])
        case ir.Either():
            return any_of([mask_of(code, part, registers) for part in test.tests])
        case ir.IsEmpty() if test.view.kind is view.kind and names_site(test.site, registers):
            existing = bitboards.whole_board(view) | sum(1 << site for site in code.setup.hand_sites)
            return all_of([bitboards.empty(view), lambda _: Bits.fixed(code, existing)])
        case ir.Holds() if names_site(test.site, registers):
            return bitboards.passing(test.view, *test.fields())
        case ir.Within() if names_site(test.site, registers) and not test.region.effects:
            with code.rehearsal():
                has_bits = test.region(code).has_bits
            return (lambda _: test.region(code).bits()) if has_bits else None
        case ir.Side() if not teams.in_use(code):
            own = () if test.friendly else (NEUTRAL,)
            return testing(test.player, lambda: (*own, code.mover), negated=not test.friendly)
        case ir.Compare(sign="="):
            read, other = (
                (test.left, test.right) if isinstance(test.left, ir.Read) else (test.right, test.left)
            )
            return None if other.effects else testing(read, lambda: (other(code),))
    return None


def mask_filter(code: Compiler, where: ir.Where) -> ir.Region | None:
    mask = mask_of(code, where.test, [where.name])

    def sites() -> Sites:
        return where.sites(code).where(lambda site: ir.holds_at(code, where.test, site, where.name), mask)

    return None if mask is None else ir.Primitive("where, on a bitboard", sites)


def names_site(site: ir.Expr, registers: Collection[str]) -> bool:
    return isinstance(site, ir.Register) and site.name in registers


def all_of(masks: Sequence[Mask | None]) -> Mask | None:
    return _combined(and_, masks)


def any_of(masks: Sequence[Mask | None]) -> Mask | None:
    return _combined(or_, masks)


def _combined(combine: Callable[[Bits, Bits], Bits], masks: Sequence[Mask | None]) -> Mask | None:
    given = [mask for mask in masks if mask is not None]
    if not given or len(given) < len(masks):
        return None
    return lambda among: reduce(combine, (mask(among) for mask in given))


@dataclass(frozen=True, eq=False)
class ConditionMask:
    """The sites where a condition surely holds, and those where it may."""

    board: Bits
    surely: Bits
    maybe: Bits
    exact: bool

    @staticmethod
    def of(code: Compiler, sites: Bits) -> ConditionMask:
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


def _board(code: Compiler) -> Bits:
    return Bits.fixed(code, bitboards.whole_board(code.on()))


def can_mask(code: Compiler) -> bool:
    """Chance in a test would be drawn at every site that is tried, so none may be skipped."""
    setup = code.setup
    plain = bitboards.covers(code.on()) and not (setup.stacks or setup.other_kinds or setup.has_large_pieces)
    return plain and Effects.CHANCE not in code.effects


class MaskCache:
    """Reads each test off the board once. It holds good until the position changes or its block ends."""

    def __init__(self, code: Compiler, outer: MaskCache | None = None) -> None:
        self._code = code
        self._known: dict[Hashable, ConditionMask] = dict(outer._known) if outer else {}

    def where(self, test: ir.Expr, *registers: str) -> ConditionMask:
        """The registers all name the site."""
        key = test.source or test, registers
        if key not in self._known:
            self._known[key] = self._read(test, registers)
        return self._known[key]

    def _read(self, test: ir.Expr, registers: tuple[str, ...]) -> ConditionMask:
        code, board = self._code, _board(self._code)
        everywhere = ConditionMask.of(code, board)
        match test:
            case ir.Not():
                return ~self.where(test.test, *registers)
            case ir.All():
                return reduce(and_, (self.where(part, *registers) for part in test.tests), everywhere)
            case ir.Either():
                return reduce(or_, (self.where(part, *registers) for part in test.tests), ~everywhere)
            case ir.Choose():
                asked, then, otherwise = (self.where(part, *registers) for part in test.parts())
                return asked & then | ~asked & otherwise | then & otherwise
        if not test.effects:
            return ConditionMask.of(code, board.only_if(test(code)).settled())
        mask = mask_of(code, test, registers)
        if mask is None:
            return ConditionMask(board, board - board, board, exact=False)
        return ConditionMask.of(code, mask(board.possible).settled())
