"""How much self-play learning may use."""

import operator

from engine.duel import runner_for_two
from engine.game import Game

FUEL = 8_000_000_000
"""A few seconds' worth."""
MAX_PLIES = 300
"""Longer games would take the whole budget, and teach little."""


def fresh_copy(game: Game) -> Game:
    """Growing memory takes fuel, so on the caller's game the lesson would depend on what was played before."""
    return Game(runner_for_two(game, "learning").program)


def checked(fuel: int) -> int:
    if operator.index(fuel) < 1:
        raise ValueError(f"fuel must be positive, and {fuel} is not")
    return fuel
