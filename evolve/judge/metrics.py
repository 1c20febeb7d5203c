"""The built-in metrics. A metric's config keys, columns and descriptions all follow from its declaration here.

A game is rejected for the first limit that it misses, so causes are declared before their symptoms. Each
function gives None until the games that it needs have been played, and its docstring is its entry in the manual.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from inspect import getdoc
from typing import Any, TypeVar

import numpy as np

from evolve.judge.estimates import Estimate
from evolve.judge.evidence import Evidence, Played
from evolve.judge.metric import Metric
from evolve.judge.verdict import Rejection

Measure = TypeVar("Measure", bound=Callable[[Evidence], Estimate | float | None])

LEVEL = 0.1
"""A lead smaller than this is within the noise of a search."""


@dataclass(frozen=True, kw_only=True)
class BuiltInMetric(Metric):
    """One that is not `proportional` is a share, from 0 to 1."""

    summary: str
    """A few words, for the report and for the config that `ludogen init` writes."""
    random_least: Callable[[float], float] | None = None
    """Loosens `least` for random play, which differs from skilled play. Without it, that limit waits for agents."""
    random_most: Callable[[float], float] | None = None

    @property
    def definition(self) -> str:
        return " ".join((getdoc(self.measure) or self.summary).split())

    def in_random_play(self) -> Metric:
        least = self.random_least(self.least) if self.random_least and self.least is not None else None
        most = self.random_most(self.most) if self.random_most and self.most is not None else None
        return replace(self, least=least, most=most)


METRICS: dict[str, BuiltInMetric] = {}
"""By name, in the order of their declarations."""


def metric(summary: str, **fields: Any) -> Callable[[Measure], Measure]:
    """Declares a function as the metric of its name. The fields are those of `BuiltInMetric`."""

    def declare(measure: Measure) -> Measure:
        METRICS[measure.__name__] = BuiltInMetric(measure.__name__, measure, summary=summary, **fields)
        return measure

    return declare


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
    target=(24, 70),
    tolerance=1,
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
    weight=0.5,
    least=0.5,
    too_low=Rejection.FEW_CHOICES,
    random_least=lambda least: least * 0.8,
)
def decisions(evidence: Evidence) -> Estimate | None:
    """The share of plies with more than one legal move."""
    return Estimate.mean((game.options > 1).mean() for game in evidence.transcripts if len(game))


@metric(
    "Legal moves to choose from",
    target=(8, 60),
    weight=0.5,
    tolerance=1.5,
    least=2.5,
    proportional=True,
    too_low=Rejection.FEW_CHOICES,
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


@metric("Games that someone wins", weight=1.5, tolerance=0.3, least=0.5, too_low=Rejection.DRAWISH)
def completion(evidence: Evidence) -> Estimate | None:
    """The share of games that someone wins."""
    return _share(evidence, lambda game: game.outcome != 0)


@metric(
    "1 if both seats win equally often",
    weight=2,
    tolerance=0.4,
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
    return _points(evidence.games)


@metric("The AI's score against random play", tolerance=0.2, least=0.8, too_low=Rejection.NO_SKILL)
def skill(evidence: Evidence) -> Estimate | None:
    """UCT's share of the points against a random player, from both seats."""
    return _points(evidence.against_random)


@metric("How often more thought wins", weight=3, tolerance=0.25, least=0.6, too_low=Rejection.SHALLOW)
def depth(evidence: Evidence) -> Estimate | None:
    """The stronger agent's share of the points on a ladder of four UCTs with doubling budgets.

    The top one has full strength. Each meets the one two rungs below, from both seats.
    """
    return _points(evidence.ladder)


@metric("How much of the board is played on", target=(0.5, 1.0), weight=0.5, tolerance=0.3)
def board_use(evidence: Evidence) -> Estimate | None:
    """The share of the board's sites on which some move of a game starts or ends."""
    sites = frozenset(range(len(evidence.game.board)))
    return Estimate.mean(
        len(sites & {*game.sources.tolist(), *game.targets.tolist()}) / len(sites)
        for game in evidence.transcripts
    )


@metric("How far behind the winner has been", target=(0.5, 1.0), weight=0.5)
def drama(evidence: Evidence) -> Estimate | None:
    """The mean square root of the winner's deficit, over the plies at which it was more than 0.1."""

    def comeback(game: Played) -> float:
        deficits = -game.leads * game.outcome
        behind = deficits[deficits > LEVEL]
        return float(np.sqrt(behind).mean()) if len(behind) else 0.0

    return Estimate.mean(comeback(game) for game in evidence.self_play if game.outcome)


@metric("How long the result stays open", target=(0.8, 1.0), weight=0.5, tolerance=0.4)
def late_uncertainty(evidence: Evidence) -> Estimate | None:
    """The share of plies at which the size of the lead is below the share of the game played."""

    def open_for(game: Played) -> float:
        played = np.linspace(0, 1, len(game.leads))[1:]
        return float((np.abs(game.leads[:-1]) < played).mean())

    return Estimate.mean(open_for(game) for game in evidence.self_play if game.plies)


@metric("Changes of leader for each move", target=(0.0, 0.05), weight=0.5, tolerance=0.2)
def lead_change(evidence: Evidence) -> Estimate | None:
    """Changes of leader a ply. A lead under 0.1 is noise, and is passed over."""

    def changes(game: Played) -> float:
        leads = game.leads
        return np.count_nonzero(np.diff(np.sign(leads[np.abs(leads) > LEVEL]))) / game.plies

    return Estimate.mean(changes(game) for game in evidence.self_play if game.plies)


@metric("Gains that the reply does not undo", weight=0.25, tolerance=0.7)
def permanence(evidence: Evidence) -> Estimate | None:
    """The share of all gains that the next ply does not undo."""

    def kept(game: Played) -> float:
        rises = np.diff(game.leads)[:-1]
        gains = np.maximum(game.gains[:-1], 0)
        undone = np.where(rises[:-1] * rises[1:] < 0, np.minimum(gains, np.abs(rises[1:]) / 2), 0)
        return float(1 - undone.sum() / gains.sum()) if gains.any() else 1.0

    return Estimate.mean(map(kept, evidence.self_play))


@metric("The largest swing from one move", target=(0.3, 1.0), weight=0.5, tolerance=0.4)
def killer_moves(evidence: Evidence) -> Estimate | None:
    """The largest gain in a game."""
    return Estimate.mean(game.gains.max(initial=0.0) for game in evidence.self_play)


@metric(
    "Ludemes in the rules",
    target=(0, 15),
    tolerance=3,
    proportional=True,
    random_least=lambda least: least,
    random_most=lambda most: most,
)
def size(evidence: Evidence) -> int:
    """Ludemes in the rules."""
    return evidence.size


def _share(evidence: Evidence, counts: Callable[[Played], bool]) -> Estimate | None:
    return Estimate.share(sum(map(counts, evidence.games)), len(evidence.games))


def _points(games: list[Played]) -> Estimate | None:
    """The first side's share: one for a win, and a half for a game that nobody won."""
    return Estimate.share(sum(game.outcome + 1 for game in games) / 2, len(games))
