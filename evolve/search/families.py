"""A steady-state search that keeps the best few descendants of each seed."""

from __future__ import annotations

import random
from dataclasses import dataclass, field

from deap import tools

from evolve.chance import derive_seed
from evolve.config.schema import Breeding, Search
from evolve.search.candidates import Candidate
from evolve.search.mating import Mating, Parent
from evolve.variation import Variation


@dataclass(frozen=True)
class Member:
    """A candidate as DEAP's selection sees it."""

    candidate: Candidate
    fitness: float


@dataclass
class Family:
    members: list[Member] = field(default_factory=list)
    finds: int = 0


class FamilySearch:
    """Games compete only within their family, and families with fewer finds breed more."""

    def __init__(self, search: Search, breeding: Breeding) -> None:
        self._settings = search
        self._variation = Variation(**breeding.model_dump())
        self._families: dict[int, Family] = {}

    def ask(self, number: int, seed: int) -> Mating:
        mother, father = self._parents(derive_seed(seed, "parents"))
        return Mating(
            number,
            mother.proposal.family,
            Parent(mother.number, mother.text),
            Parent(father.number, father.text),
            derive_seed(seed, "variation"),
            self._variation,
        )

    def tell(self, candidate: Candidate) -> None:
        # Flawed games that reached self-play have some fitness, and stay as breeding material.
        if not candidate.is_seed and not candidate.verdict.fitness:
            return
        family = self._families.setdefault(candidate.proposal.family, Family())
        family.finds += candidate.is_find
        members = [*family.members, Member(candidate, candidate.verdict.fitness)]
        family.members = tools.selBest(members, self._settings.family_size)

    def _parents(self, seed: int) -> tuple[Candidate, Candidate]:
        families = list(self._families.values())
        # DEAP draws from the global generator.
        state = random.getstate()
        random.seed(seed)
        try:
            (mothers,) = random.choices(families, [1 / (1 + family.finds) ** 2 for family in families])
            fathers = random.choice([family for family in families if family is not mothers] or families)
            (mother,) = tools.selTournament(mothers.members, 1, self._settings.tournament)
            (father,) = tools.selTournament(fathers.members, 1, self._settings.tournament)
        finally:
            random.setstate(state)
        return mother.candidate, father.candidate
