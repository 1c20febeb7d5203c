"""Ways through the sites of any board, along which a track can be laid."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from math import atan2, tau

from engine.board import Relation
from ludemes.library.boards import BoardItem
from ludemes.library.boards.traditional import MancalaBoard, StoreLayout


def stores(item: BoardItem) -> tuple[int, ...]:
    """Those of a mancala board, from the left."""
    has_stores = isinstance(item, MancalaBoard) and item.store is not StoreLayout.NoStore
    return (0, len(item.build()) - 1) if has_stores else ()


def lines(item: BoardItem, axis: int = 1) -> list[list[int]]:
    """The rows from the bottom, each from the left; or with axis 0, the columns. Stores are in neither."""
    board, apart = item.build(), stores(item)
    found: dict[float, list[int]] = {}
    for site in sorted(range(len(board)), key=lambda site: board.position(site)[1 - axis]):
        if site not in apart:
            found.setdefault(round(board.position(site)[axis], 3), []).append(site)
    return [found[level] for level in sorted(found)]


def is_grid(item: BoardItem) -> bool:
    rows = lines(item)
    return [list(column) for column in zip(*rows, strict=False)] == lines(item, 0)


def snake(rows: Sequence[Sequence[int]]) -> list[int]:
    """Along the first row, back along the second, and so on."""
    return [site for number, row in enumerate(rows) for site in (row[::-1] if number % 2 else row)]


def rings(item: BoardItem) -> list[list[int]]:
    """The edge of the board, then the sites next to it, and so on inwards. Each runs anticlockwise."""
    board = item.build()
    points = [board.position(site) for site in range(len(board))]
    x, y = (sum(point[axis] for point in points) / len(points) for axis in (0, 1))

    def bearing(site: int) -> float:
        return atan2(points[site][1] - y, points[site][0] - x)

    found: list[list[int]] = []
    ring, left = set(board.region("Outer")), set(range(len(board)))
    while ring:
        first = min(ring, key=lambda site: (round(points[site][1], 3), points[site][0]))
        found.append(sorted(ring, key=lambda site: (round((bearing(site) - bearing(first)) % tau, 6), site)))
        left -= ring
        ring = {near for site in ring for near in board.neighbours(site, Relation.Adjacent)} & left
    return found


def ways_through(item: BoardItem) -> list[list[int]]:
    """Those of a snake along the rows, a snake along the columns and a spiral that go from neighbour to neighbour."""
    board = item.build()
    ways = [snake(lines(item)), snake(lines(item, 0)), [site for ring in rings(item) for site in ring]]
    return [
        way
        for way in ways
        if len(way) > 1 and all(b in board.neighbours(a, Relation.Adjacent) for a, b in pairwise(way))
    ]
