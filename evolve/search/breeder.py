"""What every search algorithm shares."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random

from deap import base

from evolve.candidates import Candidate
from evolve.chance import derive_seed
from evolve.genome import Individual
from evolve.search.mating import Mating
from evolve.variation import Variation


class Breeder(ABC):
    """A `Strategy` that has only to keep a population and choose parents from it."""

    def __init__(self, variation: Variation) -> None:
        self._variation = variation
        self._seeds: list[Candidate] = []
        """Those that head a family."""
        self._donors: list[Candidate] = []
        """The seeds that the constraints allow only as fathers."""

    def ask(self, number: int, seed: int) -> Mating:
        rng = Random(derive_seed(seed, "parents"))
        mother, father = self._parents(rng)
        if self._donors and rng.randrange(len(self._donors) + len(self._seeds)) < len(self._donors):
            father = rng.choice(self._donors)
        parents = self._genes(mother), self._genes(father)
        return Mating(number, *parents, derive_seed(seed, "variation"), self._variation)

    def tell(self, candidate: Candidate) -> None:
        if candidate.is_seed:
            if not self._variation.constraints.can_be_mother(candidate.rules):
                self._donors.append(candidate)
                self._consider_donor(candidate)
                return
            self._seeds.append(candidate)
        self._consider(candidate)

    @abstractmethod
    def _consider(self, candidate: Candidate) -> None:
        """Takes a game into the population, if it earns a place."""

    def _consider_donor(self, seed: Candidate) -> None:  # noqa: B027
        """Hears of a seed that can have no place."""

    @abstractmethod
    def _parents(self, rng: Random) -> tuple[Candidate, Candidate]:
        """A mother and a father."""

    def _genes(self, parent: Candidate) -> Individual:
        return parent.individual()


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
