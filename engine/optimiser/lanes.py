"""Short moves of many pieces at once, on a board that fits one word.

A lane is all the paths whose sites lie at the same distances, by number, from their origins. Turning a set of
sites by such a distance tells at a stroke which origins have the right things on their paths.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_

from engine.machine.core import SiteView
from engine.wasm import WORD_BITS, Bits, BitTable, Long, Packed, Value, as_value, choose

Path = Sequence[int]
"""The sites that a move visits after its origin. All the paths of one rule are equally long."""

_MOST_LANES = 12


class _LaneTables:
    def __init__(self, rows: Sequence[Sequence[Path]], size: int) -> None:
        by_choice: list[dict[tuple[tuple[int, ...], int], int]] = [{} for _ in range(0, len(rows), size)]
        for row, paths in enumerate(rows):
            lanes, origin = by_choice[row // size], row % size
            shapes = [tuple(site - origin for site in path) for path in paths]
            for at, shape in enumerate(shapes):
                lane = shape, shapes[:at].count(shape)  # A path that is listed twice is two moves.
                lanes[lane] = lanes.get(lane, 0) | 1 << origin
        self.width = max(map(len, by_choice), default=0)
        length = max((len(shape) for lanes in by_choice for shape, _ in lanes), default=0)
        unused = (((0,) * length, 0), 0)
        padded = [
            lane for lanes in by_choice for lane in [*lanes.items(), *[unused] * self.width][: self.width]
        ]
        self.origins = BitTable(origins for _, origins in padded)
        self.distances = [Packed(shape[at] for (shape, _), _ in padded) for at in range(length)]


@dataclass(frozen=True, eq=False)
class ParallelMoves:
    view: SiteView
    tables: _LaneTables
    choice: Value

    @staticmethod
    def of(
        view: SiteView, key: Hashable, rows: Callable[[], Sequence[Sequence[Path]]], choice: Value
    ) -> ParallelMoves | None:
        """`rows` has the paths from each site, for each choice in turn. None if the board is too irregular."""
        if view.size > WORD_BITS:
            return None
        tables = view.remember(("lanes", key), lambda: _LaneTables(rows(), view.size))
        return ParallelMoves(view, tables, choice) if 0 < tables.width <= _MOST_LANES else None

    def open(self, origins: Bits, allowed: Sequence[Bits]) -> OpenPaths:
        """The paths from these origins that have each of their sites in the set for its place."""
        code, tables = self.view.code, self.tables
        first = code.let(self.choice * tables.width)
        leaving, *wanted = (code.let_wide(sites.word) for sites in (origins, *allowed))
        distances = [code.table(packed) for packed in tables.distances]
        found = []
        for lane in range(tables.width):
            starts = leaving & tables.origins.row(code, first + lane).word
            for sites, distance in zip(wanted, distances, strict=True):
                starts &= sites.rotated_right(distance[first + lane])
            found.append(code.let_wide(starts))
        return OpenPaths(self, first, found)


@dataclass(frozen=True, eq=False)
class OpenPaths:
    moves: ParallelMoves
    first: Value
    by_lane: Sequence[Long]

    tests_whole_paths = True

    @property
    def exist(self) -> Value:
        return ~self._sites(reduce(or_, self.by_lane)).is_empty()

    def _sites(self, word: Long) -> Bits:
        view = self.moves.view
        return Bits(view.code, [word], (1 << view.size) - 1)

    @property
    def count(self) -> Value:
        return sum((starts.bit_count() for starts in self.by_lane), as_value(0))

    def __getitem__(self, index: Value) -> list[Value]:
        """The origin, and then the other sites. It takes no branch."""
        view = self.moves.view
        code = view.code
        chosen, lane, rest = self.by_lane[0], self.first, code.let(index)
        beyond = rest
        for earlier, starts in zip(self.by_lane, self.by_lane[1:], strict=False):
            beyond = code.let(beyond - earlier.bit_count())
            past = code.let(beyond >= 0)
            chosen, lane, rest = starts.if_else(past, chosen), lane + past, choose(past, beyond, rest)
        origin, lane = code.let(self._sites(chosen).nth(rest)), code.let(lane)
        others = (origin + code.table(packed)[lane] for packed in self.moves.tables.distances)
        return [origin, *(code.let(view.narrow(site)) for site in others)]
