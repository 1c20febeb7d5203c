"""Holds a game to a standard: its stages play games and check limits, until one of them rejects it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine import Game, OutOfFuel, RuleFault
from evolve.judge.budget import Budget
from evolve.judge.estimates import Estimate
from evolve.judge.evidence import Evidence
from evolve.judge.matches import Matches
from evolve.judge.metric import Metric, fitness
from evolve.judge.verdict import Reason, Rejection, Stage, Verdict


@dataclass(frozen=True)
class Standard:
    """How much a game is played, and what it is scored on."""

    budget: Budget
    metrics: Sequence[Metric]
    measures_rejected: bool = True
    """Whether a rejected game keeps its figures and a part of its score, for a search to climb from."""


class Playtest:
    """One game under test. A stage is a function of this that raises `Rejection` or passes."""

    def __init__(self, game: Game, size: int, seed: int, standard: Standard) -> None:
        self.seed, self.budget, self.metrics = seed, standard.budget, standard.metrics
        self._measures_rejected = standard.measures_rejected
        self.evidence = Evidence(game, size)
        self.matches = Matches(self.evidence, seed, self.budget)
        self.stage = Stage.RANDOM_PLAY
        self.promise = 0.0
        """The fitness at a first look, which has the same games for every offspring."""

    def verdict(self, *stages: Callable[[Playtest], None]) -> Verdict:
        """The verdict after these stages, or after the first that rejects the game."""
        reason, detail = None, ""
        try:
            for stage in stages:
                stage(self)
        except Rejection as rejection:
            reason, detail = rejection.reason, rejection.detail
        except OutOfFuel:
            reason, detail = Reason.TOO_SLOW, f"a game takes over {self.budget.max_fuel:,} fuel"
        except RuleFault as fault:
            reason, detail = Reason.RULE_FAULT, str(fault)
        found = self.estimates() if reason is None or self._measures_rejected else {}
        estimates = {name: estimate.rounded() for name, estimate in found.items()}
        values, score = {name: estimate.value for name, estimate in estimates.items()}, 0.0
        if reason is None or (found and self.evidence.self_play):
            overall = fitness(self.metrics, found, viable=reason is None).rounded()
            estimates, score = {"fitness": overall, **estimates}, overall.value
        return Verdict(reason, detail, score, values, estimates, self.stage, self.matches.fuel)

    def estimates(self) -> dict[str, Estimate]:
        """Of the metrics whose games have been played."""
        found = {metric.name: metric.estimate(self.evidence) for metric in self.metrics}
        return {name: estimate for name, estimate in found.items() if estimate is not None}

    def metric(self, name: str) -> Metric:
        return next(metric for metric in self.metrics if metric.name == name)
