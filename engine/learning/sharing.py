"""Which entries of a table share a parameter, so that few games can teach many entries.

Each matrix has a row for each entry and a column for each parameter. Its numbers say how large an effect is expected.
"""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
from scipy import sparse

from engine.agents import piece_square, site_worths
from engine.agents.ntuples import FIRST, KINDS, SECOND, Integers, digits, kinds_of_pieces
from engine.agents.site_worths import LEAD, Floats
from engine.board import symmetries
from engine.machine.program import Program


def of_sites(program: Program, crowds: Floats) -> sparse.csr_array:
    """`crowds` is how many of each piece a position has. Where each of a crowd stands matters less."""
    setup, shape = program.setup, (*piece_square.shape_of(program), 2)
    board, (slot, piece, level, each) = setup.board, np.indices(shape).reshape(4, -1)
    apart = np.arange(len(board), shape[0]) + 1
    x, y, centre = (
        np.append(of_board, 0 * apart)[slot]
        for of_board in (*site_worths.spread(board).T, site_worths.centrality(board))
    )
    heights, rows = np.unique(site_worths.spread(board)[:, 1], return_inverse=True)
    orbit = np.append(np.min([symmetry.images for symmetry in symmetries(board)], axis=0), apart)[slot]
    row, turned = (np.append(order, apart)[slot] for order in (rows, len(heights) - 1 - rows))
    kind = np.unique([each.kind for each in setup.pieces], return_inverse=True)[1][piece]
    side = LEAD[kinds_of_pieces(setup)][piece]
    size = np.where(each, 0.3, 1) / np.sqrt(np.maximum(crowds, 1))[piece]
    flat, sided = size * (1 - each), size * side
    return _matrix(
        [
            ((kind, each), 0.3 * sided),
            ((kind, each, orbit), 0.15 * sided),
            ((kind, each, np.where(side < 0, turned, row)), 0.15 * sided),
            ((piece, each, orbit), 0.1 * size),
            ((piece, each, row), 0.1 * size),
            ((piece, each, slot), np.where(each, 0.2, 0.04) * size),
            *(((piece,), 0.2 * flat * slope) for slope in (x, y, centre)),
            ((piece, level, row), 0.1 * flat * (shape[2] > 1)),
            ((piece, level, slot), 0.04 * flat * (shape[2] > 1)),
        ]
    )


def of_runs(length: int) -> sparse.csr_array:
    """A run is worth the same from either end, and usually the opposite with the colours exchanged."""
    held, places = digits(length)[1:], KINDS ** np.arange(length)
    exchanged = np.where(held == FIRST, SECOND, np.where(held == SECOND, FIRST, held))
    own, other = (np.minimum(each @ places, each @ places[::-1]) for each in (held, exchanged))
    size = 0.15 * 2.0 ** ((held != 0).sum(axis=1) - length)
    return _matrix([((np.minimum(own, other),), size * np.sign(other - own)), ((own,), size / 4)])


def _matrix(groupings: Iterable[tuple[tuple[Integers, ...], Floats]]) -> sparse.csr_array:
    """In each grouping, the entries whose keys agree share a parameter, and take it times their own number."""
    columns, numbers, width = [], [], 0
    for keys, sizes in groupings:
        shape = [int(key.max()) + 1 for key in keys]
        columns.append(width + np.ravel_multi_index(keys, shape))
        numbers.append(sizes)
        width += int(np.prod(shape))
    starts = np.arange(len(columns[0]) + 1) * len(columns)
    matrix = sparse.csr_array(
        (np.ravel(numbers, "F"), np.ravel(columns, "F"), starts), (len(starts) - 1, width)
    )
    matrix.eliminate_zeros()
    return matrix
