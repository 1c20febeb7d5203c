"""Directions as the compiler sees them, and the tables of steps and rays that they lead to."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from itertools import accumulate, pairwise
from typing import TypeVar

from engine.board import Board, Direction
from engine.machine.core import SiteView
from engine.machine.geometry.direction_sets import DirectionSet, Varying, directions_at, model_sites
from engine.wasm import PackedRows, Row, Rows, Value, as_value

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class StepTable:
    """The sites that can be gone to from each site, for each of a few choices in turn."""

    view: SiteView
    key: Hashable
    rows: Callable[[], Iterable[Sequence[int]]]
    choice: Value

    def steps(self, site: Value) -> Row:
        return self.view.rows(self.key, self.rows)[self.choice * self.view.size + site]


@dataclass(frozen=True, eq=False)
class DirectionTable:
    """The directions to go in: one of a few sets, chosen as the game runs. Sites must be on the board."""

    view: SiteView
    sets: tuple[DirectionSet, ...]
    choice: Value

    @staticmethod
    def fixed(view: SiteView, *directions: Direction) -> DirectionTable:
        return DirectionTable(view, (directions,), as_value(0))

    def changed(self, change: Callable[[DirectionSet], DirectionSet]) -> DirectionTable:
        return DirectionTable(self.view, tuple(map(change, self.sets)), self.choice)

    def combined(
        self, other: DirectionTable, combine: Callable[[DirectionSet, DirectionSet], DirectionSet]
    ) -> DirectionTable:
        sets = tuple(combine(mine, theirs) for mine in self.sets for theirs in other.sets)
        return DirectionTable(self.view, sets, self.choice * len(other.sets) + other.choice)

    def steps(self, site: Value) -> Row:
        """The neighbours, each once."""
        return self.neighbours.steps(site)

    @property
    def neighbours(self) -> StepTable:
        def rows() -> list[Sequence[int]]:
            return [list(dict.fromkeys(found)) for found in self._tabulate(Board.steps)]

        return StepTable(self.view, ("steps", self.sets), rows, self.choice)

    def rays(self, site: Value) -> Rays:
        view = self.view
        tables = view.remember(("rays", self.sets), lambda: _RayTables(self._tabulate(Board.radials)))
        return Rays(view, tables, view.code.let(self._row(site)))

    def _row(self, site: Value) -> Value:
        return self.choice * self.view.size + site

    def _tabulate(self, leaving: Callable[[Board, int, Direction], Sequence[T]]) -> list[list[T]]:
        """What leaves each site, for each set in turn."""
        view, board = self.view, self.view.board
        by_site = cache(partial(view.derived, _by_site, leaving))
        varies = any(isinstance(part, Varying) for parts in self.sets for part in parts)
        models = view.derived(model_sites) if varies else [0] * len(board)
        table: list[list[T]] = []
        for parts in self.sets:
            columns = {site: list(map(by_site, directions_at(parts, board, site))) for site in set(models)}
            table += (
                [found for column in columns[model] for found in column[site]]
                for site, model in enumerate(models)
            )
        return table


def _by_site(board: Board, leaving: Callable[[Board, int, Direction], T], direction: Direction) -> list[T]:
    return [leaving(board, site, direction) for site in range(len(board))]


class _RayTables:
    def __init__(self, rows: Sequence[Sequence[Sequence[int]]]) -> None:
        numbers = [range(*ends) for ends in pairwise(accumulate(map(len, rows), initial=0))]
        rays = [ray for row in rows for ray in row]
        self.by_row, self.rays = PackedRows(numbers), PackedRows(rays)
        self.numbers, self.lines = numbers, rays

    @property
    def place_bits(self) -> int:
        return self.rays.lengths.span[1].bit_length()


@dataclass(frozen=True, eq=False)
class Rays:
    """The straight lines that leave a site, which they do not include."""

    view: SiteView
    tables: _RayTables
    row: Value

    @contextmanager
    def each(self) -> Iterator[Row]:
        with self.numbered().each() as number:
            yield self.ray(number)

    def numbered(self) -> Row:
        """An entry for each ray, for `ray` to look up."""
        return Rows(self.view.code, self.tables.by_row)[self.row]

    def ray(self, number: Value) -> Row:
        return Rows(self.view.code, self.tables.rays)[number]

    def reach(self, entry: Value) -> tuple[Row, Value]:
        """A ray, and a place on it."""
        code, bits = self.view.code, self.tables.place_bits
        entry = code.let(entry)
        return self.ray(entry >> bits), code.let(entry & (1 << bits) - 1)
