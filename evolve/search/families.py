"""A steady-state search that keeps the best few descendants of each seed."""

from __future__ import annotations

import random
from dataclasses import dataclass, field

from deap import tools

from evolve.chance import derive_seed
from evolve.config.schema import Breeding, Search
from evolve.search.candidates import Candidate, Proposal, canonical, rules_of
from evolve.variation import Variation, breed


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

    def ask(self, number: int, seed: int) -> Proposal:
        mother, father = self._parents(derive_seed(seed, "parents"))
        try:
            child = breed(mother.rules, father.rules, derive_seed(seed, "variation"), self._variation)
            text = None if child.rules is None else canonical(child.rules)
            if text:
                rules_of(text)  # all that follows relies on reading it back
        except Exception as error:
            # One bad child must not end a long run.
            parents = tuple(dict.fromkeys((mother.number, father.number)))
            detail = f"{type(error).__name__}: {error}"
            return Proposal(number, None, mother.proposal.family, parents, refusal=detail, crashed=True)
        crossed = child.crossed and father is not mother
        return Proposal(
            number,
            text,
            mother.proposal.family,
            (mother.number, father.number) if crossed else (mother.number,),
            tuple(child.operators),
            child.refusal or "",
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
