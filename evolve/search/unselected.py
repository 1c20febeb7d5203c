"""Variation without selection: the baseline that a search has to beat."""

from __future__ import annotations

from random import Random

from evolve.search.breeder import Breeder, unrelated
from evolve.search.candidates import Candidate
from evolve.variation import Variation


class Unselected(Breeder):
    """Every parent is a seed, drawn evenly. No verdict has any effect."""

    def __init__(self, variation: Variation) -> None:
        super().__init__(variation)
        self._seeds: list[Candidate] = []

    def tell(self, candidate: Candidate) -> None:
        if candidate.is_seed:
            self._seeds.append(candidate)

    def _parents(self, rng: Random) -> tuple[Candidate, Candidate]:
        mother = rng.choice(self._seeds)
        return mother, rng.choice(unrelated(mother, self._seeds))
