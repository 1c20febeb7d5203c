"""MAP-Elites: the best game of each kind."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from evolve.candidates import Candidate
from evolve.config import Config
from evolve.genome import Individual
from evolve.plug_ins.kinds import PlugIn
from evolve.search.archive import Archive, Incumbents, counts_as_new
from evolve.search.descriptors import Cell, describe
from evolve.search.follow_ups import FollowUps
from evolve.search.mating import Mating
from evolve.search.operator_record import OperatorRecord
from evolve.search.parent_selection import ParentSelection
from evolve.search.strategy import Strategy


class MapElites(Strategy):
    """Keeps one game in each cell of a map, and breeds from those and the seeds.

    Until a new game takes a cell, a stepping stone may have it: a seed, a variant or a flawed game.
    """

    def __init__(self, config: Config, plug_ins: Sequence[PlugIn] = ()) -> None:
        super().__init__(config.variation_with(plug_ins))
        self._search = config.search
        self.archive = Archive(config.search.descriptors)
        self.elites: dict[Cell, Individual] = {}
        """The archive's, and the stepping stones."""
        self._seed_numbers: set[int] = set()
        self._selection = ParentSelection()
        self._operators = OperatorRecord()
        self._follow_ups = FollowUps(config)

    @property
    def members(self) -> list[Individual]:
        return list(self.elites.values())

    def ask(self, number: int, seed: int) -> Mating:
        mating = super().ask(number, seed)
        variation = replace(mating.variation, weights=self._operators.scaling(mating.variation.weights))
        return replace(mating, variation=variation, follow_up=self._follow_ups.due(number))

    def incumbents(self) -> Incumbents:
        return self.archive.incumbents() if self._search.only_elites else Incumbents()

    def _consider(self, candidate: Candidate) -> None:
        gain = self.archive.add(candidate)
        cell = describe(candidate, self._search.descriptors) if candidate.verdict.fitness else None
        has_place = cell is not None and self._takes_over(cell, candidate)
        if candidate.is_seed:
            self._seed_numbers.add(candidate.number)
        else:
            self._selection.reward(candidate, max(gain, 0.0))
            self._operators.note(candidate)
            self._follow_ups.note(candidate, has_place)
        if has_place or candidate.is_seed:
            self._selection.add(candidate)

    def _takes_over(self, cell: Cell, candidate: Candidate) -> bool:
        """DEAP compares scores in order, so a new game beats any other, and a viable game beats a flawed one."""
        verdict, holder = candidate.verdict, self.elites.get(cell)
        challenger = candidate.individual([counts_as_new(candidate), verdict.viable, verdict.fitness])
        if holder and challenger.fitness <= holder.fitness:
            return False
        if holder and holder.number not in self._seed_numbers:
            self._selection.remove(holder.number)
        self.elites[cell] = challenger
        return True

    def _parents(self, rng: Random) -> tuple[Individual, Individual]:
        return self._selection.parents(rng)
