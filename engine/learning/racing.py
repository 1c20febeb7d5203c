"""Play-offs at equal fuel a move, which stop as soon as one side is clearly ahead."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.agents import MAX_ITERATIONS, Agent
from engine.learning.allowance import Allowance
from engine.runner import Runner
from engine.series import SteppedSeries

_PLY, _SEATING = 250_000, 6_000_000
"""What Python's work costs, as fuel."""
_CLEAR = 2
"""The lead that ends a race, in standard deviations."""
_MOST_GAMES = 200


def budget_at(move_fuel: float, price: float) -> int:
    return min(max(round(move_fuel / price), 1), MAX_ITERATIONS)


@dataclass
class Contestant:
    make: Callable[[int], Agent]
    price: float
    """The fuel of one iteration or node. It starts as a guess, and each game corrects it."""
    _units: int = 0

    def note(self, fuel: float, units: int) -> None:
        if units:
            self.price = (self.price * self._units + fuel) / (self._units + units)
            self._units += units


@dataclass
class Race:
    runner: Runner
    seed: int
    max_plies: int
    plies: float
    """How long a game is expected to be."""

    def move_fuel_for(self, games: int, allowance: Allowance) -> float:
        """What each move may cost, if this many games are to be played."""
        return (allowance.left / games - _SEATING) / self.plies - _PLY

    def lead(self, first: Contestant, second: Contestant, move_fuel: float, allowance: Allowance) -> int:
        """The first's wins less its losses, over pairs of games with the seats exchanged."""
        lead = decided = games = 0
        with allowance.part(1) as part:
            pair_fuel = 0.0
            while games < _MOST_GAMES and part.left > pair_fuel and lead**2 < _CLEAR**2 * max(decided, 1):
                before = part.left
                outcomes = [
                    self._play(first, second, move_fuel, part),
                    -self._play(second, first, move_fuel, part),
                ]
                lead, decided = lead + sum(outcomes), decided + sum(map(abs, outcomes))
                games, pair_fuel = games + 2, before - part.left
        return lead

    def _play(self, first: Contestant, second: Contestant, move_fuel: float, allowance: Allowance) -> int:
        self.seed += 1
        budgets = [budget_at(move_fuel, each.price) for each in (first, second)]
        agents = first.make(budgets[0]), second.make(budgets[1])
        allowance.spend(_SEATING)
        played = SteppedSeries(self.runner, agents, self.seed, self.max_plies).play(0, allowance.left)
        transcript = played.transcript
        allowance.spend(played.fuel + _PLY * len(transcript))
        for seat, (contestant, budget) in enumerate(zip((first, second), budgets, strict=True), 1):
            chose = (transcript.seats == seat) & (transcript.options > 1)
            contestant.note(float(played.costs[chose].sum()), budget * np.count_nonzero(chose))
        return played.outcome(1)
