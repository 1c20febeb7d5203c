"""Bricks two units long, laid in courses or in a spiral."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from engine.board.errors import require_room, require_sizes
from engine.board.graph import BoardGraph
from engine.board.plan import Plan


class _Brick(NamedTuple):
    x: int
    y: int
    width: int = 2
    height: int = 1

    def outline(self) -> list[tuple[int, int]]:
        """Each whole point of the border, clockwise from the bottom left."""
        left, bottom, right, top = self.x, self.y, self.x + self.width, self.y + self.height
        return [
            *((left, y) for y in range(bottom, top)),
            *((x, top) for x in range(left, right)),
            *((right, y) for y in range(top, bottom, -1)),
            *((x, bottom) for x in range(right, left, -1)),
        ]


def wall(rows: int, columns: int, *, trim: bool) -> Plan:
    """Courses of one more than `columns` bricks and of `columns` in turn."""
    require_sizes(rows, columns)
    require_room(rows * columns)
    places = [(x, y) for y in range(rows) for x in range(y % 2, 2 * columns + 1, 2)]
    return _laid(_courses(places, 2 * columns, trim))


def diamond(size: int, *, trim: bool) -> Plan:
    """Courses that grow from one brick to `size` and shrink again."""
    require_sizes(size)
    require_room(size * size)
    indents = [abs(y - size + 1) for y in range(2 * size - 1)]
    # Ludii lays an odd diamond one course up, which shows when it is combined with another graph.
    courses = enumerate(indents, start=size % 2)
    places = [(x, y) for y, indent in courses for x in range(indent, 2 * size - 1 - indent, 2)]
    return _laid(_courses(places, 2 * size - 1, trim))


def spiral(rings: int) -> Plan:
    """A half brick in the middle, and a stepped pile on the bottom edge, turned to each of the four edges."""
    require_sizes(rings)
    require_room(rings * rings)
    side, middle = 2 * rings - 1, rings - 1
    pile = [_Brick(x, y) for y in range(middle) for x in range(y, side - 1 - y, 2)]
    bricks = []
    for _ in range(4):
        pile = [_Brick(y, side - x - width, height, width) for x, y, width, height in pile]
        bricks += pile

    def ring_and_place(brick: _Brick) -> tuple[int, int]:
        across, along = (brick.y, brick.x) if brick.width == 2 else (brick.x, brick.y)
        ring = abs(across - middle)
        return ring, (along - middle + ring) // 2

    # The earlier of two bricks gives their shared edge its direction, which shows in the phases of edges.
    return _laid([_Brick(middle, middle, 1), *sorted(bricks, key=ring_and_place)])


def _courses(places: Sequence[tuple[int, int]], last: int, trim: bool) -> list[_Brick]:
    """Trimming halves the bricks that stick out at either side."""
    return [_Brick(max(x, 1), y, 1) if trim and x in (0, last) else _Brick(x, y) for x, y in places]


def _laid(bricks: Sequence[_Brick]) -> Plan:
    def build() -> BoardGraph:
        graph = BoardGraph()
        for brick in bricks:
            graph.add_cell(graph.ensure_loop([(float(x), float(y), 0.0) for x, y in brick.outline()]))
        graph.renumber()
        return graph

    return Plan(len({point for brick in bricks for point in brick.outline()}), len(bricks), build)
