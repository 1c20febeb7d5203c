"""Geometry on bitboards. Where a board is numbered in rows, a step in one direction is a masked shift."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from engine.board import Direction
from engine.machine.core import SiteView
from engine.machine.sites import Sites
from engine.machine.sites.bitboards import whole_board
from engine.wasm import Bits, BitTable, PackedRows, Row, Rows, Value, bits_of, choose
from engine.wasm.bits import split

_MOST_SHIFTED_WORDS = 24
"""Directions times words. Beyond this, the code takes longer to compile than a playtest gains."""


def _by_offset(steps: Iterable[tuple[int, int]]) -> dict[int, int]:
    """For each difference between the numbers of two sites, the sites that a step of that size leaves."""
    origins: dict[int, int] = defaultdict(int)
    for origin, target in steps:
        origins[target - origin] |= 1 << origin
    return dict(origins)


def _few(view: SiteView, offsets: Mapping[int, int]) -> bool:
    return len(offsets) * len(split(whole_board(view))) <= _MOST_SHIFTED_WORDS


class NeighbourTable:
    """Some sites for each site of a board that fits a bitboard."""

    def __init__(self, rows: Iterable[Iterable[int]]) -> None:
        self._rows = [sorted(set(row)) for row in rows]

    @staticmethod
    def of(view: SiteView, key: Hashable, neighbours: Callable[[int], Iterable[int]]) -> NeighbourTable:
        return view.remember(("neighbours", key), lambda: NeighbourTable(map(neighbours, range(view.size))))

    @cached_property
    def lists(self) -> PackedRows:
        return PackedRows([*self._rows, ()])

    @cached_property
    def table(self) -> BitTable:
        return BitTable([*map(bits_of, self._rows), 0])

    @cached_property
    def _offsets(self) -> dict[int, int]:
        return _by_offset((site, other) for site, row in enumerate(self._rows) for other in row)

    def around(self, view: SiteView, centre: Sites) -> Bits:
        """The neighbours of these sites that are not among them."""
        code = view.code
        inside, found = centre.bits().settled(), Bits.fixed(code, 0)
        if _few(view, self._offsets):
            for offset, origins in self._offsets.items():
                found |= (inside & Bits.fixed(code, origins)).shifted(offset)
        else:
            found = found.variable(whole_board(view))
            with inside.each() as site:
                found.set(found | Neighbours(view, self, site).bits())
        return found - inside


class Neighbours(Sites):
    """Those of one site. A site that is not on the board has none."""

    has_bits = True

    def __init__(self, view: SiteView, table: NeighbourTable, site: Value) -> None:
        super().__init__(view.code)
        self._table = table
        self._row = self.code.let(choose(view.on_board(site), site, view.size))

    @property
    def most(self) -> int:
        return self._table.lists.lengths.span[1]

    def bits(self) -> Bits:
        return self._table.table.row(self.code, self._row)

    def each(self) -> AbstractContextManager[Value]:
        return self.listed().each()

    def listed(self) -> Row:
        return Rows(self.code, self._table.lists)[self._row]

    numbered = listed


@dataclass(frozen=True)
class Runs:
    """The straight lines of a board on which each line goes up or down by the same amount at every step."""

    origins: Mapping[int, int]
    longest: int

    @staticmethod
    def of(view: SiteView, direction: Direction) -> Runs | None:
        def build() -> Runs | None:
            board = view.board
            lines = [(site, *ray) for site in range(view.size) for ray in board.radials(site, direction)]
            if any(len({b - a for a, b in pairwise(line)}) > 1 for line in lines):
                return None
            origins = _by_offset(step for line in lines for step in pairwise(line))
            return Runs(origins, max(map(len, lines), default=1) - 1) if _few(view, origins) else None

        return view.remember(("runs", direction), build)

    def closed_from(self, inner: Bits, closers: Bits, most: int) -> Bits:
        """The sites from which a run of `inner` sites leads to a closer: all with a run of up to `most`."""
        code, inner, closers = inner.builder, inner.settled(), closers.settled()
        found = Bits.fixed(code, 0)
        for offset, sites in self.origins.items():
            origins = Bits.fixed(code, sites)
            links = (inner & origins).settled()
            run, length = closers.shifted(-offset) & links, 1
            while length < min(most, self.longest - 1):  # Each round doubles the runs that are found.
                if length > 1:
                    links = (links & links.shifted(-offset * length // 2)).settled()
                run = run.settled()
                run |= run.shifted(-offset * length) & links
                length *= 2
            found = (found | run.shifted(-offset) & origins).settled()
        return found
