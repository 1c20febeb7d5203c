"""Which player the AI is, and how hard it tries. Fuel decides and never the clock, so a seed fixes its moves."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from engine import Agent, Game, Mcts, Player, PlayError, RandomAgent, choose_player
from engine.agents import MAX_ITERATIONS


@dataclass(frozen=True)
class Strength:
    playouts: int
    """A move may cost as much as this many random games."""
    most_fuel: int
    most_budget: int
    """Where a random game is long, its fuel would buy so many nodes that alpha-beta had no easy level."""


PERSON, RANDOM, USUAL = "person", "random", "casual"
STRENGTHS = {
    "beginner": Strength(30, 200_000_000, 100),
    "casual": Strength(1_000, 1_500_000_000, 5_000),
    "strong": Strength(20_000, 8_000_000_000, 200_000),
    "expert": Strength(300_000, 40_000_000_000, MAX_ITERATIONS),
}
CONTEST_FUEL = 2_000_000_000
"""For one game's contest, while someone waits to play."""
_FUEL_OF_ALL_CONTESTS, _FAVOURED = 14_000_000_000, 10
_SURVEY = 48
"""Random games. With less fuel than theirs, a contest would not even learn what a move costs."""
_SAMPLES, _SAMPLE_FUEL, _LONGEST, _FEWEST = 4, 200_000_000, 1000, 10


@dataclass(frozen=True)
class Opponent:
    """The player that suits a game."""

    name: str
    at: Callable[[float], Agent]
    """Gives the agent that spends about this much fuel on a move."""
    playout_fuel: int

    def levels(self) -> dict[str, Agent]:
        return {RANDOM: RandomAgent()} | {name: self._at_level(level) for name, level in STRENGTHS.items()}

    def _at_level(self, level: Strength) -> Agent:
        agent = self.at(_move_fuel(level, self.playout_fuel))
        return agent.with_budget(min(max(agent.budget, _FEWEST), level.most_budget))


def opponent_for(game: Game, contest_fuel: int = CONTEST_FUEL) -> Opponent:
    """A game with a faulty rule can still be played up to the fault, so it gets tree search with no contest."""
    cost, player = playout_fuel(game), None
    with suppress(PlayError):
        player = choose_player(game, _move_fuel(STRENGTHS[USUAL], cost), max(contest_fuel, _SURVEY * cost))
    return opponent_of(player, cost)


def opponent_of(player: Player | None, cost: int) -> Opponent:
    """`cost` is the game's `playout_fuel`."""
    if player is None:
        return Opponent("tree search", lambda fuel: Mcts(min(int(fuel // cost) + 1, MAX_ITERATIONS)), cost)
    return Opponent(player.name, player.at, cost)


def contest_fuels(games: int) -> list[int]:
    """For the games of one page, best first. They share a fixed amount, of which those most often opened get most."""
    shares = [1 / (_FAVOURED + place) for place in range(games)]
    unit = _FUEL_OF_ALL_CONTESTS / (sum(shares) or 1)
    return [min(round(unit * share), CONTEST_FUEL // 2) for share in shares]


def playout_fuel(game: Game) -> int:
    try:
        return game.playouts(_SAMPLES, max_plies=_LONGEST, fuel=_SAMPLE_FUEL).fuel // _SAMPLES + 1
    except PlayError:
        return _SAMPLE_FUEL // _SAMPLES


def _move_fuel(level: Strength, playout_fuel: int) -> int:
    return min(level.playouts * playout_fuel, level.most_fuel)
