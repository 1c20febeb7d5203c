"""MAP-Elites: the best game of each kind."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from random import Random

from evolve.search.breeder import Breeder, unrelated
from evolve.search.candidates import Candidate
from evolve.search.descriptors import describe
from evolve.search.prospects import Prospects
from evolve.variation import Variation


class MapElites(Breeder):
    """Keeps one game in each cell of a map, and breeds from those and the seeds."""

    def __init__(self, variation: Variation, descriptors: Sequence[str]) -> None:
        super().__init__(variation)
        self._descriptors = descriptors
        self._elites: dict[tuple[str, ...], Candidate] = {}
        self._prospects = Prospects()

    @property
    def elites(self) -> Mapping[tuple[str, ...], Candidate]:
        """By their labels, in the order of the descriptors."""
        return self._elites

    def tell(self, candidate: Candidate) -> None:
        self._prospects.note(candidate)
        super().tell(candidate)

    def _consider(self, candidate: Candidate) -> None:
        if candidate.verdict.fitness and (cell := describe(candidate, self._descriptors)):
            self._elites[cell] = max(self._elites.get(cell, candidate), candidate, key=_standing)

    def _parents(self, rng: Random) -> tuple[Candidate, Candidate]:
        stock = [*self._seeds, *(elite for elite in self._elites.values() if not elite.is_seed)]
        (mother,) = rng.choices(stock, self._prospects.of_mothers(stock))
        fathers = unrelated(mother, stock)
        return mother, rng.choices(fathers, self._prospects.of_fathers(fathers))[0]


def _standing(candidate: Candidate) -> tuple[bool, float]:
    return candidate.verdict.viable, candidate.verdict.fitness
