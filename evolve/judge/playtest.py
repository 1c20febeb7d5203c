"""The life cycle of a game: cheap tests first, and more games only while the verdict is in doubt."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from engine import Game, OutOfFuel, RuleFault
from evolve.config.schema import Judging
from evolve.judge.estimates import ERRORS, Estimate
from evolve.judge.evidence import Evidence
from evolve.judge.matches import LADDER_ROUND, ROUND, Matches
from evolve.judge.metric import Metric
from evolve.judge.metrics import fitness
from evolve.judge.verdict import Reason, Rejection, Stage, Verdict

DOUBT = 1.3
"""Standard errors by which a limit must be met or missed for play to stop early."""
SUSPECT = 2
"""A game shorter than this many times the least duration is searched for a forced win."""
DEAR = 6
"""A game whose self-play takes over this many times `playtest.max_search_fuel` is only screened."""
APPEAL = 4
"""A game that seems shallow is heard again with this many times the iterations."""
_DEAREST_APPEAL = 24
_PROBE = 2
_DUELS = {"skill", "depth"}
_EASED: dict[str, Callable[[float], float]] = {
    "timeouts": lambda most: (1 + 3 * most) / 4 + 0.3,
    "duration": lambda least: least * 0.6,
    "decisions": lambda least: least * 0.8,
    "branching": lambda least: least * 0.8,
    "drawishness": lambda most: max(most, 0.97),
    "balance": lambda least: min(least, 0.04),
}
"""Random play differs from skilled play, so it is held only to these limits, and loosely."""


class Playtest:
    """One game's stages, to be run in order through `verdict`. Each raises `Rejection` or passes."""

    def __init__(
        self, game: Game, size: int, seed: int, judging: Judging, extra: Sequence[Metric] = ()
    ) -> None:
        self.budget, self.metrics = judging.playtest, judging.metrics(extra)
        self.evidence = Evidence(game, size)
        self.table = Matches(self.evidence, seed, self.budget)
        self.stage = Stage.RANDOM_PLAY
        self.promise = 0.0
        """The fitness at a first look, which has the same games for every offspring."""
        self._most_fuel = math.inf

    def verdict(self, *stages: Callable[[], None]) -> Verdict:
        """The verdict after these stages, or after the first that rejects the game."""
        reason, detail = None, ""
        try:
            for stage in stages:
                stage()
        except Rejection as rejection:
            reason, detail = rejection.reason, rejection.detail
        except OutOfFuel:
            reason, detail = Reason.TOO_SLOW, f"a game takes over {self.budget.max_fuel:,} fuel"
        except RuleFault as fault:
            reason, detail = Reason.RULE_FAULT, str(fault)
        estimates = self._estimates(self.metrics)
        score = fitness(self.metrics, estimates, reason is None) if self.evidence.self_play else None
        return Verdict.of(reason, detail, score, estimates, self.stage, self.table.fuel)

    def random_play(self) -> None:
        """Rejects what is slow, endless or trivial when played at random."""
        players = self.evidence.game.players
        if players != 2:
            raise Rejection(Reason.NOT_TWO_PLAYERS, f"playtests need 2 players, not {players}")
        self.table.play_at_random()
        self._check([_eased(metric) for metric in self.metrics if metric.name in _EASED], 0, "random")
        self._check([metric for metric in self.metrics if metric.name == "size"], 0, "random")

    def first_look(self) -> None:
        """Rejects what a round of each kind of play shows to be dull or unfair."""
        self.stage, table = Stage.AGENT_PLAY, self.table
        # Random play can understate the cost tenfold, so a few games come first.
        table.play_itself(_PROBE)
        self._check_fuel(slack=1.5)
        table.play_itself(ROUND - _PROBE)
        self._check(self.metrics, DOUBT)
        self._check_fuel()
        table.play_against_random(ROUND)
        self._check(self._named({"skill"}), DOUBT)
        table.play_ladder(LADDER_ROUND)
        self._check(self._named({"depth"}), DOUBT)
        self.promise = round(fitness(self.metrics, self._estimates(self.metrics), viable=True).value, 4)

    def require_promise(self, bar: float) -> None:
        if self.promise < bar:
            raise Rejection(
                Reason.OUTCLASSED, f"fitness is {self.promise:.3f} at a first look, under {bar:.3f}"
            )

    def settle_doubts(self) -> None:
        """Plays on where the first look left a limit in doubt."""
        table, games = self.table, self.budget.games
        in_self_play = [metric for metric in self.metrics if metric.name not in _DUELS]
        self._settle(self._named({"skill"}), table.play_against_random, ROUND, games // 2 - ROUND)
        self._settle(self._named({"depth"}), table.play_ladder, LADDER_ROUND, games - LADDER_ROUND)
        table.play_itself(ROUND)
        self._settle(in_self_play, table.play_itself, ROUND, games - 2 * ROUND)
        self._seek_forced_win()

    def final_play(self) -> None:
        """A fixed number of fresh games, so that no figure is biased by when play stopped."""
        self.stage = Stage.FINAL
        games = self.budget.final_games
        self.table.start_afresh(self.budget.final_effort)
        self.table.play_itself(games)
        self.table.play_ladder(games)
        self.table.play_against_random(games // 4)
        self._check(self.metrics, 0)

    def full_hearing(self) -> None:
        """For a game that someone asked about. Haste may lose a few offspring, but must not wrong this one."""
        try:
            self._hear()
        except Rejection as rejection:
            affordable = APPEAL * self.table.game_fuel <= _DEAREST_APPEAL * self.budget.max_search_fuel
            if rejection.reason is not Reason.SHALLOW or not affordable:
                raise
            # More thought also seems useless when the game is too wide for any of the ladder's agents.
            self.table.start_afresh(APPEAL)
            self._hear()

    def require_affordable(self) -> None:
        """Rejects a game that would take the time of many others, now or once agents show that it does."""
        self._most_fuel = self.budget.max_search_fuel
        if (fuel := self.table.game_fuel) > self._most_fuel:
            raise Rejection(Reason.TOO_SLOW, f"a game between agents would take {fuel:,.0f} fuel")

    def require_margin(self) -> None:
        """Rejects a game that another sample might well find not to be viable."""
        for name, estimate in self._estimates(self.metrics).items():
            if not self._named({name})[0].tolerates(*estimate.narrowed(self.budget.margin)):
                raise Rejection(Reason.BORDERLINE, f"{name} is {estimate}")

    def _check_fuel(self, slack: float = 1.0) -> None:
        if (fuel := self.table.self_play_fuel / len(self.evidence.self_play)) > slack * self._most_fuel:
            raise Rejection(Reason.TOO_SLOW, f"a game between agents takes {fuel:,.0f} fuel")

    def _hear(self) -> None:
        if self.table.game_fuel > DEAR * self.budget.max_search_fuel:
            self.first_look()
            self.settle_doubts()
            return
        self.stage = Stage.AGENT_PLAY
        self.table.play_itself(ROUND)
        self.table.play_against_random(ROUND)
        self._check(self.metrics, ERRORS)
        self.final_play()
        self._seek_forced_win()

    def _settle(self, metrics: list[Metric], play: Callable[[int], None], step: int, most: int) -> None:
        """Plays in steps until every limit is clearly met, or one is clearly missed, or the games run out."""
        for _ in range(most // step):
            self._check(metrics, DOUBT)
            estimates = self._estimates(_limited(metrics))
            known = (metric for metric in metrics if metric.name in estimates)
            if all(metric.tolerates(*estimates[metric.name].narrowed(DOUBT)) for metric in known):
                return
            play(step)
        self._check(metrics, 0)

    def _seek_forced_win(self) -> None:
        """A quick win hides from a shallow search. It shows as games that thought makes short or one-sided."""
        metrics = self._named({"duration", "balance"})
        length = self._estimates(metrics)["duration"].value
        if length >= SUSPECT * (metrics[0].least or 0):
            return
        deep = replace(self.evidence, self_play=[])
        for _ in range(2):
            deep.self_play += self.table.deep_games(ROUND)
            strict = [metrics[0], replace(metrics[1], least=(metrics[1].least or 0) * 0.6)]
            self._check(strict, DOUBT, "deep", deep)
            if all(
                metric.tolerates(*found.narrowed(0.5))
                for metric in strict
                if (found := metric.estimate(deep))
            ):
                return
        self._check(strict, 0, "deep", deep)

    def _check(
        self, metrics: Sequence[Metric], doubt: float, play: str = "agent", evidence: Evidence | None = None
    ) -> None:
        for metric in _limited(metrics):
            estimate = metric.estimate(evidence or self.evidence)
            if estimate is not None and (reason := metric.misses(*estimate.narrowed(doubt))):
                where = f" in {play} play" if estimate.games else ""
                raise Rejection(reason, f"{metric.name} is {estimate}{where}")

    def _named(self, names: Collection[str]) -> list[Metric]:
        return [metric for metric in self.metrics if metric.name in names]

    def _estimates(self, metrics: Sequence[Metric]) -> dict[str, Estimate]:
        found = {metric.name: metric.estimate(self.evidence) for metric in metrics}
        return {name: estimate for name, estimate in found.items() if estimate is not None}


def _limited(metrics: Sequence[Metric]) -> list[Metric]:
    return [metric for metric in metrics if metric.least is not None or metric.most is not None]


def _eased(metric: Metric) -> Metric:
    ease = _EASED[metric.name]
    if metric.name in ("timeouts", "drawishness"):
        return replace(metric, least=None, most=None if metric.most is None else ease(metric.most))
    return replace(metric, most=None, least=None if metric.least is None else ease(metric.least))


def measure(game: Game, size: int, seed: int, judging: Judging, extra: Sequence[Metric] = ()) -> Verdict:
    """The verdict on a game as it is, whose rules hold `size` ludemes."""
    playtest = Playtest(game, size, seed, judging, extra)
    return playtest.verdict(playtest.random_play, playtest.full_hearing)
