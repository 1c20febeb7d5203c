"""Plays a playtest's games within its budget, and adds them to the evidence."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from statistics import fmean

from engine import Agent, RandomAgent, Results, Uct
from evolve.chance import derive_seed
from evolve.judge.budget import Budget
from evolve.judge.evidence import Evidence, Played, played

ROUND = 8
"""Games between looks at the verdict."""
LADDER = ((1, 4), (2, 8))
"""Who meets whom, as divisors of the full budget. Neighbouring rungs differ too little for a small sample."""
LADDER_ROUND = 2 * ROUND
LOOKS_AT_A_MOVE = 3
"""The fewest iterations for each legal move. With fewer, more thought gains nothing in any game."""
_FEWEST_ITERATIONS = 32
_LISTING_COST = 50
"""A game whose moves are listed may take this many times the fuel of a playout."""

Progress = Callable[[str, int], object]
"""Is told, before each series, what is about to be played and how many games have been played so far."""


class Matches:
    def __init__(
        self, evidence: Evidence, seed: int, budget: Budget, progress: Progress | None = None
    ) -> None:
        self._evidence, self._seed, self._budget = evidence, seed, budget
        self._progress = progress
        self.fuel = self.games = 0
        self._series = 0
        self.iteration_fuel = 1.0
        """For one more iteration at every ply of a game, as random play foretells."""
        self._fewest = _FEWEST_ITERATIONS
        self._effort = 1.0
        self.self_play_fuel = 0

    @property
    def iterations(self) -> int:
        """A move, for the full-strength agent."""
        return round(self._affordable(self._budget.iterations, self._budget.search_fuel) * self._effort)

    @property
    def game_fuel(self) -> float:
        """What a self-play game is expected to take."""
        return self.iterations * self.iteration_fuel

    def announce(self, doing: str) -> None:
        """Says in a few words what is about to be played."""
        if self._progress:
            self._progress(doing, self.games)

    def start_afresh(self, effort: float) -> None:
        """Forgets the agents' games, and multiplies their budget."""
        evidence = self._evidence
        evidence.self_play, evidence.against_random, evidence.ladder = [], [], []
        self._effort *= effort
        self.self_play_fuel = 0

    def play_out(self, games: int, fuel: int, seed: int | None = None) -> None:
        """Random games that never list their moves. They come before all others."""
        evidence = self._evidence
        results = evidence.game.playouts(games, self._seed_of_series(seed), self._budget.max_plies, fuel)
        self.fuel, self.games = self.fuel + results.fuel, self.games + games
        evidence.random_play += played(results)
        plies = fmean(game.plies for game in evidence.random_play)
        # On average, an iteration plays out half a game.
        self.iteration_fuel = max(self.fuel / len(evidence.random_play) * plies / 2, 1.0)

    def play(
        self, agents: Sequence[Agent], games: int, fuel: int, seed: int | None = None, record: bool = False
    ) -> Results:
        """Games with an agent for each seat. It is for the caller to add them to the evidence."""
        seed, max_plies = self._seed_of_series(seed), self._budget.max_plies
        results = self._evidence.game.match(agents, games, seed, max_plies, fuel, record=record)
        self.fuel, self.games = self.fuel + results.fuel, self.games + games
        return results

    def play_at_random(self) -> None:
        self.announce("random play")
        # A few games first, so that a slow game burns little fuel.
        for games in (ROUND, self._budget.random_games - ROUND):
            self.play_out(games, games * self._budget.max_fuel)
        sample = self._match(RandomAgent(), RandomAgent(), 2 * ROUND, record=True)
        self._evidence.sampled_play = played(sample)
        branching = int(sample.options.sum()) / max(int(sample.plies.sum()), 1)
        self._fewest = max(round(LOOKS_AT_A_MOVE * branching), _FEWEST_ITERATIONS)

    def play_itself(self, games: int) -> None:
        self.announce("self-play")
        agent = Uct(self.iterations)
        results = self._match(agent, agent, games, record=True)
        self._evidence.self_play += played(results)
        self.self_play_fuel += results.fuel

    def play_against_random(self, games: int) -> None:
        self.announce("play against a random player")
        self._evidence.against_random += self._duel(Uct(self.iterations), RandomAgent(), games)

    def play_ladder(self, games: int) -> None:
        for divisors in LADDER:
            self.announce("stronger against weaker players")
            stronger, weaker = (Uct(max(self.iterations // divisor, 1)) for divisor in divisors)
            self._evidence.ladder += self._duel(stronger, weaker, games // len(LADDER))

    def deep_games(self, games: int) -> list[Played]:
        self.announce("deep play")
        budget = self._budget
        fuel = budget.search_fuel * budget.deep_iterations // budget.iterations
        agent = Uct(self._affordable(budget.deep_iterations, fuel))
        return played(self._match(agent, agent, games))

    def _affordable(self, iterations: int, fuel: int) -> int:
        return min(iterations, max(round(fuel / self.iteration_fuel), self._fewest))

    def _duel(self, agent: Agent, opponent: Agent, games: int) -> list[Played]:
        """As many games from each seat, seen from the agent's side."""
        each = max(games // 2, 1)
        return played(self._match(agent, opponent, each)) + played(self._match(opponent, agent, each), seat=1)

    def _match(self, first: Agent, second: Agent, games: int, record: bool = False) -> Results:
        budget = self._budget
        iterations = max(agent.iterations if isinstance(agent, Uct) else 0 for agent in (first, second))
        fuel = min(games * (_LISTING_COST + iterations * budget.max_plies) * budget.max_fuel, 2**62)
        return self.play([first, second], games, fuel, record=record)

    def _seed_of_series(self, given: int | None) -> int:
        self._series += 1
        return derive_seed(self._seed, self._series) if given is None else given
