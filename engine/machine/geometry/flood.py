"""Spreading out from a site through its neighbours."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain

from engine.board import Board, Direction
from engine.machine.core import CodeGen, SiteView
from engine.wasm import U8, Array, Element, Packed, Row, Value

_MOST_UNROLLED = 8


class Flood:
    """Visits each site that is added once, nearest first. Sites must be on the board."""

    def __init__(self, view: SiteView) -> None:
        code = self._code = view.code
        self._added = code.zeroed(U8, view.size, (0, 1))
        self._queue = code.scratch(Element.holding(0, view.size), view.size + 1, (0, view.size - 1))
        self._head, self._tail = code.variable(0, low=0), code.variable(0, 0, view.size)

    def has(self, site: Value) -> Value:
        return self._added[site]

    def add(self, site: Value, when: Value | None = None) -> None:
        """Does nothing for a site that was added before. It never branches, so the condition costs little."""
        fresh = ~self._added[site]
        fresh = self._code.let(fresh if when is None else fresh & when)
        self._queue[self._tail] = site
        self._added[site] |= fresh
        self._tail.add(fresh)

    @contextmanager
    def each(self) -> Iterator[Value]:
        """Goes on to the sites that the body adds."""
        code = self._code
        with code.loop() as done:
            done.go_unless(self._head < self._tail)
            site = code.let(self._queue[self._head])
            self._head.add()
            yield site

    def spread(self, neighbours: Callable[[Value], Row], joins: Callable[[Value], Value]) -> None:
        """Adds all that can be reached through sites that pass the test."""
        with self.each() as site, neighbours(site).each() as neighbour:
            self.add(neighbour, self._code.all_of([lambda: ~self.has(neighbour), lambda: joins(neighbour)]))

    def clear(self) -> None:
        """Costs as much as there is to forget, however large the board."""
        with self.sites.each() as site:
            self._added[site] = 0
        self._head.set(0)
        self._tail.set(0)

    @property
    def sites(self) -> Row:
        """All that have been added."""
        return Row(self._queue, self._code.let(self._tail))


def two_way_steps(board: Board, direction: Direction) -> list[set[int]] | None:
    """Each site's neighbours, or None if some step cannot be retraced."""
    steps = [set(board.steps(site, direction)) for site in range(len(board))]
    return steps if all(site in steps[to] for site, own in enumerate(steps) for to in own) else None


@dataclass(frozen=True, eq=False)
class PaddedSteps:
    """Each site's neighbours, padded to one width with the site itself, for visiting them with no loop."""

    width: int
    table: Packed

    @staticmethod
    def of(board: Board, direction: Direction) -> PaddedSteps | None:
        """None where a step cannot be retraced or goes nowhere, or a site has many."""
        rows = [list(dict.fromkeys(board.steps(site, direction))) for site in range(len(board))]
        width, stays = max(map(len, rows)), any(site in row for site, row in enumerate(rows))
        if stays or not 0 < width <= _MOST_UNROLLED or two_way_steps(board, direction) is None:
            return None
        return PaddedSteps.padding(rows)

    @staticmethod
    def padding(rows: Sequence[list[int]]) -> PaddedSteps:
        width = max(map(len, rows))
        padded = (row + [site] * (width - len(row)) for site, row in enumerate(rows))
        return PaddedSteps(width, Packed(chain.from_iterable(padded)))

    def row(self, code: CodeGen, site: Value) -> Array:
        return code.table(self.table).shifted(site * self.width)

    def from_(self, code: CodeGen, site: Value) -> list[Value]:
        row = self.row(code, site)
        return [row[place] for place in range(self.width)]
