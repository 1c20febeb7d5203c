"""Lays a board's sites out in rows and columns, so that neighbours on the board are neighbours in an array."""

from __future__ import annotations

from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from engine.board import Board, Relation

_TOLERANCE = 0.02
_MOST_STEPS = 12
_MOST_CELLS_A_SITE = 3


def grid_of(board: Board) -> NDArray[np.intp] | None:
    """The site at each row and column, or -1. None unless the sites are points of one lattice, as hexagons are."""
    sites = range(len(board))
    links = np.array([(site, other) for site in sites for other in board.neighbours(site, Relation.Adjacent)])
    if not len(links) or any(map(board.layer, sites)):
        return None
    points = np.array([board.position(site)[:2] for site in sites])
    steps = np.unique((points[links[:, 1]] - points[links[:, 0]]).round(6), axis=0)
    steps = steps[np.linalg.norm(steps, axis=1).round(3).argsort(kind="stable")][:_MOST_STEPS]
    # The last serves a board of one row or column.
    axes = [*steps, steps[0, ::-1] * (1, -1), steps[0, ::-1] * (-1, 1)]
    found: list[tuple[int, float, int, NDArray[np.intp]]] = []
    for up, across in permutations(axes, 2):
        cells = _cells(points - points[0], up, across)
        if cells is not None and (board.wrap or np.abs(cells[links[:, 1]] - cells[links[:, 0]]).max() <= 1):
            slant = -up[1] / np.linalg.norm(up) - across[0] / np.linalg.norm(across)
            found.append((int((cells.max(axis=0) + 1).prod()), round(slant, 3), len(found), cells))
    if not found or min(found)[0] > _MOST_CELLS_A_SITE * len(board):
        return None
    cells = min(found)[-1]
    grid = np.full(cells.max(axis=0) + 1, -1, np.intp)
    grid[tuple(cells.T)] = sites
    return grid if np.count_nonzero(grid >= 0) == len(board) else None


def _cells(
    points: NDArray[np.float64], up: NDArray[np.float64], across: NDArray[np.float64]
) -> NDArray[np.intp] | None:
    basis = np.array([up, across])
    if abs(np.linalg.det(basis)) <= _TOLERANCE * np.linalg.norm(basis, axis=1).prod():
        return None
    exact = points @ np.linalg.inv(basis)
    cells = exact.round().astype(np.intp)
    return cells - cells.min(axis=0) if np.abs(exact - cells).max() < _TOLERANCE else None
