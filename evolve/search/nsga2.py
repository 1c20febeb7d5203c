"""NSGA-II: a population of the best trade-offs between several objectives."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from deap import tools

from evolve.candidates import Candidate
from evolve.chance import globally_seeded
from evolve.genome import Individual
from evolve.judge.metric import Metric
from evolve.search.strategy import Strategy
from evolve.variation import Variation

_ENTRANTS = 4
"""The fewest members that DEAP's crowded tournament takes."""
_FLAW = 2.0
"""Taken from each score of a flawed game, so that every viable game dominates it."""


class Nsga2(Strategy):
    """The steady-state form: each game that agents have played competes for a place at once."""

    def __init__(
        self, variation: Variation, population: int, objectives: Sequence[str], metrics: Sequence[Metric]
    ) -> None:
        super().__init__(variation)
        self._size, self._objectives = population, objectives
        self._metrics = {metric.name: metric for metric in metrics}
        self._members: list[Individual] = []

    @property
    def members(self) -> list[Individual]:
        return self._members

    @property
    def front(self) -> list[Individual]:
        """The members that no other beats on every objective."""
        (best,) = tools.sortNondominated(self._members, len(self._members), first_front_only=True)
        return list(best)

    def _consider(self, candidate: Candidate) -> None:
        if candidate.is_seed or candidate.verdict.fitness:
            flaw = 0.0 if candidate.verdict.viable else _FLAW
            newcomer = candidate.individual(
                [self._score(candidate, name) - flaw for name in self._objectives]
            )
            self._members = tools.selNSGA2([*self._members, newcomer], self._size)

    def _score(self, candidate: Candidate, objective: str) -> float:
        """A metric scores by how near it is to its target, so the config says which way is better."""
        if objective == "fitness":
            return candidate.verdict.fitness
        value = candidate.verdict.metrics.get(objective)
        return 0.0 if value is None else self._metrics[objective].quality(value)

    def _parents(self, rng: Random) -> tuple[Individual, Individual]:
        entrants = self._members if len(self._members) >= _ENTRANTS else self._members * _ENTRANTS
        with globally_seeded(rng):
            mother, father, *_ = tools.selTournamentDCD(entrants, _ENTRANTS)
        return mother, father
