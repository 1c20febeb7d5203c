"""What every set of sites can do, and the three forms that any can take: a bitboard, a filter and a copy."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import TypeAlias

from engine.machine.core import CodeGen, SiteView
from engine.machine.core.lists import Buffer, NumberList
from engine.machine.sites import bitboards
from engine.machine.sites.bitboards import Among, Mask
from engine.machine.state import MAX_SITE
from engine.wasm import I32, TRUE, WORD_BITS, Bits, Int, Long, Row, Value, as_value, round_up

_MOST_MEMBERS = 1 << 24
"""Rules also use sets of sites as sets of numbers, which must be below this."""
_SITES_SCANNED_A_TEST = 24
"""Vectors cover about this many sites in the time that it takes to test one alone."""

Test: TypeAlias = Callable[[Value], Value]


class NumberedBits:
    """Reads like a `Row` of a bitboard's members, and finds only those that are asked for."""

    def __init__(self, bits: Bits) -> None:
        self._bits = bits.settled()
        self.length = bits.builder.let(self._bits.count())

    def __getitem__(self, index: Int) -> Value:
        return self._bits.nth(index)


class Sites:
    """Holds good until the state changes."""

    is_single = False
    """Whether it is one site, which is quicker to go through than to make a bitboard of."""

    def __init__(self, code: CodeGen) -> None:
        self.code = code

    def each(self) -> AbstractContextManager[Value]:
        """In rising order. A set that may have no bitboard overrides this and `contains`."""
        return self.bits().each()

    def contains(self, site: Int) -> Value:
        return self.bits().contains(site)

    @property
    def has_bits(self) -> bool:
        """Whether the whole set can be had at once, as a bitboard."""
        return False

    def bits(self) -> Bits:
        raise NotImplementedError

    @property
    def is_worth_scanning(self) -> bool:
        """A few sites of a large board are quicker to test one by one."""
        return self.has_bits and self.most * _SITES_SCANNED_A_TEST > len(self.code.setup.board)

    @property
    def most(self) -> int:
        """How many members it can have, as far as is known."""
        return MAX_SITE

    def count(self) -> Value:
        if self.has_bits:
            return self.code.let(self.bits().count())
        return self._count_passing(lambda _: TRUE)

    def _count_passing(self, test: Test) -> Value:
        return self.code.total(self.each(), lambda site: test(site) != 0)

    def listed(self) -> Row:
        """In no particular order."""
        return self.in_order()

    def in_order(self) -> Row:
        code = self.code
        with code.aside(), self.each() as site:
            span = site.low, site.high
        members = NumberList(code, span[1] - span[0] + 1, span)
        with self.each() as site:
            members.append(site)
        return members.row

    def numbered(self) -> Row | NumberedBits:
        """For picking one by its number, in no particular order."""
        return NumberedBits(self.bits()) if self.has_bits else self.listed()

    def loosened(self) -> tuple[Sites, Test]:
        """A larger set that is cheap to number, and the test that tells which of its members are in this one."""
        return self, lambda _: TRUE

    def where(self, test: Test, mask: Mask | None = None) -> Sites:
        """`mask` makes the same test of many sites at once."""
        return FilteredSites(self, test, mask)

    def holding(self, view: SiteView, test: Test, *fields: Among | None) -> Sites:
        """For a test of what a site holds, which comes to these. None stands for a part that no field settles."""
        return self.where(test, bitboards.passing(view, *fields))

    def within(self, other: Sites) -> Sites:
        if self.has_bits and other.has_bits and other.most < self.most:
            return other.within(self)
        return self.where(other.contains, other.mask)

    @property
    def mask(self) -> Mask | None:
        return (lambda _: self.bits()) if self.has_bits else None

    def frozen(self) -> Sites:
        """A copy that stays as it is when the state changes."""
        if self.has_bits:
            return BitSites(self.code, self.bits())
        copy = SiteSet(self.code)
        copy.add_all(self)
        return copy


class BitSites(Sites):
    """A bitboard that has been worked out."""

    has_bits = True

    def __init__(self, code: CodeGen, bits: Bits) -> None:
        super().__init__(code)
        self._bits = bits.settled()

    def bits(self) -> Bits:
        return self._bits


class FilteredSites(Sites):
    def __init__(self, base: Sites, test: Test, mask: Mask | None) -> None:
        super().__init__(base.code)
        self._base, self._test, self._mask, self._registers = base, test, mask, base.code.registers

    @property
    def has_bits(self) -> bool:
        return self._mask is not None and self._base.has_bits

    def bits(self) -> Bits:
        assert self._mask is not None
        base = self._base.bits()
        with self.code.with_registers(self._registers):
            return base & self._mask(base.possible)

    def loosened(self) -> tuple[Sites, Test]:
        if self.has_bits:
            return super().loosened()
        base, earlier = self._base.loosened()
        return base, lambda site: self.code.all_of([partial(earlier, site), partial(self._passes, site)])

    def _passes(self, site: Value) -> Value:
        with self.code.with_registers(self._registers):
            return self._test(site)

    @property
    def most(self) -> int:
        return self._base.most

    @contextmanager
    def each(self) -> Iterator[Value]:
        if self.is_worth_scanning:
            with self.bits().each() as site:
                yield site
        else:
            with self._base.each() as site, self.code.when(self._passes(site)):
                yield site

    def count(self) -> Value:
        return super().count() if self.is_worth_scanning else self._base._count_passing(self._passes)

    def contains(self, site: Int) -> Value:
        settled = self.code.let(site)
        return self.code.all_of([lambda: self._base.contains(settled), lambda: self._passes(settled)])


class SiteSet(Sites):
    """A set that is built as the game runs, a bit a site. It starts empty."""

    def __init__(self, code: CodeGen) -> None:
        super().__init__(code)
        self._room = round_up(code.setup.nowhere + 1, WORD_BITS)
        """It holds the numbers below this without growing."""
        words = self._room // 32
        self._buffer = Buffer(code, code.zeroed(I32, words), words, _MOST_MEMBERS // 32)
        self._words = self._buffer.words
        self._highest = 0

    @property
    def has_bits(self) -> bool:
        return self._highest < self._room and bitboards.can_hold(self.code, [self._highest])

    def bits(self) -> Bits:
        return Bits.load(self.code, self._words.base, self._words.offset, (2 << self._highest) - 1)

    def add(self, site: Int) -> None:
        """A negative number is no site, and adds nothing."""
        code = self.code
        site = code.let(site)
        with code.when(site >= 0):
            with code.when(site >= self._room):
                self._grow_to_have(site >> 5)
            member = site.assume(0, _MOST_MEMBERS - 1)
            self.make_room_for(member.high)
            # Whole long words, so that reading them back as a bitboard does not stall.
            address, offset = code.let(self._words.base + (member >> 6) * 8), self._words.offset
            code.store_wide(address, offset, Long.load(address, offset) | Long.of(1) << member)

    def _grow_to_have(self, word: Value) -> None:
        with self.code.when(word >= self._buffer.length):
            self._buffer.grow_past(word, f"a region holds a number beyond the limit of {_MOST_MEMBERS - 1:,}")

    def make_room_for(self, site: int) -> None:
        """Call before `each` in a loop that may add sites after it."""
        self._highest = max(self._highest, site)

    def add_all(self, sites: Sites) -> None:
        if sites.has_bits and not sites.is_single:
            added, base, offset = sites.bits(), self._words.base, self._words.offset
            if added.possible.bit_length() <= self._room:
                self.make_room_for(added.possible.bit_length() - 1)
                added.add_to(base, offset)
                return
        if isinstance(sites, SiteSet):
            self._add_words(sites)
            return
        with sites.each() as site:
            self.add(site)

    def _add_words(self, other: SiteSet) -> None:
        length = self.code.let(other._words_in_use)
        if other._highest >= self._room:
            self._grow_to_have(length - 1)
        self.make_room_for(other._highest)
        with self.code.range(length) as index:
            self._words[index] |= other._words[index]

    @property
    def _words_in_use(self) -> Int:
        return self._highest // 32 + 1 if self._highest < self._room else self._buffer.length

    def discard(self, site: Int) -> None:
        site = self.code.let(site)
        with self.code.when(site.indexes(self._end(site))):
            self._words.clear_bit(site)

    def each(self) -> AbstractContextManager[Value]:
        """Covers what the code written so far can add."""
        return self._words.each_bit(self._words_in_use, self._highest)

    def contains(self, site: Int) -> Value:
        return self._words.has_bit(site, self._end(site))

    def _end(self, site: Int) -> Int:
        """What a number must be below to have a bit."""
        return self._room if as_value(site).high < self._room else self._buffer.length * 32
