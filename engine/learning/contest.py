"""Picks the player that suits a game, by a short contest at equal fuel a move."""

from __future__ import annotations

import operator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from engine.agents import Agent, Mcts
from engine.errors import InvalidType
from engine.game import Game
from engine.learning.allowance import FUEL, MAX_PLIES, Allowance, checked, whole_fuel
from engine.learning.racing import HEAD_START, Contestant, Race, Tariff
from engine.learning.survey import survey
from engine.match import Match

if TYPE_CHECKING:
    from engine.learning.tuner import Tuner

__all__ = ["Player", "choose_player"]

_TUNING_SHARE, _FINAL_GAMES = 0.7, 16
_ENOUGH_ITERATIONS, _ITERATIONS_FOR_PIECES = 24, 150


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
    _tariff: Tariff = field(repr=False)

    def at(self, move_fuel: float) -> Agent:
        """Returns the agent, with the budget that spends about this much fuel on a move."""
        return self._tariff.at(whole_fuel(move_fuel, "move_fuel"))


def choose_player(
    game: Game, move_fuel: float, most_fuel: float = FUEL, seed: int = 0, max_plies: int = MAX_PLIES
) -> Player:
    """Returns the stronger of tree search and tuned alpha-beta, as a short contest between them shows.

    Where no contest can be afforded it is `Mcts`, unless that would have few iterations. A match, or a game that
    is not for two, always gets `Mcts`.

    Args:
        game: The game to play.
        move_fuel: What a player may spend on a move, in instructions. The contest is held at this much or less.
        most_fuel: The most that learning and the contest may use, 8 billion by default. Work in Python counts too.
        seed: Fixes the result.
        max_plies: Cuts each game short after this many plies.

    Raises:
        ValueError: An amount is not positive.
        TypeError: `game` is not a `Game`.
        RuleFault: A rule has no meaning, or passes a limit.

    Examples:
        >>> import engine, ludemes
        >>> engine.choose_player(ludemes.load("seeds/yavalath.lud"), 100_000, 50_000_000).fuel <= 50_000_000
        True
    """
    from engine.learning.tuner import Tuner  # It needs SciPy, which is slow to import.

    if not isinstance(game, Game):
        raise InvalidType(f"choosing a player needs a Game from ludemes.load, not {type(game).__name__}")
    move_fuel, most_fuel = whole_fuel(move_fuel, "move_fuel"), whole_fuel(most_fuel, "most_fuel")
    seed, max_plies, allowance = operator.index(seed), checked(max_plies, "max_plies"), Allowance(most_fuel)
    race = Race(game._runner, seed, max_plies, survey(game._runner, seed, max_plies, allowance))
    name, chosen = "tree search", race.enter(Mcts(1), race.survey.playout + 2000)
    if chosen.tariff.price < move_fuel:
        race.price(chosen, move_fuel, allowance)
    if game.players == 2 and not isinstance(game, Match):
        tuner = Tuner(race, move_fuel)
        with allowance.part(_TUNING_SHARE) as part:
            tuner.tune(part)
        race.price(tuner.best, move_fuel, allowance)
        if _alpha_beta_wins(race, tuner, chosen, move_fuel, allowance):
            name, chosen = "alpha-beta", tuner.best
    return Player(name, most_fuel - allowance.left, chosen.tariff)


def _alpha_beta_wins(
    race: Race, tuner: Tuner, tree: Contestant, move_fuel: int, allowance: Allowance
) -> bool:
    """Tree search is favoured if it has enough iterations. Where pieces start on the board, it needs many more."""
    price = tree.tariff.price
    needed = _ITERATIONS_FOR_PIECES if tuner.starts_with_pieces else _ENOUGH_ITERATIONS
    lead = HEAD_START if move_fuel < price * needed else -HEAD_START
    fuel = min(max(race.move_fuel_for(_FINAL_GAMES, allowance), price * _ENOUGH_ITERATIONS), move_fuel)
    if price < fuel <= race.move_fuel_for(2, allowance):
        lead += race.lead(tuner.best, tree, fuel, allowance)
    return lead > 0
