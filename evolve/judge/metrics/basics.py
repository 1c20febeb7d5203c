"""Whether a game works at all: it ends, has choices, is fair and rewards thought."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from evolve.judge.declaration import metric
from evolve.judge.estimates import Estimate
from evolve.judge.evidence import Evidence, Played, points
from evolve.judge.verdict import Rejection


def _through_luck(least: float) -> float:
    """A third of the edge in one game shows as clearly in a match of nine."""
    return min(least, 0.5 + (least - 0.5) / 3)


def _after_the_roll(least: float) -> float:
    """Dice rule most moves out, and a roll may be a forced ply."""
    return least * 0.6


def _options_without_relays(evidence: Evidence) -> Iterator[NDArray[np.int32]]:
    """By game. A forced ply within a turn, such as a lap of sowing, robs nobody of a choice."""
    for game in filter(len, evidence.transcripts):
        starts_turn = np.diff(game.seats, prepend=0) != 0
        yield game.options[starts_turn | (game.options > 1)]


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
    lenient=lambda evidence: Estimate.mean((each > 1).mean() for each in _options_without_relays(evidence)),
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
    lenient=lambda evidence: Estimate.mean(each.mean() for each in _options_without_relays(evidence)),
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


def _share(evidence: Evidence, counts: Callable[[Played], bool]) -> Estimate | None:
    return Estimate.share(sum(map(counts, evidence.games)), len(evidence.games))
