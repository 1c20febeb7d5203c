"""Bricks two units long, laid in courses or in a spiral."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from engine.board.errors import require_room, require_sizes
from engine.board.figures import trace
from engine.board.graph import Graph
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
    """Square rings of bricks about a half brick."""
    require_sizes(rings)
    require_room(rings * rings)
    bricks = [_Brick(rings - 1, rings - 1, 1)]
    for ring in range(1, rings):
        low, high = rings - 1 - ring, rings - 1 + ring
        for at in range(low, high, 2):
            bricks += [
                _Brick(low, at + 1, 1, 2),
                _Brick(at + 1, high),
                _Brick(high, at, 1, 2),
                _Brick(at, low),
            ]
    return _laid(bricks)


def _courses(places: Sequence[tuple[int, int]], last: int, trim: bool) -> list[_Brick]:
    """Trimming halves the bricks that stick out at either side."""
    return [_Brick(max(x, 1), y, 1) if trim and x in (0, last) else _Brick(x, y) for x, y in places]


def _laid(bricks: Sequence[_Brick]) -> Plan:
    def build() -> Graph:
        graph = Graph()
        for brick in bricks:
            graph.add_cell(trace(graph, [(float(x), float(y), 0.0) for x, y in brick.outline()]))
        graph.renumber()
        return graph

    return Plan(len({point for brick in bricks for point in brick.outline()}), len(bricks), build)
