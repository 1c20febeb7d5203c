"""Short moves of many pieces at once, on a board too irregular for lanes. Each origin has a set of first sites."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from engine.machine import SiteView
from engine.optimiser.lanes import Path
from engine.wasm import I16, U8, WORD_BITS, Bits, BitTable, Long, Packed, Value, bits_of

_MOST_PATHS = 8
"""From one site. A word of memory takes its origin once for each."""
_IN_EACH_BYTE = 0x0101010101010101
_MOST_SITES = 2 * WORD_BITS


class _Tables:
    def __init__(self, rows: Sequence[Sequence[Path]], size: int) -> None:
        self.firsts = BitTable(bits_of(path[0] for path in paths) for paths in rows)
        self.most = max(map(len, rows))
        onward = [{path[0]: path[-1] for path in paths} for paths in rows]
        self.are_distinct = all(len(ends) == len(paths) for ends, paths in zip(onward, rows, strict=True))
        self.seconds = None
        if any(path[1:] for paths in rows for path in paths):
            self.seconds = Packed(ends.get(first, 0) for ends in onward for first in range(size))


@dataclass(frozen=True, eq=False)
class ScatteredMoves:
    view: SiteView
    tables: _Tables
    choice: Value

    @staticmethod
    def of(
        view: SiteView, key: Hashable, rows: Callable[[], Sequence[Sequence[Path]]], choice: Value
    ) -> ScatteredMoves | None:
        """As for `ParallelMoves`. None if a site has many paths, or two that begin alike."""
        if view.size > _MOST_SITES:
            return None
        tables = view.remember(("scattered", key), lambda: _Tables(rows(), view.size))
        return (
            ScatteredMoves(view, tables, choice)
            if 0 < tables.most <= _MOST_PATHS and tables.are_distinct
            else None
        )

    def open(self, origins: Bits, allowed: Sequence[Bits]) -> ScatteredPaths:
        return ScatteredPaths(self, origins, allowed[0])


class ScatteredPaths:
    """Those whose first site is allowed. It takes one step for each origin, with no other branch."""

    def __init__(self, moves: ScatteredMoves, origins: Bits, allowed: Bits) -> None:
        code, size, most = moves.view.code, moves.view.size, moves.tables.most
        self._moves, self._first_row, self._allowed = moves, code.let(moves.choice * size), allowed.settled()
        self._origin_of = code.scratch(U8, size * most + _MOST_PATHS, (0, size - 1))
        self._first_number = code.scratch(I16, size)
        total = code.variable(0, 0, size * most)
        with origins.each() as origin:
            code.store_wide(self._origin_of.address + total, 0, Long.of(origin) * _IN_EACH_BYTE)
            self._first_number[origin] = total
            total.add(self._firsts(origin).count())
        self.count = code.let(total)
        self.exist = self.count != 0
        self.tests_whole_paths = moves.tables.seconds is None

    def _firsts(self, origin: Value) -> Bits:
        return self._moves.tables.firsts.row(self._moves.view.code, self._first_row + origin) & self._allowed

    def __getitem__(self, index: Value) -> list[Value]:
        """The origin, and then the other sites."""
        view, seconds = self._moves.view, self._moves.tables.seconds
        origin = view.code.let(self._origin_of[index])
        first = self._firsts(origin).settled().nth(index - self._first_number[origin])
        if seconds is None:
            return [origin, first]
        return [
            origin,
            first,
            view.code.let(view.code.table(seconds)[(self._first_row + origin) * view.size + first]),
        ]
