"""A short identity for how a game plays, whatever its text and whichever way its board is turned."""

from __future__ import annotations

import numpy as np

from engine import Game
from engine.probes import RandomWalk, hash_walks
from evolve.similarity.symmetry import numberings

WALKS = 40
NEAR = WALKS // 10
"""Games that differ in no more walks than this play alike."""
PLIES = 150
"""The most in a walk."""
_FUEL_A_WALK = 1_000_000_000
_HASH = np.dtype("<u2")


def fingerprint(game: Game) -> str:
    """Four hex digits for each walk: the least of its hashes under the symmetries of the board."""
    walks = [RandomWalk(number) for number in range(WALKS)]
    hashes = [
        hash_walks(game, walks, PLIES, WALKS * _FUEL_A_WALK, labels)[0]["hash"]
        for labels in numberings(game.board)
    ]
    return str(np.min(hashes, axis=0).astype(_HASH).tobytes().hex())


def first_alike(play: str, known: bytes | bytearray) -> int | None:
    """The place of the first that plays alike, among fingerprints laid end to end as bytes."""
    walks = np.frombuffer(bytes.fromhex(play), _HASH)
    differences = (np.frombuffer(known, _HASH).reshape(-1, WALKS) != walks).sum(axis=1)
    alike = np.flatnonzero(differences <= NEAR)
    return int(alike[0]) if len(alike) else None
