"""Picking out, with no branch, the rays of a small board on which a run of pieces is shut in."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from engine.board import Board, Direction
from engine.machine.core import SiteView
from engine.optimiser.shifts import Runs
from engine.wasm import WORD_BITS, Bits, BitTable, Long, PackedRows, Row, Rows, Value, bits_of


class ClosedRays:
    """Every site has the same number of rays here: those that it lacks are empty."""

    def __init__(self, board: Board, direction: Direction) -> None:
        by_site = [board.radials(site, direction) for site in range(len(board))]
        self._width = max(map(len, by_site))
        rays = [ray for own in by_site for ray in (*own, *[()] * (self._width - len(own)))]
        self._rays = PackedRows(rays)
        self._whole, self._beyond_first = (BitTable(bits_of(ray[at:]) for ray in rays) for at in (0, 1))

    @staticmethod
    def of(view: SiteView, direction: Direction) -> ClosedRays | None:
        """Only where the board is one word, and the sites of each ray are in rising or falling order."""
        if view.size > WORD_BITS or Runs.of(view, direction) is None:
            return None
        return view.derived(ClosedRays, direction)

    @contextmanager
    def each(self, origin: Value, inner: Bits, closers: Bits, all_count: Value) -> Iterator[Row]:
        """In the board's order, those on which one or more `inner` sites lead to a closer; or else all."""
        code = inner.builder
        first = code.let(origin * self._width)
        outer, closing = code.let_wide(inner.word ^ -1), code.let_wide(closers.word)
        above = code.let_wide(Long.of(-1) << origin)
        chosen = code.variable(all_count * ((1 << self._width) - 1))
        with code.range(self._width) as number:
            stops = code.let_wide(self._whole.row(code, first + number).word & outer)
            lowest, highest = Long.of(0) - stops, Long.of(1 << WORD_BITS - 1) >> stops.leading_zeros()
            nearest = stops & highest.if_else((stops & above).is_zero(), lowest)
            closed = nearest & closing & self._beyond_first.row(code, first + number).word
            chosen.set(chosen | ~closed.is_zero() << number)
        with code.loop() as done:
            done.go_unless(chosen)
            ray = Rows(code, self._rays)[first + chosen.lowest_bit()]
            chosen.set(chosen & chosen - 1)
            yield ray
