"""Metrics of how the lead moves during self-play, after Ludi's."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from evolve.judge.estimates import Estimate

if TYPE_CHECKING:
    from evolve.judge.evidence import Evidence, Played

LEVEL = 0.1
"""A lead smaller than this is within the noise of a search."""


def drama(evidence: Evidence) -> Estimate | None:
    def comeback(game: Played) -> float:
        deficits = -game.leads * game.outcome
        behind = deficits[deficits > LEVEL]
        return float(np.sqrt(behind).mean()) if len(behind) else 0.0

    return Estimate.mean(comeback(game) for game in evidence.self_play if game.outcome)


def late_uncertainty(evidence: Evidence) -> Estimate | None:
    def open_for(game: Played) -> float:
        played = np.linspace(0, 1, len(game.leads))[1:]
        return float((np.abs(game.leads[:-1]) < played).mean())

    return Estimate.mean(open_for(game) for game in evidence.self_play if game.plies)


def lead_change(evidence: Evidence) -> Estimate | None:
    def changes(game: Played) -> float:
        leads = game.leads
        return np.count_nonzero(np.diff(np.sign(leads[np.abs(leads) > LEVEL]))) / game.plies

    return Estimate.mean(changes(game) for game in evidence.self_play if game.plies)


def permanence(evidence: Evidence) -> Estimate | None:
    def kept(game: Played) -> float:
        rises = np.diff(game.leads)[:-1]
        gains = np.maximum(game.gains[:-1], 0)
        undone = np.where(rises[:-1] * rises[1:] < 0, np.minimum(gains, np.abs(rises[1:]) / 2), 0)
        return float(1 - undone.sum() / gains.sum()) if gains.any() else 1.0

    return Estimate.mean(map(kept, evidence.self_play))


def killer_moves(evidence: Evidence) -> Estimate | None:
    return Estimate.mean(game.gains.max(initial=0.0) for game in evidence.self_play)
