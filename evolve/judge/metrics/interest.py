"""What a game is like to play and to learn: clarity, variety, drama and the size of its rules."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from evolve.judge.declaration import metric
from evolve.judge.estimates import ERRORS, Estimate
from evolve.judge.evidence import Evidence, Played

LEVEL = 0.1
"""A lead smaller than this is within the noise of a search."""


@metric("How often the AI can tell who is winning", target=(0.75, 1.0), weight=0.5, tolerance=0.3)
def clarity(evidence: Evidence) -> Estimate | None:
    """The share of plies at which the lead is with the side that goes on to win. Guessing gives 0.5."""
    decided = (game for game in evidence.rated_play if game.outcome and game.plies)
    return Estimate.mean((np.sign(game.leads[:-1]) * game.outcome + 1).mean() / 2 for game in decided)


@metric("Different moves that are played", target=(400, 100_000), weight=2, tolerance=3, proportional=True)
def variety(evidence: Evidence) -> Estimate | None:
    """The different moves in four games, told apart by their two sites."""
    games = evidence.transcripts
    batches = (games[first : first + 4] for first in range(0, len(games) - 3, 4))
    counts = [
        len(
            {
                move
                for game in batch
                for move in zip(game.sources.tolist(), game.targets.tolist(), strict=True)
            }
        )
        for batch in batches
    ]
    found = Estimate.mean(counts)
    return found and replace(found, games=len(games))


@metric("How unforeseeable the end is", target=(0.5, 1.0), weight=1.5, tolerance=0.3)
def length_spread(evidence: Evidence) -> Estimate | None:
    """The standard deviation of a game's length over its mean, up to 1. It is 0 if games always fill the board."""
    plies = np.array([game.plies for game in evidence.games])
    if len(plies) < 2 or not plies.any():
        return None
    spread = float(plies.std(ddof=1) / plies.mean())
    error = ERRORS * spread / math.sqrt(2 * len(plies))
    return Estimate(spread, spread - error, spread + error, len(plies)).map(lambda end: min(max(end, 0), 1))


@metric("How much of the board is played on", target=(0.5, 1.0), weight=0, tolerance=0.3)
def board_use(evidence: Evidence) -> Estimate | None:
    """The share of the board's sites on which some move of a game starts or ends."""
    sites = frozenset(range(len(evidence.game.board)))
    return Estimate.mean(
        len(sites & {*game.sources.tolist(), *game.targets.tolist()}) / len(sites)
        for game in evidence.transcripts
    )


@metric("How far behind the winner has been", target=(0.5, 1.0), weight=0)
def drama(evidence: Evidence) -> Estimate | None:
    """The mean square root of the winner's deficit, over the plies at which it was more than 0.1."""

    def comeback(game: Played) -> float:
        deficits = -game.leads * game.outcome
        behind = deficits[deficits > LEVEL]
        return float(np.sqrt(behind).mean()) if len(behind) else 0.0

    return Estimate.mean(comeback(game) for game in evidence.rated_play if game.outcome)


@metric("How long the result stays open", target=(0.8, 1.0), weight=0, tolerance=0.4)
def late_uncertainty(evidence: Evidence) -> Estimate | None:
    """The share of plies at which the size of the lead is below the share of the game played."""

    def open_for(game: Played) -> float:
        played = np.linspace(0, 1, len(game.leads))[1:]
        return float((np.abs(game.leads[:-1]) < played).mean())

    return Estimate.mean(open_for(game) for game in evidence.rated_play if game.plies)


@metric("Changes of leader for each move", target=(0.0, 0.05), weight=0, tolerance=0.2)
def lead_change(evidence: Evidence) -> Estimate | None:
    """Changes of leader a ply. A lead under 0.1 is noise, and is passed over."""

    def changes(game: Played) -> float:
        leads = game.leads
        return np.count_nonzero(np.diff(np.sign(leads[np.abs(leads) > LEVEL]))) / game.plies

    return Estimate.mean(changes(game) for game in evidence.rated_play if game.plies)


@metric("Gains that the reply does not undo", weight=0, tolerance=0.7)
def permanence(evidence: Evidence) -> Estimate | None:
    """The share of all gains that the next ply does not undo."""

    def kept(game: Played) -> float:
        rises = np.diff(game.leads)[:-1]
        gains = np.maximum(game.gains[:-1], 0)
        undone = np.where(rises[:-1] * rises[1:] < 0, np.minimum(gains, np.abs(rises[1:]) / 2), 0)
        return float(1 - undone.sum() / gains.sum()) if gains.any() else 1.0

    return Estimate.mean(map(kept, evidence.rated_play))


@metric("The largest swing from one move", target=(0.3, 1.0), weight=0, tolerance=0.4)
def killer_moves(evidence: Evidence) -> Estimate | None:
    """The largest gain in a game."""
    return Estimate.mean(game.gains.max(initial=0.0) for game in evidence.rated_play)


@metric(
    "Ludemes in the rules",
    target=(0, 15),
    weight=0,
    tolerance=3,
    proportional=True,
    random_least=lambda least: least,
    random_most=lambda most: most,
)
def size(evidence: Evidence) -> int:
    """Ludemes in the rules."""
    return evidence.size
