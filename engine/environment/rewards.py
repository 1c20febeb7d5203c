"""What a finished game pays."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.machine.play.turn import TOO_LONG
from engine.state import State


def rewards_for(ranks: ArrayLike, is_cut_short: ArrayLike = False) -> NDArray[np.float32]:
    """From 1 for the first place to -1 for the last. The last axis of `ranks` has the players."""
    ranks = np.asarray(ranks, np.float32)
    if (players := ranks.shape[-1]) == 1:
        return np.where(ranks == 1, 1, np.asarray(is_cut_short)[..., None] - 1).astype(np.float32)
    return (players + 1 - 2 * ranks) / np.float32(players - 1)


def seat_rewards(state: State) -> NDArray[np.float32]:
    """For each starting seat. A game that is not over counts as cut short, and those still in it as drawn."""
    ranks = np.array(state.ranks)
    if len(ranks) > 1 and (playing := ranks == 0).any():
        ranks[playing] = (np.arange(1, len(ranks) + 1).sum() - ranks.sum()) / playing.sum()
    return rewards_for(ranks[np.argsort(state.seats)], state.ending in (None, TOO_LONG))
