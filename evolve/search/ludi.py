"""The steady-state algorithm of Browne's Ludi."""

from __future__ import annotations

from collections import Counter
from random import Random

from deap import tools

from evolve.candidates import Candidate, Review
from evolve.chance import globally_seeded
from evolve.genome import Individual, rules_of
from evolve.judge.verdict import Rejection, Stage
from evolve.search.strategy import Strategy
from evolve.variation import Variation
from ludemes.catalogue import children, to_line, walk

INBRED = 0.9
"""Games that share more than this much of their ludemes are too close for both to stay."""
_LEAST_FITNESS = 0.02
"""What a game that failed in random play counts for."""
_CULLED = (Rejection.TOO_SLOW, Rejection.RULE_FAULT, Rejection.SAME_PLAY, Rejection.VARIANT)


class Ludi(Strategy):
    """One population in order of fitness. Flawed games stay in it, and parents pass on their idle rules."""

    def __init__(self, variation: Variation, population: int) -> None:
        super().__init__(variation)
        self._size = population
        self.population: list[Individual] = []
        """The fittest first."""
        self._traits: dict[int, set[tuple[str, str, int]]] = {}

    @property
    def members(self) -> list[Individual]:
        return self.population

    def _consider(self, candidate: Candidate) -> None:
        verdict = candidate.verdict
        is_unscored = verdict.stage is Stage.NONE or candidate.review is Review.OUTDATED
        if not candidate.is_seed and (is_unscored or verdict.reason in _CULLED):
            return
        newcomer = candidate.individual([max(verdict.fitness, _LEAST_FITNESS)], pruned=False)
        self._traits[newcomer.number] = _traits(newcomer.text)
        kin = [] if candidate.is_seed else [each for each in self.population if self._inbred(newcomer, each)]
        if all(newcomer.fitness > each.fitness for each in kin):
            others = [each for each in self.population if each not in kin]
            self.population = tools.selBest([*others, newcomer], self._size)
        self._traits = {each.number: self._traits[each.number] for each in self.population}

    def _inbred(self, one: Individual, other: Individual) -> bool:
        ours, theirs = self._traits[one.number], self._traits[other.number]
        return len(ours & theirs) > INBRED * len(ours | theirs)

    def _parents(self, rng: Random) -> tuple[Individual, Individual]:
        with globally_seeded(rng):
            pair = tools.selStochasticUniversalSampling(self.population, 2)
        mother, father = rng.sample(pair, 2)
        return mother, father


def _traits(text: str) -> set[tuple[str, str, int]]:
    """Each ludeme with the one that holds it, numbered where the pair recurs."""
    pairs = Counter(
        (node.form, inner.form if children(inner) else to_line(inner))
        for node in walk(rules_of(text))
        for inner in children(node)
    )
    return {(*pair, copy) for pair, copies in pairs.items() for copy in range(copies)}
