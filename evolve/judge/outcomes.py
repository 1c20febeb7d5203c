"""Metrics of how games end, and of who wins them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from evolve.judge.estimates import Estimate

if TYPE_CHECKING:
    from evolve.judge.evidence import Evidence, Played


def points(games: list[Played]) -> Estimate | None:
    """The first side's share: one for a win, and a half for a game that nobody won."""
    return Estimate.share(sum(game.outcome + 1 for game in games) / 2, len(games))


def balance(evidence: Evidence) -> Estimate | None:
    outcomes = [game.outcome for game in evidence.games if game.outcome]
    weaker = Estimate.share(min(outcomes.count(1), outcomes.count(-1)), len(outcomes))
    return None if weaker is None else weaker.map(lambda share: min(2 * share, 1.0))


def advantage(evidence: Evidence) -> Estimate | None:
    return points(evidence.games)


def completion(evidence: Evidence) -> Estimate | None:
    return _share(evidence, lambda game: game.outcome != 0)


def drawishness(evidence: Evidence) -> Estimate | None:
    return _share(evidence, lambda game: game.finished and not game.outcome)


def timeouts(evidence: Evidence) -> Estimate | None:
    return _share(evidence, lambda game: not game.finished and not game.outcome)


def duration(evidence: Evidence) -> Estimate | None:
    return Estimate.mean(game.plies for game in evidence.games)


def skill(evidence: Evidence) -> Estimate | None:
    return points(evidence.against_random)


def depth(evidence: Evidence) -> Estimate | None:
    return points(evidence.ladder)


def _share(evidence: Evidence, counts: Callable[[Played], bool]) -> Estimate | None:
    return Estimate.share(sum(map(counts, evidence.games)), len(evidence.games))
