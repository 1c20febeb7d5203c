"""Dividing the board into groups, and handing one group to a rule."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from engine.machine.core import CodeGen, SiteView
from engine.machine.geometry.flood import Flood
from engine.machine.sites import Sites
from engine.wasm import I32, U8, Int, Row, Value


@contextmanager
def each_group(
    view: SiteView,
    starts: Callable[[Value], Value],
    neighbours: Callable[[Value], Row],
    joins: Callable[[Value, Value], Value],
    firsts: AbstractContextManager[Value] | None = None,
) -> Iterator[tuple[Value, Flood]]:
    """Gives the first site and the members of each group. `joins` is asked about that site and a neighbour.

    A site starts a group only if it is in none yet. Where steps go one way, it may still join a later one.
    `firsts` goes through the sites that may start one, if not all in their order.
    """
    code = view.code
    grouped, group = code.zeroed(U8, view.size, (0, 1)), Flood(view)
    with firsts or code.range(view.size) as first:
        with code.when(code.all_of([lambda: ~grouped[first], lambda: starts(first)])):
            group.add(first)
            group.spread(neighbours, lambda site: joins(first, site))
            with group.sites.each() as member:
                grouped[member] = 1
            yield first, group
            group.clear()


class StoredSites(Sites):
    """Board sites in memory, a bit each. The address is a plain number, so a register can hold it."""

    def __init__(self, code: CodeGen, address: Value) -> None:
        super().__init__(code)
        self.address, self._words = address, code.at(address)
        self._capacity = code.setup.nowhere
        self._length = self._capacity // 32 + 1

    @staticmethod
    def of(code: CodeGen, members: Row) -> StoredSites:
        words = code.zeroed(I32, code.setup.nowhere // 32 + 1)
        with members.each() as site:
            words.set_bit(site)
        return StoredSites(code, code.let(words.address))

    def each(self) -> AbstractContextManager[Value]:
        return self._words.each_bit(self._length, self._capacity - 1)

    def contains(self, site: Int) -> Value:
        return self._words.has_bit(site, self._capacity)

    def count(self) -> Value:
        return self.code.total(self.code.range(self._length), lambda index: self._words[index].bit_count())
