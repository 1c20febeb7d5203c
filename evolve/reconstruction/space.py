"""All the ways to fill a description's holes. A genome takes one option for each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import TypeAlias

from evolve import history
from evolve.history import HistoricalEvidence
from evolve.reconstruction.donors import Lender
from evolve.reconstruction.fillings import NEAREST, SHARPNESS, Filling, options_for, votes
from ludemes import LudemeError
from ludemes.completion import (
    Gap,
    Loan,
    OpenHole,
    PartialGame,
    fill,
    line_of,
    open_hole,
    piece_counts,
    recounting,
)
from ludemes.rules import GameRules
from ludemes.syntax import Call

Genome: TypeAlias = tuple[int | None, ...]
"""For each hole the number of an option, or None if the hole is not reached or not yet decided."""


class FillingSpace:
    def __init__(
        self,
        partial: PartialGame,
        lenders: Sequence[Lender],
        evidence: HistoricalEvidence,
        nearest: int = NEAREST,
    ) -> None:
        self.partial, self.gaps = partial, partial.gaps
        self.evidence = evidence
        self._all_votes = votes(dict.fromkeys(lenders, 1))
        self.faults: dict[Gap, LudemeError] = {}
        """Why a hole has no options."""
        self._sketch = cache(lambda choices: partial.sketch(dict(choices)))
        self._reached = cache(lambda choices: set(partial.reached(dict(choices))))
        self.openings: dict[Gap, OpenHole] = {}
        options = {gap: [Filling(text) for text in gap.choices] for gap in self.gaps}
        for gap in (gap for gap in self.gaps if not gap.choices):
            try:
                if opening := open_hole(gap, self._sketch(tuple(partial.ways_to[gap].items()))):
                    self.openings[gap] = opening
                else:
                    options[gap] = [Filling("")]
            except LudemeError as error:
                self.faults[gap] = error
        for gap, found in options_for(self.openings, lenders, evidence, nearest).items():
            options[gap] = found
            if not found:
                message = f"no game in the library has anything for {gap.lead}{gap.written}"
                self.faults[gap] = LudemeError(message, gap.place, "give --library more games")
        self.options = [options[gap] for gap in self.gaps]

    def undecided(self, genome: Genome) -> int | None:
        """The first hole that is reached, has options, and has none chosen."""
        reached = self._reach(genome)
        waiting = (at for at, gap in enumerate(self.gaps) if gap in reached and genome[at] is None)
        return next((at for at in waiting if self.options[at]), None)

    def trimmed(self, genome: Genome) -> Genome:
        reached = self._reach(genome)
        return tuple(gene if gap in reached else None for gap, gene in zip(self.gaps, genome, strict=True))

    def genomes(self, start: Genome | None = None) -> Iterator[Genome]:
        """Each once."""
        genome = start or (None,) * len(self.gaps)
        if (at := self.undecided(genome)) is None:
            yield self.trimmed(genome)
            return
        for gene in range(len(self.options[at])):
            yield from self.genomes((*genome[:at], gene, *genome[at + 1 :]))

    def assemble(self, genome: Genome) -> tuple[GameRules, list[Filling | None]]:
        """The game, and what fills each hole after repair. Raises `Refused` or `LudemeError`."""
        if faults := [error for gap, error in self.faults.items() if gap in self._reach(genome)]:
            raise faults[0].with_traceback(None)
        taken = {
            gap: options[gene]
            for gap, options, gene in zip(self.gaps, self.options, genome, strict=True)
            if gene is not None
        }
        # Parts that one game has in common suit each other, so they are repaired as that game's.
        shared = Counter(lender for option in taken.values() for lender in option.lenders)
        loans = {
            gap.marker: Loan(
                option.run,
                max(option.lenders, key=shared.__getitem__).game.rules,
                self.openings[gap].in_board,
            )
            for gap, option in taken.items()
            if option.run is not None
        }
        sketch: Call = self._sketch(self._choices(genome, [gap for gap in taken if gap.choices]))
        rules, runs = fill(sketch, loans)
        for gap, option in taken.items():
            if option.run is not None:
                taken[gap] = replace(option, text=line_of(runs[gap.marker]))
        return rules, [taken.get(gap) for gap in self.gaps]

    def recounted(self, genome: Genome, miscount: history.Miscount) -> Iterator[Genome]:
        """The same with other counts in its borrowed parts, that may give the right number of pieces."""
        borrowed = [
            (at, option, self.openings[gap])
            for at, (gap, gene) in enumerate(zip(self.gaps, genome, strict=True))
            if gene is not None and (option := self.options[at][gene]).run is not None
        ]
        counts = Counter(
            n for _, option, opening in borrowed for n in piece_counts(option.run or (), opening)
        )
        for old, uses in counts.items():
            # Every piece may come by this count, or a use may fill one site, or one for each of two players.
            for sites in dict.fromkeys((miscount.found // max(old, 1), uses, 2 * uses)):
                if sites and (new := miscount.mended(old, sites)):
                    genes = list(genome)
                    for at, option, opening in borrowed:
                        if changed := option.with_numbers(opening, recounting(old, new)):
                            genes[at] = self._gene_of(at, changed)
                    yield tuple(genes)

    def historical(self, rules: GameRules, fillings: Sequence[Filling | None]) -> history.HistoricalScore:
        described = []
        for gap, filling in zip(self.gaps, fillings, strict=True):
            text, lenders = (filling.text, filling.lenders) if filling else ("", {})
            support = (votes(lenders) / self._all_votes) ** (1 / SHARPNESS) if lenders else None
            described.append(history.FilledHole(text, gap.owner, support))
        return history.historical_score(self.evidence, rules, described)

    def _gene_of(self, at: int, option: Filling) -> int:
        """A new option goes last, where it is inherited but never drawn."""
        texts = [each.text for each in self.options[at]]
        if option.text in texts:
            return texts.index(option.text)
        self.options[at].append(option)
        return len(texts)

    def _reach(self, genome: Genome) -> set[Gap]:
        return self._reached(self._choices(genome, [gap for gap in self.gaps if gap.branches]))

    def _choices(self, genome: Genome, gaps: list[Gap]) -> tuple[tuple[Gap, int], ...]:
        return tuple((gap, gene) for gap, gene in zip(self.gaps, genome, strict=True) if gene and gap in gaps)
