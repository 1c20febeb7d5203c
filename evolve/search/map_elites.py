"""MAP-Elites: the best game of each kind."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from evolve.candidates import Candidate
from evolve.genome import Individual
from evolve.search.descriptors import describe
from evolve.search.parent_selection import ParentSelection
from evolve.search.strategy import Strategy
from evolve.variation import Variation


class MapElites(Strategy):
    """Keeps one game in each cell of a map, and breeds from those and the seeds."""

    def __init__(self, variation: Variation, descriptors: Sequence[str]) -> None:
        super().__init__(variation)
        self._descriptors = descriptors
        self.elites: dict[tuple[str, ...], Individual] = {}
        """By their labels, in the order of the descriptors."""
        self._cells: dict[tuple[str, ...], int] = {}
        """Numbered as they are first filled."""
        self._selection = ParentSelection()

    @property
    def members(self) -> list[Individual]:
        return list(self.elites.values())

    def _consider(self, candidate: Candidate) -> None:
        """Among the parents, the seeds keep the first places, and each cell has one after those."""
        place = candidate.number if candidate.is_seed else None
        cell = describe(candidate, self._descriptors) if candidate.verdict.fitness else None
        if cell and self._takes_over(cell, candidate):
            order = self._cells.setdefault(cell, len(self._cells))
            if not candidate.is_seed:
                place = self._selection.seed_count + order
        self._selection.note(candidate, place)

    def _takes_over(self, cell: tuple[str, ...], candidate: Candidate) -> bool:
        """DEAP compares scores in order, so a viable game beats a flawed one."""
        challenger = candidate.individual([candidate.verdict.viable, candidate.verdict.fitness])
        if cell in self.elites and challenger.fitness <= self.elites[cell].fitness:
            return False
        self.elites[cell] = challenger
        return True

    def _consider_donor(self, seed: Candidate) -> None:
        self._selection.note(seed, None)

    def _parents(self, rng: Random) -> tuple[Individual, Individual]:
        return self._selection.parents(rng)
