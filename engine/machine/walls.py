"""Walking along a wall of pieces, as Ludii does to tell whether it is a ring."""

from __future__ import annotations

from collections.abc import Callable

from engine.machine.flood import Flood
from engine.machine.surface import Surface
from engine.wasm import I32, TRUE, U8, Row, Value, choose

Neighbours = Callable[[Value], Row]


class Wall:
    """Sites in order, some of which may be dropped."""

    def __init__(self, surface: Surface, sites: Row, neighbours: Neighbours) -> None:
        code = self._code = surface.code
        self._surface, self._neighbours = surface, neighbours
        self._items = code.scratch(I32, surface.size + 1, (0, surface.size - 1))
        self._holds = code.zeroed(U8, surface.size, (0, 1))
        self._length = code.variable(sites.length, 0, surface.size)
        with code.range(sites.length) as index:
            self._items[index] = sites[index]
            self._holds[sites[index]] = 1

    @property
    def sites(self) -> Row:
        return Row(self._items, self._code.let(self._length))

    def can_be_walked(self, what: Value) -> Value:
        """Whether a walk over pieces of one kind makes as many steps as the wall has sites.

        It always takes the first step it can, even straight back, and drops each site that leads nowhere. So
        where steps go both ways, two pieces that are neighbours are enough.
        """
        code, surface = self._code, self._surface
        visits, steps = code.zeroed(I32, surface.size), code.variable(0)
        place, before = code.variable(0, low=0), code.variable(0, low=0)
        walked = code.flag(0)
        with code.loop() as done:
            done.go_if(steps >= self._length)
            code.quirk_if(place >= self._length, "Ludii fails on a loop whose steps go only one way")
            done.go_if(place >= self._length)
            site = code.let(self._items[place])
            onward = self._first_step(site, lambda to: surface.what(to) == what)
            with code.when((onward >= 0) & (surface.what(site) == what)):
                visits[site] += 1
                steps.add()
                walked.set(steps == self._length)
                before.set(place)
                place.set(self._place_of(onward))
            with code.otherwise():
                steps.add(-(visits[site] > 0))
                self._drop(code.let(place))
                place.set(before)
        return code.let(walked)

    def tighten(self) -> None:
        """Where a greedy walk goes right round without the nth site, Ludii drops site number n instead."""
        code, passed = self._code, Flood(self._surface)
        count = code.let(self._length)
        with code.range(count) as turn, code.block() as kept:
            place = code.let(count - 1 - turn)
            kept.go_unless(self._holds[place] & (self._length > 1))
            passed.clear()
            passed.add(code.let(self._items[place]))
            first = code.let(self._items[place == 0])
            here = code.variable(first, 0, self._surface.size - 1)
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
