"""Holds a game to a standard: its stages play games and check limits, until one of them rejects it."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from engine import Game, OutOfFuel, RuleFault
from engine.agents import Chooser
from evolve.chance import derive_seed
from evolve.judge.attacks import Attack, Target
from evolve.judge.budget import Budget
from evolve.judge.estimates import Estimate
from evolve.judge.evidence import Evidence
from evolve.judge.matches import Matches, Progress
from evolve.judge.metric import Metric, fitness
from evolve.judge.verdict import Flaw, Rejected, Rejection, Stage, Verdict

_ATTACKS_IN_THE_FUEL_LEFT = 6
_NO_AGENT = "random play, since the fuel could buy no better player"


@dataclass(frozen=True)
class Standard:
    """How much a game is played, and what it is scored on."""

    budget: Budget
    metrics: Sequence[Metric]
    measures_rejected: bool = True
    """Whether a rejected game keeps its figures and a part of its score, for a search to climb from."""
    agent: Chooser | None = None
    """A user's own, for self-play and the games against a random player."""


class Playtest:
    """One game under test. A stage is a function of this that raises `Rejected` or passes."""

    def __init__(
        self, game: Game, size: int, seed: int, standard: Standard, progress: Progress | None = None
    ) -> None:
        self.seed, self.budget = seed, standard.budget
        self.metrics = [metric.with_luck() if game.has_chance else metric for metric in standard.metrics]
        self._measures_rejected = standard.measures_rejected
        self.evidence = Evidence(game, size)
        self.matches = Matches(self.evidence, seed, self.budget, progress, standard.agent)
        self.stage = Stage.RANDOM_PLAY
        self.promise = 0.0
        """The fitness at a first look, which has the same games for every offspring."""

    def verdict(self, *stages: Callable[[Playtest], None]) -> Verdict:
        """The verdict after these stages, or after the first that rejects the game."""
        reason, detail = None, ""
        flaws: tuple[Flaw, ...] = ()
        try:
            for stage in stages:
                stage(self)
        except Rejected as rejected:
            reason, detail, flaws = rejected.reason, rejected.detail, rejected.flaws
        except OutOfFuel:
            reason, detail = Rejection.TOO_SLOW, "a game takes more fuel than the playtest allows"
        except RuleFault as fault:
            reason, detail = Rejection.RULE_FAULT, str(fault)
        if reason and not self._measures_rejected:
            return Verdict(reason, detail, stage=self.stage, fuel=self.matches.fuel)
        estimates, viable = self.estimates(), reason is None
        score = fitness(self.metrics, estimates, viable) if viable or self.evidence.self_play else None
        agents_played = bool(self.evidence.self_play or flaws)
        player = self.matches.described_player if agents_played or not self.matches.player else _NO_AGENT
        verdict = Verdict.of(reason, detail, score, estimates, self.stage, self.matches.fuel)
        return replace(verdict, flaws=flaws, player=player, game_fuel=round(self.matches.screening_fuel))

    def attack(self, *attacks: Attack, most_fuel: float = math.inf) -> None:
        """Rejects the game if any of these breaks it, with the flaw that each one found."""
        matches, budget = self.matches, self.budget
        seed, self_play = derive_seed(self.seed, "attacks"), self.evidence.self_play
        fuel = min(budget.attack_fuel, matches.fuel_left // _ATTACKS_IN_THE_FUEL_LEFT)
        fuel = round(min(fuel, most_fuel))
        target = Target(self.evidence.game, matches.agent, seed, budget.max_plies, fuel, self_play)
        matches.announce("attacks")
        flaws = [flaw for attack in attacks if fuel and (flaw := attack(target))]
        matches.fuel += target.spent
        if flaws:
            raise Rejected(flaws[0].kind, flaws[0].evidence, *flaws)

    def estimates(self) -> dict[str, Estimate]:
        """Of the metrics whose games have been played."""
        found = {metric.name: metric.estimate(self.evidence) for metric in self.metrics}
        return {name: estimate for name, estimate in found.items() if estimate is not None}

    def metric(self, name: str) -> Metric:
        return next(metric for metric in self.metrics if metric.name == name)
