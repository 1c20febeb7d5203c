"""Tunes alpha-beta's advisors for a caller who wants only them."""

from __future__ import annotations

import operator

from engine.agents import Advisors
from engine.game import Game
from engine.head_to_head import runner_for_two
from engine.learning.allowance import FUEL, MAX_PLIES, Allowance, checked
from engine.learning.racing import Race
from engine.learning.survey import survey

_MOVE_FUEL = 1_000_000


def tune_advisors(game: Game, seed: int = 0, fuel: int = FUEL) -> Advisors:
    """Fits the weights and tables of `AlphaBeta` to cheap games, and keeps the advisors that are worth their cost.

    Args:
        game: A single game for two players.
        seed: Fixes the result.
        fuel: The most instructions that it may use, 8 billion by default. Its games last up to 300 plies.

    Returns:
        The tuned weights, or the untuned ones if those play better or the fuel is too little to learn from.

    Raises:
        ValueError: The game is a match or is not for two, or `fuel` is not positive.
        TypeError: `game` is not a `Game`.
        PlayError: A rule fails.

    Examples:
        >>> import engine, ludemes
        >>> game = ludemes.load("seeds/yavalath.lud")
        >>> advisors = engine.tune_advisors(game, fuel=300_000_000)
        >>> engine.AlphaBeta(1000, advisors).nodes
        1000
    """
    from engine.learning.tuner import Tuner  # It needs SciPy, which is slow to import.

    seed, fuel = operator.index(seed), checked(fuel)
    runner, allowance = runner_for_two(game, "tuning"), Allowance(fuel)
    tuner = Tuner(Race(runner, seed, MAX_PLIES, survey(runner, seed, MAX_PLIES, allowance)), _MOVE_FUEL)
    tuner.tune(allowance)
    return tuner.advisors
