"""The wall of pieces round an enclosed area."""

from __future__ import annotations

from collections.abc import Callable

from engine.machine.core import SiteView
from engine.machine.geometry.flood import Flood
from engine.wasm import I32, TRUE, U8, Row, Value, choose

Neighbours = Callable[[Value], Row]


class Wall:
    """Sites in order, some of which may be dropped."""

    def __init__(self, view: SiteView, sites: Row, neighbours: Neighbours) -> None:
        code = self._code = view.code
        self._view, self._neighbours = view, neighbours
        self._items = code.scratch(I32, view.size + 1, (0, view.size - 1))
        self._holds = code.zeroed(U8, view.size, (0, 1))
        self._length = code.variable(sites.length, 0, view.size)
        with code.range(sites.length) as index:
            self._items[index] = sites[index]
            self._holds[sites[index]] = 1

    @property
    def sites(self) -> Row:
        return Row(self._items, self._code.let(self._length))

    def start_at_pair(self, what: Value) -> Value:
        """Whether two neighbouring sites hold this piece. The sites before the first of such a pair are dropped."""
        code, view = self._code, self._view
        with code.loop() as settled:
            settled.go_if(self._length == 0)
            first = code.let(self._items[0])
            partner = self._first_step(first, lambda to: (to != first) & (view.what(to) == what))
            settled.go_if((view.what(first) == what) & (partner >= 0))
            self._drop(code.let(0))
        return self._length > 0

    def tighten(self) -> None:
        """Where a greedy walk goes right round without the nth site, Ludii drops site number n instead."""
        code, passed = self._code, Flood(self._view)
        count = code.let(self._length)
        with code.range(count) as turn, code.block() as kept:
            place = code.let(count - 1 - turn)
            kept.go_unless(self._holds[place] & (self._length > 1))
            passed.clear()
            passed.add(code.let(self._items[place]))
            first = code.let(self._items[place == 0])
            here = code.variable(first, 0, self._view.size - 1)
            with code.loop() as stuck:
                passed.add(here)
                onward = self._first_step(code.let(here), lambda to: ~passed.has(to))
                stuck.go_if(onward < 0)
                here.set(onward)
            closes = self._first_step(code.let(here), lambda to: to == first) >= 0
            kept.go_unless(closes & (passed.sites.length == self._length))
            code.quirk_if(TRUE, "Ludii drops an arbitrary site from (sites Loop)")
            self._drop(self._place_of(place))

    def _place_of(self, site: Value) -> Value:
        place = self._code.variable(0, low=0)
        with self._code.range(self._length) as index:
            place.set(choose(self._items[index] == site, index, place))
        return self._code.let(place)

    def _first_step(self, site: Value, allowed: Callable[[Value], Value]) -> Value:
        found = self._code.variable(-1)
        with self._neighbours(site).each_backwards() as to:
            found.set(choose(self._holds[to] & allowed(to), to, found))
        return self._code.let(found)

    def _drop(self, place: Value) -> None:
        self._holds[self._items[place]] = 0
        self._length.add(-1)
        with self._code.range(self._length, place) as index:
            self._items[index] = self._items[index + 1]
