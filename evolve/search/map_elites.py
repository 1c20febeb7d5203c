"""MAP-Elites: the best game of each kind."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from random import Random

from evolve.candidates import Candidate
from evolve.search.breeder import Breeder
from evolve.search.descriptors import describe
from evolve.search.parent_selection import ParentSelection
from evolve.variation import Variation


class MapElites(Breeder):
    """Keeps one game in each cell of a map, and breeds from those and the seeds."""

    def __init__(self, variation: Variation, descriptors: Sequence[str]) -> None:
        super().__init__(variation)
        self._descriptors = descriptors
        self._elites: dict[tuple[str, ...], Candidate] = {}
        self._cells: dict[tuple[str, ...], int] = {}
        """Numbered as they are first filled."""
        self._prospects = ParentSelection()

    @property
    def elites(self) -> Mapping[tuple[str, ...], Candidate]:
        """By their labels, in the order of the descriptors."""
        return self._elites

    def _consider(self, candidate: Candidate) -> None:
        """In the stock, the seeds keep the first places, and each cell has one after those."""
        place = candidate.number if candidate.is_seed else None
        cell = describe(candidate, self._descriptors) if candidate.verdict.fitness else None
        if cell and (cell not in self._elites or _standing(candidate) > _standing(self._elites[cell])):
            self._elites[cell] = candidate.as_parent()
            order = self._cells.setdefault(cell, len(self._cells))
            if not candidate.is_seed:
                place = self._prospects.seed_count + order
        self._prospects.note(candidate, place)

    def _consider_donor(self, seed: Candidate) -> None:
        self._prospects.note(seed, None)

    def _parents(self, rng: Random) -> tuple[Candidate, Candidate]:
        return self._prospects.parents(rng)


def _standing(candidate: Candidate) -> tuple[bool, float]:
    return candidate.verdict.viable, candidate.verdict.fitness
