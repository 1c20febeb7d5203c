"""What each open hole can be filled with: the library's parts, and those parts with the evidence's numbers."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from evolve.history import HistoricalEvidence
from evolve.reconstruction.donors import Lender
from ludemes.completion import Filler, Gap, OpenHole, Renumbering, line_of, offers, renumbered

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
_OTHER_NUMBERS = 0.25
"""What is left of a lender's vote for a part whose numbers are not its own."""


@dataclass
class Filling:
    """One of the options for a hole."""

    text: str
    run: Filler | None = None
    """None for an alternative that the description lists."""
    lenders: dict[Lender, float] = field(default_factory=dict)
    """Nearest first, each with how alike its place for this is to the hole."""
    weight: float = 1
    refigured: bool = False

    def with_numbers(self, opening: OpenHole, refiguring: Renumbering) -> Filling | None:
        if self.run is None or (run := renumbered(self.run, opening, refiguring)) is None:
            return None
        lenders = {lender: aptness * _OTHER_NUMBERS for lender, aptness in self.lenders.items()}
        return Filling(line_of(run), run, lenders, self.weight * _OTHER_NUMBERS, refigured=True)

    def pooled(self, others: Iterable[Filling]) -> Filling:
        """With the lenders of others that come to the same."""
        pairs = [pair for each in (self, *others) for pair in each.lenders.items()]
        return replace(self, lenders=dict(sorted(pairs, key=lambda pair: (-pair[0].donor.weight, pair[1]))))


def options_for(
    openings: dict[Gap, OpenHole], lenders: Sequence[Lender], evidence: HistoricalEvidence, nearest: int
) -> dict[Gap, list[Filling]]:
    """The likeliest first, before any is played."""
    return {
        gap: _weighed(found, openings[gap], evidence)
        for gap, found in _borrowed(openings, lenders, nearest).items()
    }


def votes(lenders: dict[Lender, float]) -> float:
    """Never quite 0, so that a library with nothing in common with the game can still be drawn from."""
    return sum(max(each.donor.weight, _LEAST_NEARNESS) ** SHARPNESS * apt for each, apt in lenders.items())


def _borrowed(
    openings: dict[Gap, OpenHole], lenders: Sequence[Lender], nearest: int
) -> dict[Gap, dict[str, Filling]]:
    found: dict[Gap, dict[str, Filling]] = {gap: {} for gap in openings}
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
                    found[gap].setdefault(text, Filling(text, run)).lenders[lender] = aptness
    return found


def _weighed(options: dict[str, Filling], opening: OpenHole, evidence: HistoricalEvidence) -> list[Filling]:
    backing: defaultdict[str, float] = defaultdict(float)
    # A part that has taken one claim's numbers may go on to take the next one's.
    for refiguring, confidence in evidence.figures():
        for option in list(options.values()):
            if new := option.with_numbers(opening, refiguring):
                options.setdefault(new.text, new)
                backing[new.text] = max(backing[new.text], backing[option.text] + confidence)
    for option in options.values():
        favour = sum(evidence.favour(part.value) for part in option.run or () if part.shapes)
        favour = favour or backing[option.text]  # A bare number meets no claim by itself.
        option.weight = votes(option.lenders) * math.exp(_EVIDENCE_PULL * max(min(favour, 9), -9))
    return sorted(options.values(), key=lambda option: -option.weight)
