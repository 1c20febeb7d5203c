"""What every search algorithm shares."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from evolve.candidates import Candidate
from evolve.chance import derive_seed
from evolve.genome import Individual
from evolve.search.archive import Incumbents
from evolve.search.mating import Mating
from evolve.search.taste import DRAWS, Taste
from evolve.variation import Variation


class Strategy(ABC):
    """Keeps a population and chooses parents from it. It knows nothing of workers or files.

    `ask` changes nothing, so telling a fresh strategy the stored candidates restores it.
    """

    changes_when_asked = False
    """If it may, a resumed run asks again for each stored candidate, at the same point as before."""

    def __init__(self, variation: Variation) -> None:
        self._variation = variation
        self._seeds: list[Individual] = []
        """Those that head a family."""
        self._donors: list[Individual] = []
        """The seeds that the constraints allow only as fathers."""
        self.taste: Taste | None = None

    def ask(self, number: int, seed: int) -> Mating:
        """How to make the next game: a function of its arguments and of what has been told."""
        rng = Random(derive_seed(seed, "parents"))
        mother, father = self._parents_to_taste(rng, self.taste) if self.taste else self._parents(rng)
        if self._donors and rng.randrange(len(self._donors) + len(self._seeds)) < len(self._donors):
            father = rng.choice(self._donors)
        return Mating(number, mother, father, derive_seed(seed, "variation"), self._variation)

    def _parents_to_taste(self, rng: Random, taste: Taste) -> tuple[Individual, Individual]:
        """The mother counts twice as much as the father, who gives only a rule."""
        pairs = [self._parents(rng) for _ in range(DRAWS)]
        weights = [
            taste.weight(mother.text) * math.sqrt(taste.weight(father.text)) for mother, father in pairs
        ]
        return rng.choices(pairs, weights)[0]

    def tell(self, candidate: Candidate) -> None:
        """Hears of each candidate once, in order, seeds first."""
        if candidate.is_seed:
            constraints = self._variation.constraints.with_seeds([candidate.text])
            self._variation = replace(self._variation, constraints=constraints)
            if not constraints.can_be_mother(candidate.rules):
                self._donors.append(candidate.individual())
                return
            self._seeds.append(candidate.individual())
        self._consider(candidate)

    def incumbents(self) -> Incumbents:
        """The games that an offspring must beat to be worth a final."""
        return Incumbents()

    @property
    @abstractmethod
    def members(self) -> Sequence[Individual]:
        """The games that have a place in the population."""

    @abstractmethod
    def _consider(self, candidate: Candidate) -> None:
        """Takes a game into the population, if it earns a place."""

    @abstractmethod
    def _parents(self, rng: Random) -> tuple[Individual, Individual]:
        """A mother and a father."""
