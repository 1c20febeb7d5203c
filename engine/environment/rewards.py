"""What a finished game pays."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.machine.play.turn import TOO_LONG
from engine.state import State


def rewards_for(ranks: ArrayLike, cut_short: ArrayLike) -> NDArray[np.float32]:
    """From 1 for the first place to -1 for the last. The last axis of `ranks` has the players."""
    ranks = np.asarray(ranks, np.float32)
    if (players := ranks.shape[-1]) == 1:
        return np.where(ranks == 1, 1, np.asarray(cut_short)[..., None] - 1).astype(np.float32)
    return np.asarray((players + 1 - 2 * ranks) / (players - 1), np.float32)


def adjourned_ranks(state: State) -> NDArray[np.float64]:
    """By colour. If the game is not over, those who are still in it share the places that are left."""
    ranks = np.array(state.ranks)
    if len(ranks) > 1 and (playing := ranks == 0).any():
        ranks[playing] = round(2 * (sum(range(len(ranks) + 1)) - ranks.sum()) / playing.sum()) / 2
    return ranks


def is_cut_short(state: State) -> bool:
    """For a game that has been stopped: whether that was only for its length."""
    return state.ending in (None, TOO_LONG)


def seat_rewards(state: State) -> NDArray[np.float32]:
    """For each starting seat, in a game that has been stopped."""
    return rewards_for(adjourned_ranks(state)[np.argsort(state.seats)], is_cut_short(state))
