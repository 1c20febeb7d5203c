"""Masks of the sites along straight lines, which tell without a walk whether a line is clear."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from engine.machine.geometry.direction_tables import DirectionTable, Rays
from engine.wasm import Bits, BitTable, Packed, Row, Value, bits_of

_MOST_MASKS = 8000
"""Beyond this, the table costs more to make and to keep in the cache than it saves."""
_MOST_REACHES = 16_000
"""Beyond this, even their numbers take too long to make."""


class _Reaches:
    """For each row of rays, the places on them that are in range, padded to one width."""

    def __init__(self, rays: Rays, places: range) -> None:
        self._tables, self._size = rays.tables, rays.view.size
        in_range = [places[: max(len(line) - places.start, 0)] for line in rays.tables.lines]
        self._rows = [[(ray, at) for ray in own for at in in_range[ray]] for own in rays.tables.numbers]
        self.lengths = Packed(map(len, self._rows))
        self.width, shift = self.lengths.span[1], rays.tables.place_bits
        self.entries = Packed(self._padded([[ray << shift | at for ray, at in row] for row in self._rows], 0))

    def _padded(self, rows: Sequence[list[int]], filler: int) -> list[int]:
        return [item for row in rows for item in row + [filler] * (self.width - len(row))]

    def paths(self, with_end: bool) -> BitTable:
        lines = self._tables.lines
        rows = [[bits_of(lines[ray][: at + with_end]) for ray, at in row] for row in self._rows]
        return BitTable(self._padded(rows, (1 << self._size) - 1))


@dataclass(frozen=True, eq=False)
class RayMasks:
    """Numbers the places on the rays from a site. Every site has `width` numbers, of which it uses `count`."""

    rays: Rays
    reaches: _Reaches

    @staticmethod
    def of(directions: DirectionTable, rays: Rays, places: range) -> RayMasks | None:
        if len(rays.tables.lines) * len(places) > _MOST_REACHES:
            return None
        key = "reaches", directions.sets, places
        return RayMasks(rays, directions.view.remember(key, partial(_Reaches, rays, places)))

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


def first_sites(directions: DirectionTable, origin: Value) -> Bits:
    """Where the rays from a site begin."""
    view, rays = directions.view, directions.rays(origin)
    lines = rays.tables.lines
    firsts = (bits_of(site for ray in own for site in lines[ray][:1]) for own in rays.tables.numbers)
    table = view.remember(("first sites", directions.sets), lambda: BitTable(firsts))
    return table.row(view.code, rays.row)
