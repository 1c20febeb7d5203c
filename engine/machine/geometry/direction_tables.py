"""Directions as the compiler sees them, and the tables of steps and rays that they lead to."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise
from typing import TypeVar

from engine.board import Board, Direction
from engine.machine.core import SiteView
from engine.machine.geometry.direction_sets import DirectionSet, Varying, directions_at, model_sites
from engine.machine.geometry.parallel_moves import ParallelMoves, Path
from engine.wasm import PackedRows, Row, Rows, Value, as_value

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class DirectionTable:
    """The directions to go in: one of a few fans, chosen as the game runs. Sites must be on the board."""

    view: SiteView
    fans: tuple[DirectionSet, ...]
    choice: Value

    @staticmethod
    def fixed(view: SiteView, *directions: Direction) -> DirectionTable:
        return DirectionTable(view, (directions,), as_value(0))

    def changed(self, change: Callable[[DirectionSet], DirectionSet]) -> DirectionTable:
        return DirectionTable(self.view, tuple(map(change, self.fans)), self.choice)

    def combined(
        self, other: DirectionTable, combine: Callable[[DirectionSet, DirectionSet], DirectionSet]
    ) -> DirectionTable:
        fans = tuple(combine(mine, theirs) for mine in self.fans for theirs in other.fans)
        return DirectionTable(self.view, fans, self.choice * len(other.fans) + other.choice)

    def steps(self, site: Value) -> Row:
        """The neighbours, each once."""
        return self.view.rows(("steps", self.fans), self._neighbours)[self._row(site)]

    def _neighbours(self) -> list[Sequence[int]]:
        return [list(dict.fromkeys(found)) for found in self._tabulate(Board.steps)]

    def parallel_steps(self) -> ParallelMoves | None:
        def paths() -> list[list[Path]]:
            return [[(site,) for site in row] for row in self._neighbours()]

        return ParallelMoves.of(self.view, ("steps", self.fans), paths, self.choice)

    def parallel_hops(self) -> ParallelMoves | None:
        """The first two sites of each ray."""

        def paths() -> list[list[Path]]:
            return [[ray[:2] for ray in fan if len(ray) > 1] for fan in self._tabulate(Board.radials)]

        return ParallelMoves.of(self.view, ("hops", self.fans), paths, self.choice)

    def rays(self, site: Value) -> Rays:
        view = self.view
        tables = view.remember(("rays", self.fans), lambda: _RayTables(self._tabulate(Board.radials)))
        return Rays(view, tables, view.code.let(self._row(site)))

    def _row(self, site: Value) -> Value:
        return self.choice * self.view.size + site

    def _tabulate(self, leaving: Callable[[Board, int, Direction], Sequence[T]]) -> list[list[T]]:
        """What leaves each site, for each fan in turn."""
        view, board = self.view, self.view.board

        @cache
        def by_site(direction: Direction) -> list[Sequence[T]]:
            sites = range(len(board))
            return view.remember(
                (leaving, direction), lambda: [leaving(board, site, direction) for site in sites]
            )

        varies = any(isinstance(part, Varying) for fan in self.fans for part in fan)
        models = view.derived(model_sites) if varies else [0] * len(board)
        table: list[list[T]] = []
        for fan in self.fans:
            columns = {site: list(map(by_site, directions_at(fan, board, site))) for site in set(models)}
            table += (
                [found for column in columns[model] for found in column[site]]
                for site, model in enumerate(models)
            )
        return table


class _RayTables:
    def __init__(self, fans: Sequence[Sequence[Sequence[int]]]) -> None:
        numbers = [range(*ends) for ends in pairwise(accumulate(map(len, fans), initial=0))]
        rays = [ray for fan in fans for ray in fan]
        self.fans, self.rays = PackedRows(numbers), PackedRows(rays)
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
        return Rows(self.view.code, self.tables.fans)[self.row]

    def ray(self, number: Value) -> Row:
        return Rows(self.view.code, self.tables.rays)[number]

    def reach(self, entry: Value) -> tuple[Row, Value]:
        """A ray, and a place on it."""
        code, bits = self.view.code, self.tables.place_bits
        entry = code.let(entry)
        return self.ray(entry >> bits), code.let(entry & (1 << bits) - 1)
