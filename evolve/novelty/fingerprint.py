"""A short identity for how a game plays, whatever its text."""

from __future__ import annotations

import random
from array import array

from engine import Game, Move
from evolve.chance import digest

PLIES = 160
"""Played in all, over as many games as that takes."""
PLIES_A_GAME = 120


def fingerprint(game: Game) -> str:
    """Equal for games with the same neighbours, and the same moves and results along a few fixed lines."""
    chooser = random.Random(0)
    seen: list[object] = []
    while len(seen) < PLIES:
        state = game.start(seed=len(seen))
        for _ in range(PLIES_A_GAME):
            if state.over:
                break
            # The engine's order depends on how the rules are written.
            moves = {_key(move): move for move in state.moves()}
            keys = sorted(moves)
            seen.append((state.mover, array("I", keys).tobytes().hex()))
            state = state.play(moves[keys[int(chooser.random() * len(keys))]])
        seen.append(tuple(state.ranks) if state.over else None)
    # Placements on any two boards of one size look alike until somebody wins.
    links = [sorted(game.board.neighbours(site, "Adjacent")) for site in range(len(game.board))]
    return digest([links, seen])


def _key(move: Move) -> int:
    """One number, which sorts and prints much faster than a tuple. Sites take 15 bits."""
    source, target = move.source, move.target
    return (
        (0 if source is None else source + 1) << 16
        | (0 if target is None else target + 1) << 1
        | move.is_swap
    )
