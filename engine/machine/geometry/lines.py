"""The straight lines that pass through a site."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate, chain

from engine.board import Board, Direction
from engine.machine.core import SiteView
from engine.wasm import Array, Packed, PackedRows, Row, Rows, Value


@dataclass(frozen=True, eq=False)
class Line:
    """A ray from a site, and the rays that go the opposite way: none at the rim, several at a fork."""

    rays: Rows
    first: Value
    end: Value

    @property
    def ahead(self) -> Row:
        return self.rays[self.first]

    @property
    def is_one_sided(self) -> Value:
        return self.first + 1 == self.end

    @contextmanager
    def each_behind(self) -> Iterator[Row]:
        with self.rays.builder.range(self.end, self.first + 1) as number:
            yield self.rays[number]


@contextmanager
def each_line(view: SiteView, site: Value, direction: Direction) -> Iterator[Line]:
    code = view.code
    rays, *starts = view.derived(_tabulate, direction)
    first_ray, first_line = map(code.table, starts)
    with code.range(first_line[site + 1], first_line[site]) as line:
        yield Line(Rows(code, rays), code.let(first_ray[line]), code.let(first_ray[line + 1]))


def _tabulate(board: Board, direction: Direction) -> tuple[PackedRows, Packed, Packed]:
    """All the rays, the number of each line's first ray, and the number of each site's first line."""
    by_site = [board.lines(site, direction) for site in range(len(board))]
    lines = [(ahead, *behind) for own in by_site for ahead, behind in own]
    first_ray, first_line = (Packed(accumulate(map(len, parts), initial=0)) for parts in (lines, by_site))
    return PackedRows(ray for line in lines for ray in line), first_ray, first_line


def halves(board: Board, site: int, direction: Direction) -> list[tuple[Sequence[int], Sequence[int]]]:
    return [
        (ahead, behind) for ahead, opposites in board.lines(site, direction) for behind in opposites or [()]
    ]


@contextmanager
def each_padded_line(
    view: SiteView, site: Value, direction: Direction, reach: int, padding: int
) -> Iterator[Array]:
    """Gives the `reach` slots ahead of the site and then the `reach` behind it, with `padding` past the rim."""
    code, board = view.code, view.board
    first = code.setup.slots[view.kind].start

    def slots(origin: int) -> list[int]:
        found = []
        for half in chain.from_iterable(halves(board, origin, direction)):
            found += [first + to for to in half[:reach]] + [padding] * (reach - len(half))
        return found

    row = view.site_rows(("padded lines", direction, reach, first, padding), slots)[site]
    with code.range(row.length // (2 * reach)) as line:
        yield row.items.shifted(line * (2 * reach))
