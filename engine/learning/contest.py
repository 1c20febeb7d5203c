"""Picks the player that suits a game, by a short contest at equal fuel a move."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass, field

from engine.agents import Agent, Uct
from engine.errors import InvalidType
from engine.game import Game
from engine.learning.allowance import FUEL, MAX_PLIES, Allowance, checked
from engine.learning.racing import Contestant, Race, budget_at
from engine.learning.survey import survey
from engine.learning.tuning import tuned
from engine.match import Match

__all__ = ["Player", "choose_player"]

_FINAL_GAMES, _LEAST_ITERATIONS = 10, 2


@dataclass(frozen=True)
class Player:
    """A kind of agent, with whatever it has learnt about one game. Get one from `choose_player`.

    Attributes:
        name: A few words that say what it is.
        fuel: What choosing it cost.

    Examples:
        >>> import engine, ludemes
        >>> game = ludemes.load("seeds/yavalath.lud")
        >>> player = engine.choose_player(game, 100_000, 50_000_000)
        >>> len(game.match([player.at(200_000), player.at(100_000)], games=2))
        2
    """

    name: str
    fuel: int
    _make: Callable[[int], Agent] = field(repr=False, compare=False)
    _price: float = field(repr=False)

    def at(self, move_fuel: float) -> Agent:
        """Returns the agent, with the budget that spends about this much fuel on a move."""
        return self._make(budget_at(move_fuel, self._price))


def choose_player(
    game: Game, move_fuel: int, most_fuel: int = FUEL, seed: int = 0, max_plies: int = MAX_PLIES
) -> Player:
    """Returns the stronger of tree search and tuned alpha-beta, as a short contest between them shows.

    Args:
        game: The game to play.
        move_fuel: What a player may spend on a move.
        most_fuel: The most that learning and the contest may use.
        seed: Fixes the result.
        max_plies: Cuts each game short after this many plies.

    Examples:
        >>> import engine, ludemes
        >>> engine.choose_player(ludemes.load("seeds/yavalath.lud"), 100_000, 50_000_000).fuel <= 50_000_000
        True
    """
    if not isinstance(game, Game):
        raise InvalidType(f"choosing a player needs a Game from ludemes.load, not {type(game).__name__}")
    move_fuel, most_fuel = checked(int(move_fuel), "move_fuel"), checked(int(most_fuel), "most_fuel")
    seed, max_plies, allowance = operator.index(seed), checked(max_plies, "max_plies"), Allowance(most_fuel)
    costs = survey(game, seed, max_plies, allowance)
    name, chosen = "tree search", Contestant(Uct, 0.6 * costs.playout + 2000)
    if game.players == 2 and not isinstance(game, Match):
        race = Race(game._runner, seed, max_plies, costs.plies)
        with allowance.part(0.7) as part:
            _, rival = tuned(race, costs, move_fuel, part)
        fuel = max(race.move_fuel_for(_FINAL_GAMES, allowance), _LEAST_ITERATIONS * chosen.price)
        if fuel > move_fuel > chosen.price * _LEAST_ITERATIONS:
            fuel = move_fuel
        if fuel > move_fuel or (
            fuel <= race.move_fuel_for(2, allowance) and race.lead(rival, chosen, fuel, allowance) > 0
        ):
            name, chosen = "alpha-beta", rival
    return Player(name, most_fuel - allowance.left, chosen.make, chosen.price)
