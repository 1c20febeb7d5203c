"""Masks of the sites along straight lines, which tell without a walk whether a line is clear."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from engine.machine.geometry.direction_tables import DirectionTable, Rays
from engine.wasm import Bits, BitTable, Packed, Row, Value

_MOST_MASKS = 8000
"""Beyond this, the table costs more to make and to keep in the cache than it saves."""


class _Reaches:
    """For each row of rays, the places on them that are in range, padded to one width."""

    def __init__(self, rays: Rays, places: range) -> None:
        self._tables, self._size = rays.tables, rays.view.size
        self._rows = [
            [(number, place) for number in fan for place in places[: max(lengths[number] - places.start, 0)]]
            for lengths in [rays.tables.rays.lengths.numbers]
            for fan in rays.tables.numbers
        ]
        self.lengths = Packed(map(len, self._rows))
        self.width, shift = self.lengths.span[1], rays.tables.place_bits
        self.entries = Packed(self._padded([[ray << shift | at for ray, at in row] for row in self._rows], 0))

    def _padded(self, rows: Sequence[list[int]], filler: int) -> list[int]:
        return [item for row in rows for item in row + [filler] * (self.width - len(row))]

    def paths(self, with_end: bool) -> BitTable:
        lines = self._tables.lines
        rows = [
            [sum({1 << site for site in lines[ray][: at + with_end]}) for ray, at in row]
            for row in self._rows
        ]
        return BitTable(self._padded(rows, (1 << self._size) - 1))


@dataclass(frozen=True, eq=False)
class RayMasks:
    """Numbers the places on the rays from a site. Every site has `width` numbers, of which it uses `count`."""

    rays: Rays
    reaches: _Reaches

    @staticmethod
    def of(ways: DirectionTable, origin: Value, places: range) -> RayMasks:
        rays = ways.rays(origin)
        places = places[: max(rays.tables.rays.lengths.span[1] - places.start, 0)]
        key = "reaches", ways.fans, places
        return RayMasks(rays, ways.view.remember(key, partial(_Reaches, rays, places)))

    @property
    def width(self) -> int:
        return self.reaches.width

    @property
    def count(self) -> Value:
        return self.rays.view.code.table(self.reaches.lengths)[self.rays.row]

    @property
    def can_be_masked(self) -> bool:
        return 0 < len(self.reaches.entries.numbers) <= _MOST_MASKS

    @contextmanager
    def reach(self, index: Value, obstacles: Bits | None, with_end: bool) -> Iterator[tuple[Row, Value]]:
        """Runs the body with a ray and a place on it, unless the number is unused or an obstacle is on the way."""
        view, reaches = self.rays.view, self.reaches
        code = view.code
        at = code.let(self.rays.row * self.width + index)
        with code.block() as missed:
            if obstacles is not None:
                paths = view.remember(("paths", reaches, with_end), partial(reaches.paths, with_end))
                missed.go_unless((paths.row(code, at) & obstacles).is_empty())
            missed.go_unless(index < self.count)
            yield self.rays.reach(code.table(reaches.entries)[at])


def first_sites(ways: DirectionTable, origin: Value) -> Bits:
    """Where the rays from a site begin."""
    view, rays = ways.view, ways.rays(origin)
    lines = rays.tables.lines
    firsts = (sum({1 << site for ray in fan for site in lines[ray][:1]}) for fan in rays.tables.numbers)
    table = view.remember(("first sites", ways.fans), lambda: BitTable(firsts))
    return table.row(view.code, rays.row)
