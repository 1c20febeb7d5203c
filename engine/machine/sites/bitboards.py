"""Bitboards of what is on the sites. They are read off the state when a rule asks, so they need no upkeep."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from engine.machine.core import CodeGen, SiteView
from engine.machine.core.site_view import COVERED
from engine.machine.state import COUNT, WHAT, Field, Trait
from engine.wasm import WORD_BITS, Bits, Int
from engine.wasm.vector_scan import SCAN_WIDTH, Comparison, indices_passing

MOST_SITES = 6 * WORD_BITS
"""The code for a bitboard grows with its words. This is enough for a Go board."""

Mask: TypeAlias = Callable[[int], Bits]
"""Tests the sites whose bits are given, all at once. What it says of any other site does not count."""


@dataclass(frozen=True, eq=False)
class Among:
    """A test of a site: that a field has one of these values."""

    field: Field
    values: tuple[Int, ...]
    negated: bool = False
    of_owner: bool = False
    """The field is `WHAT`, and the values are owners of pieces."""
    sees_hands: bool = True

    def __invert__(self) -> Among:
        return replace(self, negated=not self.negated)


def can_hold(code: CodeGen, rising: Sequence[int]) -> bool:
    return code.optimise and (not rising or 0 <= rising[0] <= rising[-1] < MOST_SITES)


def covers(view: SiteView) -> bool:
    """Whether the board's sites fit a bitboard."""
    return can_hold(view.code, range(view.size))


def whole_board(view: SiteView) -> int:
    return (1 << view.size) - 1


def passing(view: SiteView, *tests: Among | None) -> Mask | None:
    """For sites that pass every test. There is no mask if a test is missing, or cannot be made on vectors."""
    code, setup = view.code, view.code.setup
    given = [test for test in tests if test is not None]
    if not code.optimise or view.kind is not setup.board.kind or len(given) < len(tests):
        return None
    if len(setup.pieces) > SCAN_WIDTH and any(test.of_owner for test in given):
        return None
    owners = bytes(piece.owner for piece in setup.pieces)

    def comparison(test: Among) -> Comparison:
        values = [code.let(value) for value in test.values]
        return Comparison(code[test.field], values, test.negated, owners if test.of_owner else None)

    def mask(among: int) -> Bits:
        slots = (1 << (setup.hand_sites.stop if all(test.sees_hands for test in given) else view.size)) - 1
        found = indices_passing(code, [*map(comparison, given)], among & slots)
        if among & ~slots:  # A site that does not exist reads as the slot `nowhere`.
            nowhere = indices_passing(code, [*map(comparison, given)], 1 << setup.nowhere)
            found |= Bits.fixed(code, among & ~slots).only_if(~nowhere.is_empty())
        return found

    return mask


def opposite(mask: Mask | None) -> Mask | None:
    if mask is None:
        return None

    def others(among: int) -> Bits:
        found = mask(among)
        return Bits.fixed(found.builder, among) - found

    return others


def empty(view: SiteView) -> Mask | None:
    """For sites with a count of 0."""
    setup = view.code.setup
    fields = [COUNT] if Trait.COUNTS in setup.traits else [WHAT, *[COVERED] * setup.has_large_pieces]
    return passing(view, *(Among(field, (0,)) for field in fields))


def pieces_among(wanted: Sequence[bool]) -> Among:
    """From a flag for each piece's number."""
    negated = 2 * sum(wanted) >= len(wanted)
    return Among(WHAT, tuple(number for number, flag in enumerate(wanted) if flag != negated), negated)
