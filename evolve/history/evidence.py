"""Items of evidence, and which of their claims a game's rules meet."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from evolve.history.dates import Period
from evolve.history.places import Location
from ludemes.analysis import figures_to_meet, has_figures, occurrences
from ludemes.catalogue import Value
from ludemes.completion import Renumbering
from ludemes.rules import GameRules

CERTAIN = 1.0


@dataclass(frozen=True)
class EvidenceClaim:
    text: str
    """A ludeme's name or a pattern, or several joined by `|`."""
    wanted: bool
    """If not, the evidence excludes it."""

    def is_met_by(self, rules: GameRules) -> bool:
        return bool(occurrences(self.text, rules)) == self.wanted


@dataclass(frozen=True)
class EvidenceItem:
    kind: str
    source: str
    confidence: float
    location: Location | None = None
    period: Period | None = None
    claims: tuple[EvidenceClaim, ...] = ()
    note: str = ""
    context: tuple[tuple[str, str], ...] = ()
    """Who played, and where: pairs such as ("status", "royal")."""


@dataclass(frozen=True)
class CheckedClaim:
    item: int
    """Its place in `Evidence.items`."""
    claim: EvidenceClaim
    confidence: float
    met: bool


@dataclass(frozen=True)
class HistoricalEvidence:
    items: tuple[EvidenceItem, ...] = ()
    note: str = ""
    """The file's own words about all its items."""

    def findings(self, rules: GameRules) -> tuple[CheckedClaim, ...]:
        return tuple(
            CheckedClaim(number, claim, item.confidence, claim.is_met_by(rules))
            for number, item, claim in self._claims()
        )

    def breaches(self, rules: GameRules) -> list[str]:
        """A sentence for each certain claim that the rules break."""
        return [
            f"{'lacks' if claim.wanted else 'has'} {claim.text}, against certain evidence ({item.source})"
            for _, item, claim in self._claims()
            if item.confidence == CERTAIN and not claim.is_met_by(rules)
        ]

    def favour(self, part: Value) -> float:
        """The confidence of the claims that this part of a game meets, less that of those which exclude it."""
        return sum(
            item.confidence if claim.wanted else -item.confidence
            for _, item, claim in self._claims()
            if occurrences(claim.text, part)
        )

    def figures(self) -> list[tuple[Renumbering, float]]:
        """For each claim that supports particular numbers, how to give them to some rules, and its confidence."""
        return [
            (partial(figures_to_meet, claim.text), item.confidence)
            for _, item, claim in self._claims()
            if claim.wanted and has_figures(claim.text)
        ]

    def _claims(self) -> Iterator[tuple[int, EvidenceItem, EvidenceClaim]]:
        return ((number, item, claim) for number, item in enumerate(self.items) for claim in item.claims)
