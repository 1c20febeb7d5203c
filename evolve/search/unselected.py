"""Variation without selection: the baseline that a search has to beat."""

from __future__ import annotations

from random import Random

from evolve.candidates import Candidate
from evolve.search.breeder import Breeder, unrelated


class Unselected(Breeder):
    """Every parent is a seed, drawn evenly. No verdict has any effect."""

    def _consider(self, candidate: Candidate) -> None:
        """No offspring earns a place."""

    def _parents(self, rng: Random) -> tuple[Candidate, Candidate]:
        mother = rng.choice(self._seeds)
        return mother, rng.choice(unrelated(mother, self._seeds))
