"""Sets of sites as the compiler sees them. Most are never stored: they become a table, a test or a bitboard."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial, reduce
from operator import or_
from typing import TypeAlias

from engine.machine.code import Code
from engine.machine.fast import bitboards, rosters
from engine.machine.fast.bitboards import Mask
from engine.machine.setup import MAX_SITE
from engine.machine.surface import Surface
from engine.wasm import I32, TRUE, Int, PackedRows, Row, Rows, Value, as_value, choose
from engine.wasm.bits import Bits, BitTable, bits_of
from engine.wasm.wide import Long, load_long

_LEAST_CAPACITY = 256
"""Rules also use sets of sites as sets of small numbers."""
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


class Sites(ABC):
    """Holds good until the state changes."""

    def __init__(self, code: Code) -> None:
        self.code = code

    @abstractmethod
    def each(self) -> AbstractContextManager[Value]:
        """In rising order."""

    @abstractmethod
    def contains(self, site: Int) -> Value: ...

    @property
    def has_bits(self) -> bool:
        """Whether the whole set can be had at once, as a bitboard."""
        return False

    def bits(self) -> Bits:
        raise NotImplementedError

    @property
    def most(self) -> int:
        """How many members it can have, as far as is known."""
        return MAX_SITE

    def count(self) -> Value:
        if self.has_bits:
            return self.code.let(self.bits().count())
        total = self.code.variable(0, low=0)
        with self.each():
            total.add()
        return self.code.let(total)

    def listed(self) -> Row:
        """In no particular order."""
        code = self.code
        with code.aside(), self.each() as site:
            span = site.low, site.high
        items, total = code.scratch(I32, _capacity(code), span), code.variable(0, 0, _capacity(code))
        with self.each() as site:
            items[total] = site
            total.add()
        return Row(items, code.let(total))

    def numbered(self) -> Row | NumberedBits:
        """For picking one by its number, in no particular order."""
        return NumberedBits(self.bits()) if self.has_bits else self.listed()

    def loosened(self) -> tuple[Sites, Test]:
        """A larger set that is cheap to number, and the test that tells which of its members are in this one."""
        return self, lambda _: TRUE

    def where(self, test: Test, mask: Mask | None = None) -> Sites:
        """`mask` makes the same test of many sites at once."""
        return FilteredSites(self, test, mask)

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

    def __init__(self, code: Code, bits: Bits) -> None:
        super().__init__(code)
        self._bits = bits.settled()

    def bits(self) -> Bits:
        return self._bits

    def each(self) -> AbstractContextManager[Value]:
        return self._bits.each()

    def contains(self, site: Int) -> Value:
        return self._bits.contains(site)


class FixedSites(Sites):
    """Known when the game compiles."""

    def __init__(self, code: Code, members: Iterable[int]) -> None:
        super().__init__(code)
        self.members = tuple(sorted(set(members)))
        self._unbroken = not self.members or self.members[-1] - self.members[0] == len(self.members) - 1

    @property
    def has_bits(self) -> bool:
        return bitboards.can_hold(self.code, self.members)

    def bits(self) -> Bits:
        return Bits.fixed(self.code, bits_of(self.members))

    @property
    def most(self) -> int:
        return len(self.members)

    def each(self) -> AbstractContextManager[Value]:
        if self._unbroken:
            first = self.members[0] if self.members else 0
            return self.code.range(first + len(self.members), first)
        return self.listed().each()

    def contains(self, site: Int) -> Value:
        site, members = as_value(site), self.members
        if site.constant is not None or not members:
            return as_value(site.constant in members)
        if self._unbroken:
            return (site - members[0]).indexes(len(members))
        length, inside = max(members[-1] + 1, len(self.code.setup.board)), set(members)
        flags = self.code.table(number in inside for number in range(length + 1))
        return flags[choose(site.indexes(length), site, length)]

    def count(self) -> Value:
        return as_value(len(self.members))

    def listed(self) -> Row:
        return Row(self.code.table(self.members), len(self.members))

    numbered = listed

    def frozen(self) -> Sites:
        return self


class IndexedSites(Sites):
    """One of several fixed sets, or none if the index is out of range."""

    def __init__(self, code: Code, sets: Sequence[Iterable[int]], index: Value) -> None:
        super().__init__(code)
        self._sets = [sorted(set(members)) for members in sets] + [[]]
        index = code.let(index)
        self._index = code.let(choose(index.indexes(len(sets)), index, len(sets)).assume(0, len(sets)))

    @property
    def has_bits(self) -> bool:
        return all(bitboards.can_hold(self.code, members) for members in self._sets)

    def bits(self) -> Bits:
        return BitTable(map(bits_of, self._sets)).row(self.code, self._index)

    def each(self) -> AbstractContextManager[Value]:
        return self.listed().each()

    def contains(self, site: Int) -> Value:
        length, site = 1 + max(max(members, default=0) for members in self._sets), as_value(site)
        flags = [0] * (len(self._sets) * (length + 1))
        for index, members in enumerate(self._sets):
            for member in members:
                flags[index * (length + 1) + member] = 1
        return self.code.table(flags)[self._index * (length + 1) + choose(site.indexes(length), site, length)]

    def count(self) -> Value:
        return self.listed().length

    def listed(self) -> Row:
        return Rows(self.code, PackedRows(self._sets))[self._index]

    numbered = listed


def indexed_sites(code: Code, sets: Sequence[Iterable[int]], index: Value) -> Sites:
    if index.constant is None:
        return IndexedSites(code, sets, index)
    return FixedSites(code, sets[index.constant] if 0 <= index.constant < len(sets) else ())


class OneSite(Sites):
    """A single site, or none if its number is negative."""

    def __init__(self, code: Code, site: Value) -> None:
        super().__init__(code)
        self.site = code.let(site)

    @property
    def has_bits(self) -> bool:
        return bitboards.can_hold(self.code, [max(self.site.high, 0)])

    def bits(self) -> Bits:
        return Bits.single(self.code, self.site, (2 << max(self.site.high, 0)) - 1)

    @contextmanager
    def each(self) -> Iterator[Value]:
        with self.code.when(self.site >= 0):
            yield self.site.assume(0, self.site.high)

    def contains(self, site: Int) -> Value:
        return (self.site == site) & (self.site >= 0)

    def count(self) -> Value:
        return self.site >= 0

    def frozen(self) -> Sites:
        return self


def one_site(code: Code, site: Value) -> Sites:
    if site.constant is None or site.constant > MAX_SITE:
        return OneSite(code, site)
    return FixedSites(code, [site.constant] if site.constant >= 0 else [])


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

    @property
    def _scanned(self) -> bool:
        """A few sites of a large board are quicker to test one by one."""
        return self.has_bits and self.most * _SITES_SCANNED_A_TEST > len(self.code.setup.board)

    @contextmanager
    def each(self) -> Iterator[Value]:
        if self._scanned:
            with self.bits().each() as site:
                yield site
        else:
            with self._base.each() as site, self.code.when(self._passes(site)):
                yield site

    def count(self) -> Value:
        if self._scanned:
            return super().count()
        total = self.code.variable(0, low=0)
        with self._base.each() as site:
            total.add(self._passes(site) != 0)
        return self.code.let(total)

    def contains(self, site: Int) -> Value:
        settled = self.code.let(site)
        return self.code.all_of([lambda: self._base.contains(settled), lambda: self._passes(settled)])


class EmptySites(FilteredSites):
    """The board's empty sites."""

    def __init__(self, surface: Surface) -> None:
        code = surface.code
        board = FixedSites(code, range(surface.size))
        super().__init__(board, lambda site: ~surface.count(site), bitboards.empty(surface))
        self._rostered = code.optimise and surface.kind is code.setup.board.kind

    def count(self) -> Value:
        return self.listed().length if self._rostered else super().count()

    def listed(self) -> Row:
        return rosters.empty_sites(self.code) if self._rostered else super().listed()

    loosened = Sites.loosened

    def numbered(self) -> Row | NumberedBits:
        return self.listed() if self._rostered else super().numbered()


class JoinedSites(Sites):
    """The union of sets that all have bitboards."""

    has_bits = True

    def __init__(self, code: Code, parts: Sequence[Sites]) -> None:
        super().__init__(code)
        self._parts = parts

    def bits(self) -> Bits:
        return reduce(or_, (part.bits() for part in self._parts))

    def each(self) -> AbstractContextManager[Value]:
        return self.bits().each()

    def contains(self, site: Int) -> Value:
        site = self.code.let(site)
        return self.code.any_of(partial(part.contains, site) for part in self._parts)


class SiteSet(Sites):
    """A set that is built as the game runs, a bit a site. It starts empty."""

    def __init__(self, code: Code) -> None:
        super().__init__(code)
        self._capacity = _capacity(code)
        self._words = code.zeroed(I32, self._capacity // 32)
        self._highest = 0

    @property
    def has_bits(self) -> bool:
        return bitboards.can_hold(self.code, [self._highest])

    def bits(self) -> Bits:
        return Bits.load(self.code, self._words.base, self._words.offset, (2 << self._highest) - 1)

    def add(self, site: Int) -> None:
        """A negative number is no site, and adds nothing."""
        code = self.code
        site = code.let(site)
        with code.when(site >= 0):
            member = code.checked(site, self._capacity, "a region holds a number that is far beyond any site")
            self.make_room_for(member.high)
            # Whole long words, so that reading them back as a bitboard does not stall.
            address, offset = code.let(self._words.base + (member >> 6) * 8), self._words.offset
            code.store_wide(address, offset, load_long(address, offset) | Long.of(1) << member)

    def make_room_for(self, site: int) -> None:
        """Call before `each` in a loop that may add sites after it."""
        self._highest = max(self._highest, site)

    def add_all(self, sites: Sites) -> None:
        if sites.has_bits and not isinstance(sites, OneSite):
            added, base, offset = sites.bits(), self._words.base, self._words.offset
            if added.possible.bit_length() <= self._capacity:
                self.make_room_for(added.possible.bit_length() - 1)
                added.add_to(base, offset)
                return
        with sites.each() as site:
            self.add(site)

    def discard(self, site: Int) -> None:
        site = self.code.let(site)
        with self.code.when(site.indexes(self._capacity)):
            self._words[site >> 5] &= (1 << (site & 31)) ^ -1

    @contextmanager
    def each(self) -> Iterator[Value]:
        """Covers what the code written so far can add."""
        code = self.code
        with code.range(self._highest // 32 + 1) as index:
            bits = code.variable(self._words[index])
            with code.loop() as done:
                done.go_unless(bits)
                site = code.let(index * 32 + bits.lowest_bit()).assume(0, self._highest)
                bits.set(bits & bits - 1)
                yield site

    def contains(self, site: Int) -> Value:
        site = as_value(site)
        return choose(site.indexes(self._capacity), self._words[site >> 5].bit(site), 0, lazily=True)


def _capacity(code: Code) -> int:
    return max(_LEAST_CAPACITY, (code.setup.nowhere // 32 + 1) * 32)
