"""What random play of a game costs, which is how learning plans its fuel."""

from __future__ import annotations

from dataclasses import dataclass, field
from statistics import fmean

from engine.agents import RandomAgent, one_move, sampling
from engine.learning.allowance import CALL, Allowance
from engine.runner import Runner
from engine.series import Series

_SHARE, _FIRST_PLIES, _GAMES, _POSITIONS = 1 / 10, 4, 16, 6


@dataclass
class Survey:
    ply: float
    """The fuel of a random ply."""
    plies: float
    """The length of a random game."""
    positions: dict[bytes, int] = field(default_factory=dict)
    """Each offers a choice, and has the fuel that listing its moves takes."""

    @property
    def listing(self) -> float:
        return fmean(self.positions.values() or [self.ply])

    @property
    def playout(self) -> float:
        return self.ply * self.plies


def survey(runner: Runner, seed: int, max_plies: int, allowance: Allowance) -> Survey:
    """Plays a few plies, and then whole games, for as long as a small share of the allowance pays for them."""
    found = Survey(allowance.left * _SHARE / _FIRST_PLIES + 1, max_plies)
    at_random = one_move.request(runner.program, RandomAgent(), seed)
    with allowance.part(_SHARE) as part:

        def measure(games: int, most_plies: int) -> float:
            results = Series((), games, seed, most_plies, part.left).play(runner)
            part.spend(results.fuel + CALL)
            plies = max(float(results.plies.mean()), 1)
            found.ply = results.fuel / games / plies
            return plies

        def keep_position(plies: int) -> None:
            with runner.session(sampling.reach_position, b"", part.left) as session:
                width = session.call((seed + plies) % (1 << 31), plies)
                position = runner.last_position()
                part.spend(session.fuel_used + CALL)
            if width > 1:
                _, found.positions[position] = runner.advise(position, at_random, part.left)
                part.spend(found.positions[position] + CALL)

        measure(1, min(_FIRST_PLIES, max_plies))
        keep_position(_FIRST_PLIES)
        # Most games end long before the limit, so one that could not go that far is still worth trying.
        if found.playout < 8 * part.left:
            found.plies = measure(1, max_plies)
            if (games := min(int(part.left / found.playout / 4), _GAMES)) > 1:
                found.plies = measure(games, max_plies)
            for stage in range(1, _POSITIONS):
                keep_position(int(found.plies * stage / _POSITIONS))
    return found
