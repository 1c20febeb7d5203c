"""Play-offs at equal fuel a move, which stop as soon as one side is clearly ahead."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

import numpy as np

from engine.agents import MAX_ITERATIONS, Agent, one_move
from engine.learning.allowance import CALL, Allowance
from engine.learning.survey import Survey
from engine.runner import Runner
from engine.series import SteppedSeries

_SEATING = 5_000_000
"""What it costs Python to lay out the agents' tables."""
_LEAST_PRICE = 100
HEAD_START = 0.75
"""The lead of a side that is favoured beforehand. It decides if there is no fuel to play."""
_CLEAR = 2.2
"""The lead that ends a race, in standard deviations."""
_MOST_GAMES, _RECENT_GAMES, _PRICING_SHARE = 100, 16, 1 / 4


@dataclass(frozen=True)
class Tariff:
    """What an agent's moves cost."""

    agent: Agent
    price: float
    """The fuel of one iteration or node."""
    listing: float
    """The fuel of listing the moves, which comes before any search."""

    def at(self, move_fuel: float) -> Agent:
        """Even a random player lists the moves, so a search may always spend as much again."""
        budget = max(move_fuel - self.listing, self.listing) / self.price
        return self.agent.with_budget(max(round(min(budget, MAX_ITERATIONS)), 1))


@dataclass
class Contestant:
    tariff: Tariff
    """Its price starts as a guess, and each search corrects it."""
    units: int = 0
    """How many iterations or nodes the price rests on."""

    def note(self, fuel: float, units: int) -> None:
        if units:
            price = (self.tariff.price * self.units + fuel) / (self.units + units)
            self.tariff, self.units = replace(self.tariff, price=max(price, _LEAST_PRICE)), self.units + units


@dataclass
class Race:
    runner: Runner
    seed: int
    max_plies: int
    survey: Survey
    _lengths: list[float] = field(default_factory=list)

    def enter(self, agent: Agent, guessed_price: float) -> Contestant:
        return Contestant(Tariff(agent, guessed_price, self.survey.listing))

    def move_fuel_for(self, games: int, allowance: Allowance) -> float:
        """What each move may cost, if this many games are to be played."""
        plies = float(np.mean(self._lengths[-_RECENT_GAMES:] or [min(self.survey.plies, self.max_plies)]))
        return (allowance.left / games - _SEATING) / max(plies, 1) - CALL

    def price(self, contestant: Contestant, move_fuel: float, allowance: Allowance) -> None:
        """Replaces a guessed price with what a few searches cost."""
        if contestant.units or not (positions := self.survey.positions):
            return
        with allowance.part(_PRICING_SHARE) as part:
            fuel, budget = min(move_fuel, part.left / len(positions) / 3), 0
            # A search that was far too small is a poor guide, so there may be a second round.
            for _ in range(2):
                if (agent := contestant.tariff.at(fuel)).budget > 2 * budget:
                    request = one_move.request(self.runner.program, agent, self.seed, self.max_plies)
                    part.spend(_SEATING / 2)
                    for position, listing in positions.items():
                        _, spent = self.runner.advise(position, request, part.left)
                        part.spend(spent + CALL)
                        contestant.note(spent - listing, budget := agent.budget)

    def lead(self, first: Contestant, second: Contestant, move_fuel: float, allowance: Allowance) -> float:
        """The first's wins less its losses, over pairs of games with the seats exchanged.

        Where one seat wins both games of a pair, the sooner win is worth half a game more.
        """
        lead, decided, games, pair_fuel = 0.0, 0, 0, 0
        for contestant in (first, second):
            self.price(contestant, move_fuel, allowance)
        with allowance.part(1) as part:
            while games < _MOST_GAMES and part.left > pair_fuel and lead**2 < _CLEAR**2 * max(decided, 1):
                before = part.left
                own, other = (
                    self._play(first, second, move_fuel, part),
                    self._play(second, first, move_fuel, part),
                )
                sooner = int(np.sign(self._lengths[-1] - self._lengths[-2]))
                lead += own * sooner / 2 if own == other else own - other
                decided, games, pair_fuel = decided + abs(own) + abs(other), games + 2, before - part.left
        return lead

    def _play(self, first: Contestant, second: Contestant, move_fuel: float, allowance: Allowance) -> int:
        self.seed += 1
        agents = first.tariff.at(move_fuel), second.tariff.at(move_fuel)
        allowance.spend(_SEATING)
        # The calls are paid for afterwards, so their likely share is kept back.
        fuel = int(allowance.left * move_fuel / (move_fuel + CALL))
        played = SteppedSeries(self.runner, agents, self.seed, self.max_plies).play(0, fuel)
        transcript = played.transcript
        self._lengths.append(len(transcript))
        allowance.spend(played.fuel + CALL * len(transcript))
        for seat, (contestant, agent) in enumerate(zip((first, second), agents, strict=True), 1):
            costs = played.costs[(transcript.seats == seat) & (transcript.options > 1)]
            # Skilled play can reach positions whose moves cost less to list.
            searching = np.maximum(costs - self.survey.listing, costs / 4)
            contestant.note(float(searching.sum()), agent.budget * len(costs))
        return played.outcome(1)
