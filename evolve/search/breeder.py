"""What every search algorithm shares."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random

from deap import base

from evolve.chance import derive_seed
from evolve.search.candidates import Candidate
from evolve.search.mating import Mating, Parent
from evolve.variation import Variation


class Breeder(ABC):
    """A `Strategy` that has only to keep a population and choose parents from it."""

    def __init__(self, variation: Variation) -> None:
        self._variation = variation

    def ask(self, number: int, seed: int) -> Mating:
        mother, father = self._parents(Random(derive_seed(seed, "parents")))
        return Mating(
            number,
            mother.proposal.family,
            Parent(mother.number, self._genes(mother)),
            Parent(father.number, self._genes(father)),
            derive_seed(seed, "variation"),
            self._variation,
        )

    @abstractmethod
    def tell(self, candidate: Candidate) -> None: ...

    @abstractmethod
    def _parents(self, rng: Random) -> tuple[Candidate, Candidate]:
        """A mother and a father."""

    def _genes(self, parent: Candidate) -> str:
        return parent.text


class _Scores(base.Fitness):  # type: ignore[misc]
    def __init__(self, scores: Sequence[float]) -> None:
        self.weights = (1.0,) * len(scores)
        super().__init__(tuple(scores))


class Member:
    """A candidate as DEAP's selection sees it. Every score is to be raised."""

    def __init__(self, candidate: Candidate, scores: Sequence[float]) -> None:
        self.candidate = candidate
        self.fitness = _Scores(scores)


def unrelated(mother: Candidate, stock: Sequence[Candidate]) -> Sequence[Candidate]:
    """The possible fathers: those of other families, if there are any."""
    return [each for each in stock if each.proposal.family != mother.proposal.family] or stock
