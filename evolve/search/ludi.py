"""The steady-state algorithm of Browne's Ludi."""

from __future__ import annotations

from collections import Counter
from random import Random

from deap import tools

from evolve.candidates import Candidate
from evolve.chance import globally_seeded
from evolve.genome import Individual, rules_of
from evolve.judge.verdict import Reason, Stage
from evolve.search.breeder import Breeder, Member
from evolve.variation import Variation
from ludemes.catalogue import children, to_line, walk

INBRED = 0.9
"""Games that share more than this much of their ludemes are too close for both to stay."""
_LEAST_FITNESS = 0.02
"""What a game that failed in random play counts for."""
_CULLED = (Reason.TOO_SLOW, Reason.RULE_FAULT, Reason.SAME_PLAY, Reason.VARIANT)


class Ludi(Breeder):
    """One population in order of fitness. Flawed games stay in it, and parents pass on their idle rules."""

    def __init__(self, variation: Variation, population: int) -> None:
        super().__init__(variation)
        self._size = population
        self._members: list[Member] = []
        self._traits: dict[int, set[tuple[str, str, int]]] = {}

    @property
    def population(self) -> list[Candidate]:
        """The fittest first."""
        return [member.candidate for member in self._members]

    def _consider(self, candidate: Candidate) -> None:
        verdict = candidate.verdict
        if not candidate.is_seed and (verdict.stage is Stage.NONE or verdict.reason in _CULLED):
            return
        self._traits[candidate.number] = _traits(self._genes(candidate).text)
        kin = [] if candidate.is_seed else [each for each in self.population if self._inbred(candidate, each)]
        if all(verdict.fitness > each.verdict.fitness for each in kin):
            others = [member for member in self._members if member.candidate not in kin]
            newcomer = Member(candidate, [max(verdict.fitness, _LEAST_FITNESS)])
            self._members = tools.selBest([*others, newcomer], self._size)
        self._traits = {each.number: self._traits[each.number] for each in self.population}

    def _inbred(self, one: Candidate, other: Candidate) -> bool:
        ours, theirs = self._traits[one.number], self._traits[other.number]
        return len(ours & theirs) > INBRED * len(ours | theirs)

    def _parents(self, rng: Random) -> tuple[Candidate, Candidate]:
        with globally_seeded(rng):
            pair = tools.selStochasticUniversalSampling(self._members, 2)
        mother, father = rng.sample(pair, 2)
        return mother.candidate, father.candidate

    def _genes(self, parent: Candidate) -> Individual:
        return parent.individual(pruned=False)


def _traits(text: str) -> set[tuple[str, str, int]]:
    """Each ludeme with the one that holds it, numbered where the pair recurs."""
    pairs = Counter(
        (node.form, inner.form if children(inner) else to_line(inner))
        for node in walk(rules_of(text))
        for inner in children(node)
    )
    return {(*pair, copy) for pair, copies in pairs.items() for copy in range(copies)}
