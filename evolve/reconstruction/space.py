"""All the ways to fill a description's holes. A genome takes one option for each."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple, TypeAlias

from evolve import history
from evolve.history import Evidence
from evolve.reconstruction.donors import Lender
from ludemes import LudemeError
from ludemes.completing import Loan, Opening, Partial, Run, fill, line_of, offers, opening_of
from ludemes.library.game import GameRules
from ludemes.syntax.holes import Gap
from ludemes.syntax.nodes import Call

Genome: TypeAlias = tuple[int | None, ...]
"""For each hole the number of an option, or None if the hole is not reached or not yet decided."""

NEAREST = 200
"""Lenders that are asked for every hole."""
ENOUGH_ANSWERS = 40
"""The farther lenders are asked for a hole until so many have answered."""
_HUGE, _HUGE_SHARE = 20_000, 20
"""A game of more characters can take seconds to read, and is asked only if it is in this part of the nearest."""
SHARPNESS = 8
"""A lender's vote is its nearness to this power, so that a few near ones outvote many far ones."""
_LEAST_NEARNESS = 0.01
_EVIDENCE_PULL = 4


@dataclass
class Option:
    text: str
    run: Run | None = None
    """None for an alternative that the description lists."""
    lenders: dict[Lender, float] = field(default_factory=dict)
    """Nearest first, each with how alike its place for this is to the hole."""
    weight: float = 1


class Filling(NamedTuple):
    text: str
    """After repair."""
    lenders: dict[Lender, float]

    def pooled(self, others: Iterable[Filling]) -> Filling:
        """With the lenders of others that come to the same."""
        pairs = [pair for each in (self, *others) for pair in each.lenders.items()]
        return Filling(self.text, dict(sorted(pairs, key=lambda pair: (-pair[0].donor.weight, pair[1]))))


class Space:
    def __init__(
        self, partial: Partial, lenders: Sequence[Lender], evidence: Evidence, nearest: int = NEAREST
    ) -> None:
        self.partial, self.gaps = partial, partial.gaps
        self.evidence = evidence
        self._all_votes = votes(dict.fromkeys(lenders, 1))
        self.faults: dict[Gap, LudemeError] = {}
        """Why a hole has no options."""
        self._sketch = cache(lambda choices: partial.sketch(dict(choices)))
        self._reached = cache(lambda choices: set(partial.reached(dict(choices))))
        self.openings: dict[Gap, Opening] = {}
        options = {gap: [Option(text) for text in gap.choices] for gap in self.gaps}
        for gap in (gap for gap in self.gaps if not gap.choices):
            try:
                if opening := opening_of(gap, self._sketch(tuple(partial.ways_to[gap].items()))):
                    self.openings[gap] = opening
                else:
                    options[gap] = [Option("")]
            except LudemeError as error:
                self.faults[gap] = error
        for gap, found in _borrowed(self.openings, lenders, nearest).items():
            options[gap] = _weighed(found, evidence)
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
        """The game and what fills each hole. Raises `Refused` or `LudemeError`."""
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
        fillings = {
            gap: Filling(option.text if option.run is None else line_of(runs[gap.marker]), option.lenders)
            for gap, option in taken.items()
        }
        return rules, [fillings.get(gap) for gap in self.gaps]

    def historical(self, rules: GameRules, fillings: Sequence[Filling | None]) -> history.HistoricalScore:
        described = []
        for gap, filling in zip(self.gaps, fillings, strict=True):
            text, lenders = filling or ("", {})
            donors = tuple(history.Donor(each.donor.name, each.donor.nearness) for each in lenders)
            support = (votes(lenders) / self._all_votes) ** (1 / SHARPNESS) if lenders else None
            described.append(history.Filling(text, donors, gap.owner, support))
        return history.historical_score(self.evidence, rules, described)

    def _reach(self, genome: Genome) -> set[Gap]:
        return self._reached(self._choices(genome, [gap for gap in self.gaps if gap.branches]))

    def _choices(self, genome: Genome, gaps: list[Gap]) -> tuple[tuple[Gap, int], ...]:
        return tuple((gap, gene) for gap, gene in zip(self.gaps, genome, strict=True) if gene and gap in gaps)


def _borrowed(
    openings: dict[Gap, Opening], lenders: Sequence[Lender], nearest: int
) -> dict[Gap, list[Option]]:
    found: dict[Gap, dict[str, Option]] = {gap: {} for gap in openings}
    answers: Counter[Gap] = Counter()
    for count, lender in enumerate(lenders):
        written = lender.game.entry.text
        if len(written) > _HUGE and count >= nearest // _HUGE_SHARE:
            continue
        for gap, opening in openings.items():
            is_asked = count < nearest or answers[gap] < ENOUGH_ANSWERS
            # A game is read only if it has the ludeme at all.
            if is_asked and f"({opening.around[-1].head}" in written:
                offered = offers(opening, lender.game.rules)
                answers[gap] += bool(offered)
                for run, aptness in offered.items():
                    text = line_of(run)
                    found[gap].setdefault(text, Option(text, run)).lenders[lender] = aptness
    return {gap: list(options.values()) for gap, options in found.items()}


def votes(lenders: dict[Lender, float]) -> float:
    """Never quite 0, so that a library with nothing in common with the game can still be drawn from."""
    return sum(max(each.donor.weight, _LEAST_NEARNESS) ** SHARPNESS * apt for each, apt in lenders.items())


def _weighed(options: list[Option], evidence: Evidence) -> list[Option]:
    """The likeliest first, before any is played."""
    for option in options:
        favour = sum(evidence.favour(part.value) for part in option.run or () if part.shapes)
        option.weight = votes(option.lenders) * math.exp(_EVIDENCE_PULL * max(min(favour, 9), -9))
    return sorted(options, key=lambda option: -option.weight)
