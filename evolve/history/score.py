"""How faithful a completion is: the evidence that it meets, and how near the games are that gave it its rules."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean

from evolve.history.evidence import CheckedClaim, HistoricalEvidence
from evolve.history.sightings import Provenance
from ludemes import LudemeError
from ludemes.analysis import Occurrence, occurrences
from ludemes.rules import GameRules
from ludemes.syntax import Node, descendants, parse_node, parts_of

HALVING_KILOMETRES = 1500
HALVING_YEARS = 1000
RULES_WEIGHT = 4
"""Beside 1 for place and for time. At 1, fewer of a library's own end rules are found again from their neighbours."""
EVIDENCE_SHARE = 2 / 3
"""What is attested of the game itself counts twice as much as what its neighbours suggest."""


@dataclass(frozen=True)
class Nearness:
    """Each of the first three is from 0 to 1. None is for a game that is unplaced or undated."""

    place: float | None
    time: float | None
    rules: float
    kilometres: float | None = None
    years: int | None = None

    @property
    def weight(self) -> float:
        known = [part for part in (self.place, self.time) if part is not None]
        return (RULES_WEIGHT * self.rules + sum(known)) / (RULES_WEIGHT + len(known))


@dataclass(frozen=True)
class FilledHole:
    text: str
    """As it stands in the completion. It may be empty, or several arguments."""
    within: str | None = None
    """The head of the ludeme round the hole, which tells its 3 from another ludeme's."""
    support: float | None = None
    """What its donors count for together, from 0 to 1, if it has any."""


@dataclass(frozen=True)
class HistoricalScore:
    value: float
    evidence: float | None
    donors: float | None
    likelihood: float
    """The chance that all the claims which it fails are wrong."""
    holes: tuple[tuple[CheckedClaim, ...], ...]
    """For each, the claims that its filling meets, or that exclude it."""


def nearness(target: Provenance, donor: Provenance, rules: float) -> Nearness:
    """`rules` is the similarity of the two games' rules."""
    pairs = [(a, b, a.confidence * b.confidence) for a in target.sightings for b in donor.sightings]
    apart = [
        (a.location.kilometres_from(b.location), sure) for a, b, sure in pairs if a.location and b.location
    ]
    gaps = [(a.period.years_from(b.period), sure) for a, b, sure in pairs if a.period and b.period]
    (place, kilometres), (time, years) = _nearest(apart, HALVING_KILOMETRES), _nearest(gaps, HALVING_YEARS)
    return Nearness(place, time, min(max(rules, 0), 1), kilometres, None if years is None else int(years))


def _nearest(gaps: Sequence[tuple[float, float]], halving: float) -> tuple[float, float] | tuple[None, None]:
    """The best nearness and its gap. A pair of sightings counts for less as it is less sure than the surest."""
    if not gaps:
        return None, None
    surest = max(sure for _, sure in gaps)
    return max((0.5 ** (gap / halving) * sure / surest, gap) for gap, sure in gaps)


def historical_score(
    evidence: HistoricalEvidence, rules: GameRules, fillings: Sequence[FilledHole]
) -> HistoricalScore:
    findings = evidence.findings(rules)
    seen = [(finding, occurrences(finding.claim.text, rules)) for finding in findings]
    holes = tuple(
        tuple(finding for finding, found in seen if _bears_on(found, filling)) for filling in fillings
    )
    claimed = sum(finding.confidence for finding in findings)
    attested = sum(finding.confidence for finding in findings if finding.met) / claimed if claimed else None
    weights = [filling.support for filling in fillings if filling.support is not None]
    borrowed = fmean(weights) if weights else None
    likelihood = math.prod(1 - finding.confidence for finding in findings if not finding.met)
    return HistoricalScore(_blend(attested, borrowed), attested, borrowed, likelihood, holes)


def _blend(attested: float | None, borrowed: float | None) -> float:
    if attested is None:
        return 1.0 if borrowed is None else borrowed
    return attested if borrowed is None else EVIDENCE_SHARE * attested + (1 - EVIDENCE_SHARE) * borrowed


def _bears_on(found: Sequence[Occurrence], filling: FilledHole) -> bool:
    """Whether the ludeme lies in the filling, or the pattern spells the filling out in a ludeme around it."""
    arguments, inside = _nodes(filling.text)
    return any(each.node in inside for each in found) or any(
        node in arguments and filling.within in (None, head) for each in found for head, node in each.spelled
    )


@lru_cache(maxsize=4096)
def _nodes(filling: str) -> tuple[frozenset[Node], frozenset[Node]]:
    """A filling's own arguments, and every node in them."""
    try:
        arguments = parts_of(parse_node(f"{{{filling}\n}}"))
    except LudemeError:  # A hole may hold half a ludeme.
        arguments = ()
    return frozenset(arguments), frozenset(node for argument in arguments for node in descendants(argument))
