"""A short identity for how a game plays, whatever its text and whichever way its board is turned."""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from engine import Board, Game
from engine.probes import RandomWalk, hash_walks

WALKS = 40
NEAR = WALKS // 10
"""Games that differ in no more walks than this play alike."""
PLIES = 150
"""The most in a walk."""
_FUEL_A_WALK = 1_000_000_000
_HASH = np.dtype("<u2")
FINGERPRINT_BYTES = WALKS * _HASH.itemsize
_MOST_CORNERS = 12
_GRID, _OFF_GRID = 1000, 0.2371
"""Coordinates are compared in thousandths of the radius, shifted so that no round figure lies on a border."""


def fingerprint(game: Game) -> str:
    """Four hex digits for each walk: the least of its hashes under the symmetries of the board."""
    walks = [RandomWalk(number) for number in range(WALKS)]
    hashes = [
        hash_walks(game, walks, PLIES, WALKS * _FUEL_A_WALK, labels)[0]["hash"]
        for labels in _numberings(game.board)
    ]
    return str(np.min(hashes, axis=0).astype(_HASH).tobytes().hex())


def first_alike(play: str, known: bytes | bytearray) -> int | None:
    """The place of the first that plays alike, among fingerprints laid end to end as bytes."""
    walks = np.frombuffer(bytes.fromhex(play), _HASH)
    differences = (np.frombuffer(known, _HASH).reshape(-1, WALKS) != walks).sum(axis=1)
    alike = np.flatnonzero(differences <= NEAR)
    return int(alike[0]) if len(alike) else None


@lru_cache(maxsize=64)
def _numberings(board: Board) -> tuple[tuple[int, ...], ...]:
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
