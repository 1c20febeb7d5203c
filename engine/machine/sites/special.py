"""Sets with shortcuts of their own: a single site, the empty sites, and a union of bitboards."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial, reduce
from operator import or_

from engine.machine.core import CodeGen, SiteView
from engine.machine.sites import bitboards, piece_lists
from engine.machine.sites.fixed import FixedSites
from engine.machine.sites.general import FilteredSites, NumberedBits, Sites, SiteSet
from engine.machine.state import MAX_SITE
from engine.wasm import Bits, Int, Row, Value


class OneSite(Sites):
    """A single site, or none if its number is negative."""

    is_single = True

    def __init__(self, code: CodeGen, site: Value) -> None:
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


def one_site(code: CodeGen, site: Value) -> Sites:
    if site.constant is None or site.constant > MAX_SITE:
        return OneSite(code, site)
    return FixedSites(code, [site.constant] if site.constant >= 0 else [])


class EmptySites(FilteredSites):
    """The board's empty sites."""

    def __init__(self, view: SiteView) -> None:
        code = view.code
        board = FixedSites(code, range(view.size))
        super().__init__(board, lambda site: ~view.count(site), bitboards.empty(view))
        self._is_listed = code.optimise and view.kind is code.setup.board.kind

    def count(self) -> Value:
        return self.listed().length if self._is_listed else super().count()

    def listed(self) -> Row:
        return piece_lists.empty_sites(self.code) if self._is_listed else super().listed()

    loosened = Sites.loosened

    def numbered(self) -> Row | NumberedBits:
        return self.listed() if self._is_listed else super().numbered()


class JoinedSites(Sites):
    """The union of sets that each have a bitboard, or are one site."""

    def __init__(self, code: CodeGen, parts: Sequence[Sites]) -> None:
        super().__init__(code)
        self._parts = parts

    @property
    def has_bits(self) -> bool:
        return all(part.has_bits for part in self._parts)

    def each(self) -> AbstractContextManager[Value]:
        return super().each() if self.has_bits else self.frozen().each()

    def frozen(self) -> Sites:
        if self.has_bits:
            return super().frozen()
        members = SiteSet(self.code)
        for part in self._parts:
            members.add_all(part)
        return members

    def bits(self) -> Bits:
        return reduce(or_, (part.bits() for part in self._parts))

    def contains(self, site: Int) -> Value:
        site = self.code.let(site)
        return self.code.any_of(partial(part.contains, site) for part in self._parts)
