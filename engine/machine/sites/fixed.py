"""Sets whose members are known when the game compiles, and so lie in tables."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager

from engine.errors import TooLarge
from engine.machine.core import CodeGen
from engine.machine.sites import bitboards
from engine.machine.sites.general import Sites
from engine.machine.state import MAX_SITE
from engine.wasm import Bits, BitTable, Int, PackedRows, Row, Rows, Value, as_value, bits_of, choose


class FixedSites(Sites):
    """Known when the game compiles."""

    def __init__(self, code: CodeGen, members: Iterable[int]) -> None:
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
        length, inside = max(_length_to_hold(members[-1]), len(self.code.setup.board)), set(members)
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

    def __init__(self, code: CodeGen, sets: Sequence[Iterable[int]], index: Value) -> None:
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
        length = _length_to_hold(max(max(members, default=0) for members in self._sets))
        site = as_value(site)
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


def indexed_sites(code: CodeGen, sets: Sequence[Iterable[int]], index: Value) -> Sites:
    if index.constant is None:
        return IndexedSites(code, sets, index)
    return FixedSites(code, sets[index.constant] if 0 <= index.constant < len(sets) else ())


def _length_to_hold(highest: int) -> int:
    """Of a table with a flag for each site, which a mistyped number could make fill the memory."""
    if highest > MAX_SITE:
        raise TooLarge(f"a region has the site {highest:,}, and sites are numbered up to {MAX_SITE:,}")
    return highest + 1
