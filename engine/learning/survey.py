"""What random play of a game costs, which is how learning plans its fuel."""

from __future__ import annotations

from dataclasses import dataclass

from engine.game import Game
from engine.learning.allowance import Allowance

_SHARE, _FIRST_PLIES, _GAMES = 1 / 12, 8, 16


@dataclass(frozen=True)
class Survey:
    ply: float
    """The fuel of a random ply."""
    plies: float
    """The length of a random game."""

    @property
    def playout(self) -> float:
        return self.ply * self.plies


def survey(game: Game, seed: int, max_plies: int, allowance: Allowance) -> Survey:
    """Plays a few plies, then a game, then several, for as long as a small share of the allowance pays for them."""
    found = Survey(allowance.left * _SHARE / _FIRST_PLIES + 1, max_plies)
    with allowance.part(_SHARE) as part:
        results = game.playouts(1, seed, min(_FIRST_PLIES, max_plies), part.left)
        part.spend(results.fuel)
        found = Survey(results.fuel / max(int(results.plies[0]), 1), max_plies)
        for most in (1, _GAMES):
            if games := min(int(part.left / found.playout / 2), most) or int(most == 1):
                results = game.playouts(games, seed, max_plies, part.left)
                part.spend(results.fuel)
                plies = max(float(results.plies.mean()), 1)
                found = Survey(results.fuel / games / plies, plies)
    return found
