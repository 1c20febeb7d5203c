"""Plays a playtest's games within its budget, and adds them to the evidence."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean

from engine import Agent, OutOfFuel, RandomAgent, Results, Uct
from engine.agents import MAX_ITERATIONS, Chooser
from evolve.chance import derive_seed
from evolve.judge.budget import Budget
from evolve.judge.evidence import Evidence, Played, played
from evolve.judge.ladder import STEPS, UCT_STEPS

ROUND = 8
"""Games between looks at the verdict."""
_FEWEST_ITERATIONS, _LOOKS_AT_A_MOVE = 32, 3
"""With fewer iterations, or fewer for each legal move, UCT gains nothing from more thought in any game."""
_RANDOM_SHARE = 1 / 16
"""Of `playtest.total_fuel`, for each kind of random play."""
_PROBE = 2

Progress = Callable[[str, int], object]
"""Is told, before each series, what is about to be played and how many games have been played so far."""


class Matches:
    def __init__(
        self,
        evidence: Evidence,
        seed: int,
        budget: Budget,
        progress: Progress | None = None,
        own_agent: Chooser | None = None,
    ) -> None:
        self._evidence, self._seed, self._budget = evidence, seed, budget
        self._progress, self._own_agent = progress, own_agent
        self.fuel = self.games = self._series = 0
        self.uct = Uct(budget.iterations)
        self.agent: Agent = self.uct
        """At full strength. It is UCT, which is cheap and needs no learning, until there is a contest."""
        self.player = ""
        """The name of the agent that won the contest."""
        self.game_fuel = 0.0
        """What a game of self-play takes, or is expected to."""
        self.screening_fuel = 0.0
        """What a game of UCT's is expected to take, and so roughly what one of an offspring's will."""
        self.iteration_fuel = 1.0
        """For one more iteration at every ply of a game, as random play foretells."""
        self.is_costly = False
        """Whether the playtest's fuel could not buy the strength or the games that were asked for."""
        self.is_myopic = False
        """Whether the agent cannot even see the replies to its moves. Its games then say little."""
        self.trails_random_play = False
        self.tree_search: Agent | None = None
        """Tree search, if it can play the game. It gains evenly from thought, so it takes the ladder."""
        self.branching = 1.0

    @property
    def fuel_left(self) -> int:
        return max(self._budget.total_fuel - self.fuel, 0)

    @property
    def random_plies(self) -> float:
        return max(fmean(game.plies for game in self._evidence.random_play), 1)

    @property
    def self_player(self) -> Chooser:
        return self.agent if self._own_agent is None else self._own_agent

    @property
    def described_player(self) -> str:
        """The contest's winner, and how far its word can be trusted."""
        if self._own_agent is not None:
            return f"your agent {type(self._own_agent).__name__}, with {self.player} on the ladder and in strong play"
        if self.is_myopic:
            return f"{self.player}, with too little fuel to see every reply"
        if self.player and self.is_costly:
            return f"{self.player}, on less fuel than the game needs"
        return self.player

    def announce(self, doing: str) -> None:
        """Says in a few words what is about to be played."""
        if self._progress:
            self._progress(doing, self.games)

    def play_out(self, games: int, fuel: int, seed: int | None = None) -> None:
        """Random games that never list their moves. They come before all others."""
        evidence = self._evidence
        series = partial(evidence.game.playouts, games, self._seed_of_series(seed), self._budget.max_plies)
        evidence.random_play += played(self._metered(series, fuel))
        # On average, an iteration plays out half a game.
        self.iteration_fuel = max(self.fuel / len(evidence.random_play) * self.random_plies / 2, 1.0)

    def play(self, agents: Sequence[Chooser], games: int, fuel: int, seed: int | None = None) -> Results:
        """Games with an agent for each seat. It is for the caller to add them to the evidence."""
        seed, max_plies = self._seed_of_series(seed), self._budget.max_plies
        return self._metered(partial(self._evidence.game.match, agents, games, seed, max_plies), fuel)

    def play_alike(self, agent: Chooser, games: int) -> list[Played]:
        """Games with one agent in both seats, and their transcripts."""
        seed, max_plies = self._seed_of_series(None), self._budget.max_plies
        series = partial(self._evidence.game.match, [agent] * 2, games, seed, max_plies, record=True)
        return played(self._metered(series, self.fuel_left), seed=seed)

    def play_at_random(self, game_fuel: int) -> None:
        """Each game may take this much, on average. A costly game gets fewer of them."""
        self.announce("random play")
        budget, share = self._budget, self._budget.total_fuel * _RANDOM_SHARE
        self.play_out(_PROBE, ROUND * game_fuel)
        more = min(budget.random_games - _PROBE, int(share * _PROBE / self.fuel))
        self.play_out(more, max(more, ROUND) * game_fuel)
        before, sample = self.fuel, self.play_alike(RandomAgent(), 1)
        sample += self.play_alike(RandomAgent(), min(2 * ROUND - 1, int(share / (self.fuel - before))))
        self._evidence.sampled_play = sample
        options = [options for each in self._evidence.transcripts for options in each.options.tolist()]
        self.branching = fmean(options or [1])
        fewest = max(_LOOKS_AT_A_MOVE * self.branching, _FEWEST_ITERATIONS)
        self.uct = Uct(round(min(budget.iterations, max(budget.search_fuel / self.iteration_fuel, fewest))))
        self.agent = self.uct
        self.screening_fuel = self.game_fuel = self.agent.budget * self.iteration_fuel

    def play_itself(self, games: int) -> None:
        self.announce("self-play")
        self_play = self._evidence.self_play
        earlier, before = len(self_play), self.fuel
        self_play += self.play_alike(self.self_player, games)
        if self._own_agent is None:  # What the ladder and strong play will cost is reckoned from this.
            self.game_fuel = (self.game_fuel * earlier + self.fuel - before) / len(self_play)

    def play_against_random(self, games: int) -> None:
        self.announce("play against a random player")
        self._evidence.against_random += self._duel(self.self_player, RandomAgent(), games)

    def play_ladder(self, games: int) -> None:
        for divisors in UCT_STEPS:
            self._evidence.ladder += self._climb(self.uct, *divisors, games // len(UCT_STEPS))

    def play_steps(self, games: int) -> None:
        """So many on each step."""
        for stronger, weaker in STEPS:
            found = self._climb(self.tree_search or self.agent, stronger, weaker, games)
            self._evidence.steps.setdefault((stronger, weaker), []).extend(found)

    def play_strongly(self, agent: Agent, games: int) -> list[Played]:
        self.announce("play between much stronger players")
        found = self.play_alike(agent, games)
        self._evidence.strong_play += found
        return found

    def _climb(self, agent: Agent, stronger: int, weaker: int | None, games: int) -> list[Played]:
        """A step of the ladder, between two divisors of the full budget."""
        self.announce("stronger against weaker players")
        opponent = with_effort(agent, 1 / weaker) if weaker else RandomAgent()
        return self._duel(with_effort(agent, 1 / stronger), opponent, games)

    def _duel(self, agent: Chooser, opponent: Agent, games: int) -> list[Played]:
        """As many games from each seat, seen from the agent's side."""
        each = max(games // 2, 1)
        first = played(self.play([agent, opponent], each, self.fuel_left))
        return first + played(self.play([opponent, agent], each, self.fuel_left), seat=1)

    def _metered(self, series: Callable[[int], Results], fuel: int) -> Results:
        """Plays it within this fuel and the playtest's. A series that runs out has used all that it had."""
        fuel = min(fuel, self.fuel_left)
        try:
            results = series(fuel)
        except OutOfFuel:
            self.fuel += fuel
            raise
        self.fuel, self.games = self.fuel + results.fuel, self.games + len(results)
        return results

    def _seed_of_series(self, given: int | None) -> int:
        self._series += 1
        return derive_seed(self._seed, self._series) if given is None else given


def with_effort(agent: Agent, effort: float) -> Agent:
    return agent.with_budget(min(max(round(agent.budget * effort), 1), MAX_ITERATIONS))
