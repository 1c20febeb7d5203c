"""The straight lines that pass through a site."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate

from engine.board import Board, Direction
from engine.machine.core import SiteView
from engine.wasm import Array, Row, Rows, Value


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
    code, board = view.code, view.board
    fans = view.remember(("fans", direction), lambda: [board.lines(s, direction) for s in range(len(board))])
    lines = [line for fan in fans for line in fan]
    rays = view.rows(("fan rays", direction), lambda: (r for ahead, back in lines for r in (ahead, *back)))
    first_ray = view.table(
        ("first fan ray", direction), lambda: accumulate((1 + len(back) for _, back in lines), initial=0)
    )
    first_line = view.table(("first of fan", direction), lambda: accumulate(map(len, fans), initial=0))
    with code.range(first_line[site + 1], first_line[site]) as line:
        yield Line(rays, code.let(first_ray[line]), code.let(first_ray[line + 1]))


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
        near = (half[:reach] for line in halves(board, origin, direction) for half in line)
        return [
            slot for half in near for slot in [first + to for to in half] + [padding] * (reach - len(half))
        ]

    rows = view.rows(
        ("padded lines", direction, reach, first, padding), lambda: map(slots, range(len(board)))
    )
    row = rows[site]
    with code.range(row.length // (2 * reach)) as line:
        yield row.items.shifted(line * (2 * reach))
