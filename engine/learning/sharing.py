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
from engine.machine.state.fields import WHAT

Grouping = tuple[tuple[Integers, ...], Floats]
_UNLIKE = 0.2
"""How much the colours are expected to differ, where they start alike."""


def exchange_of_colours(program: Program, start: bytes) -> Integers | None:
    """Where each slot goes in a symmetry that turns each colour's start into the other's, if there is one."""
    setup, board = program.setup, program.setup.board
    sided = _kinds(program) * LEAD[kinds_of_pieces(setup)]
    held = sided[list(program.layout.read(start, WHAT)[: len(board)])]
    if set(sided) == set(-sided):
        for symmetry in symmetries(board):
            if (held[list(symmetry.images)] == -held).all():
                return np.append(symmetry.images, np.arange(len(board), setup.nowhere))
    return None


def of_sites(program: Program, crowds: Floats, exchange: Integers | None) -> sparse.csr_array:
    """`crowds` is how many of each piece a position has. Where each of a crowd stands matters less."""
    board, shape = program.setup.board, (*piece_square.shape_of(program), 2)
    slot, piece, level, each = np.indices(shape).reshape(4, -1)
    side, size = LEAD[kinds_of_pieces(program.setup)][piece], 1 / np.sqrt(np.maximum(crowds, 1))[piece]
    points, off_board = site_worths.spread(board), np.arange(len(board), shape[0])
    slopes = [np.append(values, 0 * off_board) for values in (*points.T, site_worths.centrality(board))]
    orbits = np.append(np.min([symmetry.images for symmetry in symmetries(board)], axis=0), off_board)
    rows = np.append(np.unique(points[:, 1], return_inverse=True)[1], off_board)

    def groupings(owner: Integers, at: Integers, scale: Floats) -> list[Grouping]:
        either, flat = np.where(each, 0.3, 1) * scale, (1 - each) * scale
        return [
            ((owner, each, at >= len(board)), 0.3 * either),
            ((owner, each, orbits[at]), 0.15 * either),
            ((owner, each, rows[at]), 0.15 * either),
            ((owner, each, at), np.where(each, 0.2, 0.04) * either),
            *(((owner,), 0.2 * flat * slope[at]) for slope in slopes),
            *[((owner, level, rows[at]), 0.1 * flat), ((owner, level, at), 0.04 * flat)] * (shape[2] > 1),
        ]

    if exchange is None or not side.any():
        return _matrix(groupings(piece, slot, size))
    alike = groupings(_kinds(program)[piece], np.where(side < 0, exchange[slot], slot), size * side)
    return _matrix(alike + groupings(piece, slot, size * np.where(side, _UNLIKE, 1)))


def _kinds(program: Program) -> Integers:
    """By piece number. Each kind has a number from 1."""
    return np.unique([piece.kind for piece in program.setup.pieces], return_inverse=True)[1] + 1


def of_runs(length: int, alike: bool) -> sparse.csr_array:
    """A run is worth the same from either end. With the colours exchanged, it is worth about the opposite."""
    held, places = digits(length)[1:], KINDS ** np.arange(length)
    exchanged = np.where(held == FIRST, SECOND, np.where(held == SECOND, FIRST, held))
    own, other = (np.minimum(each @ places, each @ places[::-1]) for each in (held, exchanged))
    size = 0.15 * 2.0 ** ((held != 0).sum(axis=1) - length)
    return _matrix(
        [((np.minimum(own, other),), size * np.sign(other - own)), ((own,), size * (_UNLIKE if alike else 1))]
    )


def _matrix(groupings: Iterable[Grouping]) -> sparse.csr_array:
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
