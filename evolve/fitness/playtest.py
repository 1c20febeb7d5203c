"""The life cycle of a game: cheap tests first, and agents only for what passes them."""

from __future__ import annotations

from collections.abc import Callable

from engine import Agent, Game, OutOfFuel, RandomAgent, Results, RuleFault, Uct
from evolve.chance import derive_seed
from evolve.config.schema import Judging
from evolve.fitness.metrics import Evidence
from evolve.fitness.tally import Tally
from evolve.fitness.verdict import Reason, Rejection, Verdict

ROUND = 8
"""Self-play games between looks at the verdict."""
DOUBT = 1.5
"""Standard errors by which a limit must be missed for self-play to stop early."""
WEAKER = 4
"""The weaker agent has this many times fewer iterations."""
SUSPECT = 1.5
"""A game shorter than this many times the least length is played again with a deep search."""
HOPELESS = 0.03
"""Below this share of decided games, or of wins for a seat, random play is proof enough."""


class Playtest:
    """One game's stages, to be run in order through `verdict`. Each raises `Rejection` or passes."""

    def __init__(self, game: Game, size: int, seed: int, judging: Judging) -> None:
        self.game, self.seed = game, seed
        self.budget, self.limits = judging.playtest, judging.limits
        self.evidence = Evidence(size)
        self._effort = 1.0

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
        fitness = self.evidence.fitness(self.budget.preferred_plies, viable=reason is None)
        return Verdict(reason, detail, fitness, self.evidence.metrics())

    def random_play(self) -> None:
        """Rejects what is slow, endless or trivial when played at random."""
        if self.game.players != 2:
            raise Rejection(Reason.NOT_TWO_PLAYERS, f"playtests need 2 players, not {self.game.players}")
        # A few games first, so that a slow game burns little fuel.
        probe = self._match([RandomAgent(), RandomAgent()], ROUND * 2, "choices", playouts=4)
        plies = max(int(probe.plies.sum()), 1)
        self.evidence.decisions = int(probe.decisions.sum()) / plies
        self.evidence.branching = int(probe.options.sum()) / plies
        results = self.playouts(self.game)
        tally = self.evidence.random_play = Tally.of(results)
        # On average, an iteration plays out half a game.
        cost = self.budget.iterations * tally.duration * results.fuel / tally.games / 2
        self._effort = min(1.0, self.budget.search_fuel / max(cost, 1))

        # Skilled play can be much shorter or longer than random play, so these two limits are eased.
        if tally.completion.value < self.limits.min_completion / 2:
            raise self._unfinished(tally, "random")
        if tally.duration < self.limits.min_plies * 0.75:
            raise self._too_short(tally, "random")
        if self.evidence.decisions < self.limits.min_decisions:
            raise Rejection(Reason.FEW_CHOICES, f"{self.evidence.decisions:.0%} of plies offer a choice")
        if self.evidence.branching < self.limits.min_branching:
            raise Rejection(Reason.FEW_CHOICES, f"a ply offers {self.evidence.branching:.1f} moves")
        if tally.drawishness.value > max(1 - HOPELESS, self.limits.max_drawishness):
            raise self._drawish(tally, "random")
        if tally.weaker_side.interval(0)[1] < min(HOPELESS, self.limits.min_balance / 2):
            raise self._unbalanced(tally, "random")

    def agent_play(self) -> None:
        """Rejects what is dull or unfair when played with thought."""
        strong, weak = self._uct(self.budget.iterations), self._uct(self.budget.iterations // WEAKER)
        evidence, games = self.evidence, self.budget.games
        self._self_play(strong, ROUND)

        evidence.against_weaker = self._duel(strong, weak, games // 2, "depth")
        if (depth := evidence.against_weaker.points.value) < self.limits.min_depth:
            raise Rejection(Reason.SHALLOW, f"UCT takes {depth:.0%} of the points from a weaker UCT")
        evidence.against_random = self._duel(strong, RandomAgent(), games // 2, "skill")
        if (skill := evidence.against_random.points.value) < self.limits.min_skill:
            raise Rejection(Reason.NO_SKILL, f"UCT takes {skill:.0%} of the points from a random player")

        self._self_play(strong, games)
        if evidence.self_play.duration < self.limits.min_plies * SUSPECT:
            # A quick forced win hides from a shallow search, and shows as games that thought shortens.
            deep = self._uct(self.budget.deep_iterations)
            tally = Tally.of(self._match([deep, deep], ROUND, "deep"))
            if tally.duration < self.limits.min_plies:
                raise self._too_short(tally, "deep UCT")

    def playouts(self, game: Game) -> Results:
        """The random games of this playtest, played under any rules."""
        games = self.budget.random_games
        seed, fuel = derive_seed(self.seed, "random"), games * self.budget.max_fuel
        return game.playouts(games, seed=seed, max_plies=self.budget.max_plies, fuel=fuel)

    def _uct(self, iterations: int) -> Uct:
        return Uct(max(round(iterations * self._effort), 1))

    def _self_play(self, agent: Uct, total: int) -> None:
        """Plays on until there are this many self-play games, or a limit is clearly missed."""
        while (played := self.evidence.self_play.games) < total:
            results = self._match([agent, agent], min(ROUND, total - played), f"self-play {played}")
            self.evidence.self_play += Tally.of(results)
            self._check_self_play(DOUBT if self.evidence.self_play.games < self.budget.games else 0)

    def _check_self_play(self, doubt: float) -> None:
        tally = self.evidence.self_play
        if tally.completion.interval(doubt)[1] < self.limits.min_completion:
            raise self._unfinished(tally, "UCT")
        if tally.drawishness.interval(doubt)[0] > self.limits.max_drawishness:
            raise self._drawish(tally, "UCT")
        if tally.duration * (1 + doubt / 8) < self.limits.min_plies:
            raise self._too_short(tally, "UCT")
        if 2 * tally.weaker_side.interval(doubt)[1] < self.limits.min_balance:
            raise self._unbalanced(tally, "UCT")

    def _duel(self, agent: Uct, opponent: Agent, games: int, purpose: str) -> Tally:
        """As many games from each seat, seen from the agent's side."""
        first = self._match([agent, opponent], games // 2, f"{purpose} first")
        second = self._match([opponent, agent], games // 2, f"{purpose} second")
        return Tally.of(first, seat=0) + Tally.of(second, seat=1)

    def _match(self, agents: list[Agent], games: int, purpose: str, playouts: int = 0) -> Results:
        """`playouts` is the fuel for each game, in random games; by default, enough for a search a ply."""
        playouts = (
            playouts or max(self.budget.iterations, self.budget.deep_iterations) * self.budget.max_plies
        )
        fuel = min(games * playouts * self.budget.max_fuel, 2**62)
        seed = derive_seed(self.seed, purpose)
        return self.game.match(agents, games, seed=seed, max_plies=self.budget.max_plies, fuel=fuel)

    def _unfinished(self, tally: Tally, play: str) -> Rejection:
        detail = f"{tally.finished} of {tally.games} {play} games end within {self.budget.max_plies} plies"
        return Rejection(Reason.UNFINISHED, detail)

    def _too_short(self, tally: Tally, play: str) -> Rejection:
        return Rejection(Reason.TOO_SHORT, f"{play} games last {tally.duration:.1f} plies")

    def _drawish(self, tally: Tally, play: str) -> Rejection:
        return Rejection(Reason.DRAWISH, f"{tally.drawishness.count} of {tally.games} {play} games are drawn")

    def _unbalanced(self, tally: Tally, play: str) -> Rejection:
        seat, wins = ("first", tally.wins) if tally.wins > tally.losses else ("second", tally.losses)
        return Rejection(Reason.UNBALANCED, f"the {seat} player wins {wins} of {tally.games} {play} games")


def measure(game: Game, size: int, seed: int, judging: Judging) -> Verdict:
    """The verdict on a game as it is, whose rules hold `size` ludemes."""
    playtest = Playtest(game, size, seed, judging)
    return playtest.verdict(playtest.random_play, playtest.agent_play)
