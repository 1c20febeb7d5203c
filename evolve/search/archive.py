"""The fittest new game in each cell of the map. It scores a run in the same way whatever the algorithm."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from evolve.candidates import Candidate
from evolve.search.descriptors import Cell, cell_of, describe
from ludemes.rules import GameRules


class Elite(NamedTuple):
    number: int
    fitness: float
    high: float
    """The top of the interval of its fitness."""


class Challenge(NamedTuple):
    """What it takes to win a cell."""

    promise: float = 0.0
    """The least fitness at a first look that earns a final."""
    fitness: float = math.inf
    """That of the elite. A challenger that may be fitter is measured again."""


@dataclass(frozen=True)
class Incumbents:
    """The elites as a worker sees them. They travel with every job, and text is far quicker to pickle."""

    descriptors: tuple[str, ...] = ()
    table: str = "{}"

    def challenge(
        self, rules: GameRules, metrics: Mapping[str, float], labels: Mapping[str, str]
    ) -> Challenge:
        """For the cell of a game with these rules, and these figures and labels from its screening."""
        cell = cell_of(rules, metrics, labels, self.descriptors)
        return Challenge(*json.loads(self.table).get(_key(cell or ()), ()))


class Archive:
    """Only new games have a place: no seed, no variant, only the fittest of twins, and nothing that is not viable."""

    def __init__(self, descriptors: Sequence[str]) -> None:
        self._descriptors = tuple(descriptors)
        self.elites: dict[Cell, Elite] = {}
        self._best_twins: dict[str, tuple[Cell, Elite]] = {}
        self._rise = 0.0
        self._risen = 0
        """The sum of the new games' fitness less their promise, and how many games are in it."""
        self._incumbents: Incumbents | None = None

    @property
    def coverage(self) -> int:
        """The cells that are filled. Mechanisms combine without limit, so it is a count and not a share."""
        return len(self.elites)

    @property
    def qd_score(self) -> float:
        """The sum of the elites' fitness."""
        return math.fsum(elite.fitness for elite in self.elites.values())

    def add(self, candidate: Candidate) -> float:
        """What the candidate adds to the QD score. A fitter twin that moves to a taken cell takes some away."""
        if not candidate.is_new_game or not (cell := describe(candidate, self._descriptors)):
            return 0.0
        fitness, estimate = candidate.verdict.fitness, candidate.verdict.estimates.get("fitness")
        if promise := candidate.evaluation.promise:
            self._rise, self._risen = self._rise + fitness - promise, self._risen + 1
        self._incumbents = None
        old_cell, twin = self._best_twins.get(candidate.group, (cell, None))
        if twin and twin.fitness >= fitness:
            return 0.0
        before, high = self.qd_score, estimate.high if estimate else fitness
        self._best_twins[candidate.group] = cell, Elite(candidate.number, fitness, high)
        for each in dict.fromkeys((old_cell, cell)):
            self._choose_elite(each)
        return self.qd_score - before

    def _choose_elite(self, cell: Cell) -> None:
        if rivals := [game for own, game in self._best_twins.values() if own == cell]:
            self.elites[cell] = max(rivals, key=lambda game: game.fitness)
        else:
            del self.elites[cell]

    def incumbents(self) -> Incumbents:
        """A challenger must look clearly better than the elite, once the usual rise in the final is allowed for.

        The elite's own first look plays no part, since it is far more a matter of luck than its final.
        """
        if self._incumbents is None:
            rise = self._rise / max(self._risen, 1)
            table = {
                _key(cell): (round(high - rise, 4), fitness)
                for cell, (_, fitness, high) in self.elites.items()
            }
            self._incumbents = Incumbents(self._descriptors, json.dumps(table))
        return self._incumbents


def counts_as_new(candidate: Candidate) -> bool:
    return candidate.is_new_game and not candidate.evaluation.variant_of


def _key(cell: Cell) -> str:
    return "/".join(cell)
