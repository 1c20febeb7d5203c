"""Numbering a board's sites in a way that does not depend on how it is turned or mirrored."""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from engine import Board

_MOST_CORNERS = 12
_GRID, _OFF_GRID = 1000, 0.2371
"""Coordinates are compared in thousandths of the radius, shifted so that no round figure lies on a border."""


@lru_cache(maxsize=64)
def numberings(board: Board) -> tuple[tuple[int, ...], ...]:
    """For each symmetry of the board, a number for each site. Congruent boards get the same numberings."""
    points = np.array([complex(*board.position(site)[:2]) for site in range(len(board))])
    points -= points.mean()
    radii = np.abs(points)
    if not radii.max():
        return (tuple(range(len(board))),)
    by_shape: dict[bytes, set[tuple[int, ...]]] = {}
    for corner in points[radii > radii.max() * (1 - 1e-4)][:_MOST_CORNERS]:
        for turned in (points / corner, (points / corner).conj()):
            grid = np.floor(np.array([turned.real, turned.imag]) * _GRID + _OFF_GRID).astype("<i4")
            order = np.lexsort(grid)
            by_shape.setdefault(grid[:, order].tobytes(), set()).add(tuple(order.argsort().tolist()))
    return tuple(sorted(by_shape[min(by_shape)]))
