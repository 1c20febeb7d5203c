"""The built-in metrics.

A game is rejected for the first limit that it misses, so causes are declared before their symptoms. Each
function gives None until the games that it needs have been played, and its docstring is its entry in the manual.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from evolve.judge.declaration import METRICS, metric
from evolve.judge.estimates import ERRORS, Estimate
from evolve.judge.evidence import Evidence, Played, points
from evolve.judge.ladder import STEPS, rating_gap, weighted_sum
from evolve.judge.verdict import Rejection

__all__ = ["METRICS"]

SHORT_GAME = 30
"""Brevity beyond this earns no depth: it more often hides a forced win."""
LEVEL = 0.1
"""A lead smaller than this is within the noise of a search."""


def _through_luck(least: float) -> float:
    """A third of the edge in one game shows as clearly in a match of nine."""
    return min(least, 0.5 + (least - 0.5) / 3)


def _after_the_roll(least: float) -> float:
    """Dice rule most moves out, and a roll may be a forced ply."""
    return least * 0.6


@metric(
    "Games that were stopped unfinished",
    target=(0.0, 0.0),
    weight=0,
    most=0.4,
    too_high=Rejection.UNFINISHED,
    random_most=lambda most: (1 + 3 * most) / 4 + 0.3,
)
def timeouts(evidence: Evidence) -> Estimate | None:
    """The share of games stopped at `playtest.max_plies`. With `completion` and `drawishness`, it adds up to 1."""
    return _share(evidence, lambda game: not game.finished and not game.outcome)


@metric(
    "Moves in a game, by both players",
    target=(24, 120),
    tolerance=1.5,
    least=12,
    proportional=True,
    too_low=Rejection.TOO_SHORT,
    too_high=Rejection.TOO_LONG,
    random_least=lambda least: least * 0.6,
)
def duration(evidence: Evidence) -> Estimate | None:
    """Plies a game. A turn of two actions is two plies."""
    return Estimate.mean(game.plies for game in evidence.games)


@metric(
    "Moves that were not forced",
    weight=0,
    least=0.5,
    too_low=Rejection.FEW_CHOICES,
    lucky_least=_after_the_roll,
    random_least=lambda least: least * 0.8,
)
def decisions(evidence: Evidence) -> Estimate | None:
    """The share of plies with more than one legal move."""
    return Estimate.mean((game.options > 1).mean() for game in evidence.transcripts if len(game))


@metric(
    "Legal moves to choose from",
    target=(50, 400),
    weight=2,
    tolerance=2.5,
    least=2.5,
    proportional=True,
    too_low=Rejection.FEW_CHOICES,
    lucky_least=_after_the_roll,
    random_least=lambda least: least * 0.8,
)
def branching(evidence: Evidence) -> Estimate | None:
    """Legal moves a ply."""
    return Estimate.mean(game.options.mean() for game in evidence.transcripts if len(game))


@metric(
    "Games that end in a draw",
    target=(0.0, 0.0),
    weight=0,
    most=0.4,
    too_high=Rejection.DRAWISH,
    random_most=lambda most: max(most, 0.97),
)
def drawishness(evidence: Evidence) -> Estimate | None:
    """The share of games that end in a draw."""
    return _share(evidence, lambda game: game.finished and not game.outcome)


@metric("Games that someone wins", tolerance=0.3, least=0.5, too_low=Rejection.DRAWISH)
def completion(evidence: Evidence) -> Estimate | None:
    """The share of games that someone wins."""
    return _share(evidence, lambda game: game.outcome != 0)


@metric(
    "1 if both seats win equally often",
    weight=0.5,
    tolerance=0.5,
    least=0.45,
    too_low=Rejection.UNBALANCED,
    random_least=lambda least: min(least, 0.04),
)
def balance(evidence: Evidence) -> Estimate | None:
    """Twice the weaker seat's share of the games that someone won: 1 is even, and 0 means one seat always wins."""
    outcomes = [game.outcome for game in evidence.games if game.outcome]
    weaker = Estimate.share(min(outcomes.count(1), outcomes.count(-1)), len(outcomes))
    return None if weaker is None else weaker.map(lambda share: min(2 * share, 1.0))


@metric("The first seat's share of the points", target=(0.5, 0.5), weight=0, tolerance=0.2)
def advantage(evidence: Evidence) -> Estimate | None:
    """The first seat's share of the points. A game that nobody wins is half a point each."""
    return points(evidence.games)


@metric(
    "The AI's score against random play",
    weight=0,
    tolerance=0.2,
    least=0.8,
    too_low=Rejection.NO_SKILL,
    lucky_least=_through_luck,
)
def skill(evidence: Evidence) -> Estimate | None:
    """The agent's share of the points against a random player, from both seats."""
    return points(evidence.against_random)


@metric(
    "How often more thought wins",
    weight=0,
    tolerance=0.25,
    least=0.6,
    too_low=Rejection.SHALLOW,
    lucky_least=_through_luck,
)
def depth(evidence: Evidence) -> Estimate | None:
    """The stronger agent's share of the points on a ladder of four UCTs with doubling budgets.

    The top one has full strength. Each meets the one two rungs below, from both seats.
    """
    return points(evidence.ladder)


@metric("Balance between far stronger players", weight=0.5, tolerance=0.6)
def strong_balance(evidence: Evidence) -> Estimate | None:
    """`balance` in strong play, or in the best play that could be afforded."""
    return balance(evidence.at_its_strongest())


@metric("Games that someone wins, between far stronger players", tolerance=0.4)
def strong_completion(evidence: Evidence) -> Estimate | None:
    """`completion` in strong play, or in the best play that could be afforded."""
    return completion(evidence.at_its_strongest())


@metric(
    "Elo from a random player up to the AI", target=(2400, 2400), weight=0, tolerance=1, proportional=True
)
def rating_range(evidence: Evidence) -> Estimate | None:
    """The Elo points from a random player up to full strength.

    They are summed over a ladder of agents with 1/64, 1/16, 1/4 and all of the budget. A step counts for 600 at most.
    """
    return _steps(evidence, top=1)


@metric("Elo that twice the thought still gains", target=(300, 300), weight=0, tolerance=2, proportional=True)
def last_doubling(evidence: Evidence) -> Estimate | None:
    """The Elo points that a doubling of the budget gains at the top of that ladder: half of its top step."""
    return weighted_sum([rating_gap(evidence.steps[STEPS[0]])], [0.5]) if evidence.steps else None


@metric(
    "Skill to be learnt, for the game's length",
    target=(12, 100),
    weight=2.5,
    tolerance=1.2,
    proportional=True,
    sample="steps",
)
def strategic_depth(evidence: Evidence) -> Estimate | None:
    """`rating_range` plus twice `last_doubling`, in hundreds, over the fourth root of `duration`.

    A longer game spreads its players further apart without being any deeper. One of under 30 plies counts as 30.
    """
    ratings, length = _steps(evidence, top=2), duration(evidence)
    return (
        ratings
        and length
        and ratings.map(lambda rating: rating / 100 / max(length.value, SHORT_GAME) ** 0.25)
    )


@metric(
    "Depth, for the length of the rules",
    target=(12, 100),
    weight=1,
    tolerance=1.5,
    proportional=True,
    sample="steps",
)
def economy(evidence: Evidence) -> Estimate | None:
    """`strategic_depth` times 4, over the binary logarithm of `size`. The two are equal for 16 ludemes."""
    found = strategic_depth(evidence)
    return found and found.map(lambda value: value * 4 / math.log2(max(evidence.size, 2)))


@metric("How often the AI can tell who is winning", target=(0.75, 1.0), weight=0.5, tolerance=0.3)
def clarity(evidence: Evidence) -> Estimate | None:
    """The share of plies at which the lead is with the side that goes on to win. Guessing gives 0.5."""
    decided = (game for game in evidence.self_play if game.outcome and game.plies)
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


@metric("How unforeseeable the end is", target=(0.5, 1.0), tolerance=0.3)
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

    return Estimate.mean(comeback(game) for game in evidence.self_play if game.outcome)


@metric("How long the result stays open", target=(0.8, 1.0), weight=0, tolerance=0.4)
def late_uncertainty(evidence: Evidence) -> Estimate | None:
    """The share of plies at which the size of the lead is below the share of the game played."""

    def open_for(game: Played) -> float:
        played = np.linspace(0, 1, len(game.leads))[1:]
        return float((np.abs(game.leads[:-1]) < played).mean())

    return Estimate.mean(open_for(game) for game in evidence.self_play if game.plies)


@metric("Changes of leader for each move", target=(0.0, 0.05), weight=0, tolerance=0.2)
def lead_change(evidence: Evidence) -> Estimate | None:
    """Changes of leader a ply. A lead under 0.1 is noise, and is passed over."""

    def changes(game: Played) -> float:
        leads = game.leads
        return np.count_nonzero(np.diff(np.sign(leads[np.abs(leads) > LEVEL]))) / game.plies

    return Estimate.mean(changes(game) for game in evidence.self_play if game.plies)


@metric("Gains that the reply does not undo", weight=0, tolerance=0.7)
def permanence(evidence: Evidence) -> Estimate | None:
    """The share of all gains that the next ply does not undo."""

    def kept(game: Played) -> float:
        rises = np.diff(game.leads)[:-1]
        gains = np.maximum(game.gains[:-1], 0)
        undone = np.where(rises[:-1] * rises[1:] < 0, np.minimum(gains, np.abs(rises[1:]) / 2), 0)
        return float(1 - undone.sum() / gains.sum()) if gains.any() else 1.0

    return Estimate.mean(map(kept, evidence.self_play))


@metric("The largest swing from one move", target=(0.3, 1.0), weight=0, tolerance=0.4)
def killer_moves(evidence: Evidence) -> Estimate | None:
    """The largest gain in a game."""
    return Estimate.mean(game.gains.max(initial=0.0) for game in evidence.self_play)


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


def _steps(evidence: Evidence, top: float) -> Estimate | None:
    """The sum of the ladder's steps in Elo, with this weight for the top one."""
    gaps = [rating_gap(games) for games in evidence.steps.values()]
    return weighted_sum(gaps, [top, *[1] * (len(gaps) - 1)]) if gaps else None


def _share(evidence: Evidence, counts: Callable[[Played], bool]) -> Estimate | None:
    return Estimate.share(sum(map(counts, evidence.games)), len(evidence.games))
