"""Genomes for a space that is too large to go through: each donor's own answers, and then their offspring."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from deap import tools

from evolve.chance import globally_seeded
from evolve.reconstruction.donors import Lender
from evolve.reconstruction.fillings import votes
from evolve.reconstruction.space import FillingSpace, Genome
from ludemes.completion import Gap

_CROSSOVER = 0.4
_TOURNAMENT = 4
_FLATTENING = 0.5
"""Mutation draws an option by its weight to this power, so that unlikely ones are tried too."""
_BORROWED_ELSEWHERE = 0.05
"""How promising a donor's answers still are if it has none for some hole."""


class Parent(NamedTuple):
    genome: Genome
    fitness: tuple[int, float]


class Breeder:
    def __init__(self, space: FillingSpace, rng: Random) -> None:
        self._space, self._rng = space, rng
        self._odds = [[option.weight**_FLATTENING for option in options] for options in space.options]

    def founders(self) -> Iterator[Genome]:
        """The most promising first. Parts that come from one game are the likeliest to work together."""
        space = self._space
        if len(space.gaps) == 1 and space.openings:
            yield from space.genomes()
            return
        answers: defaultdict[Lender, defaultdict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        for at, options in enumerate(space.options):
            for gene, option in enumerate(options):
                for lender in option.lenders:
                    answers[lender][at].append(gene)
        genomes = {lender: self._answers_of(lender, genes) for lender, genes in answers.items()}
        for lender in sorted(genomes, key=lambda lender: -self._promise(lender, genomes[lender])):
            yield self.completed(genomes[lender])

    def child(self, population: Sequence[Parent]) -> Genome:
        if not population:
            return self.completed((None,) * len(self._space.gaps))
        with globally_seeded(self._rng):
            mother, father = (list(each.genome) for each in tools.selTournament(population, 2, _TOURNAMENT))
            if mother != father and self._rng.random() < _CROSSOVER:
                return self.completed(tuple(tools.cxUniform(mother, father, 0.5)[0]))
        # One hole changes, and now and then more. An undecided hole is drawn afresh.
        filled = [at for at, gene in enumerate(mother) if gene is not None]
        for at in self._rng.sample(filled, min(len(filled), 1 + int(self._rng.expovariate(1.5)))):
            mother[at] = None
        return self.completed(tuple(mother))

    def completed(self, genome: Genome) -> Genome:
        while (at := self._space.undecided(genome)) is not None:
            (gene,) = self._rng.choices(range(len(self._odds[at])), self._odds[at])
            genome = (*genome[:at], gene, *genome[at + 1 :])
        return self._space.trimmed(genome)

    def _answers_of(self, lender: Lender, genes: dict[int, list[int]]) -> Genome:
        """Two holes alike, such as two pieces, get different parts if the lender has them."""
        genome: list[int | None] = []
        used: set[str] = set()
        for at, (gap, options) in enumerate(zip(self._space.gaps, self._space.options, strict=True)):
            ranks = {g: (options[g].lenders[lender], options[g].text not in used) for g in genes.get(at, ())}
            gene = max(ranks, key=ranks.__getitem__) if ranks else _same_choice(gap, lender)
            genome.append(gene)
            if gene is not None:
                used.add(options[gene].text)
        return tuple(genome)

    def _promise(self, lender: Lender, genome: Genome) -> float:
        logs = []
        for gap, options, gene in zip(self._space.gaps, self._space.options, genome, strict=True):
            if gap in self._space.openings and options:
                weight = votes({lender: _BORROWED_ELSEWHERE}) if gene is None else options[gene].weight
                logs.append(math.log(weight))
        return fmean(logs) + math.log(votes({lender: 1}))


def _same_choice(gap: Gap, lender: Lender) -> int | None:
    """The alternative that the lender has after the same word, as in `(players 4)` or `count:9`."""
    before = gap.lead.rstrip().rpartition(" ")[2] + " " * gap.lead.endswith(" ")
    text = lender.game.entry.text
    same = (at for at, each in enumerate(gap.choices) if any(f"{before}{each}{end}" in text for end in " )"))
    return next(same, None)
