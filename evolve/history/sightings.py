"""Where and when a game was played, from its evidence file or its metadata."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from evolve.errors import RunError
from evolve.history.dates import Period, read_period
from evolve.history.evidence import HistoricalEvidence
from evolve.history.evidence_files import evidence_beside, read_evidence
from evolve.history.places import Location, locate
from ludemes import LudemeError
from ludemes.syntax import Call, Text, descendants

_OPENING = re.compile(r"^this game (?:was played in|is played in|is from|was invented in)\s+", re.IGNORECASE)
_NOT_KNOWN = ("", "unknown")


@dataclass(frozen=True)
class Sighting:
    location: Location | None
    period: Period | None
    source: str
    kind: str | None = None
    """Only evidence has one."""
    confidence: float = 1.0


@dataclass(frozen=True)
class Provenance:
    sightings: tuple[Sighting, ...] = ()
    unread: tuple[str, ...] = ()
    """A sentence for each place or date in the metadata that was not understood."""

    @property
    def period(self) -> Period | None:
        """From the earliest sighting to the latest."""
        periods = [each.period for each in self.sightings if each.period]
        return Period(min(periods).start, max(each.end for each in periods)) if periods else None

    @property
    def location(self) -> Location | None:
        """That of the earliest sighting that has one."""
        placed = [each for each in self.sightings if each.location]
        placed.sort(key=lambda each: (each.period is None, each.period.start if each.period else 0))
        return placed[0].location if placed else None


def provenance(evidence: HistoricalEvidence, metadata: Call | None) -> Provenance:
    """From the evidence. The metadata gives a place or date that it lacks."""
    attested = [
        Sighting(item.location, item.period, item.source, item.kind, item.confidence)
        for item in evidence.items
    ]
    is_placed, is_dated = any(each.location for each in attested), any(each.period for each in attested)
    stated = Provenance() if is_placed and is_dated else from_metadata(metadata)
    extras = [
        replace(each, location=None if is_placed else each.location, period=None if is_dated else each.period)
        for each in stated.sightings
    ]
    return Provenance(
        tuple(each for each in attested + extras if each.location or each.period), stated.unread
    )


def library_provenance(game: Path, metadata: Call | None) -> tuple[Provenance, str | None]:
    """From the evidence file beside a game. One that is faulty is left out, and its fault is given too."""
    try:
        file = evidence_beside(game)
        return provenance(read_evidence(file) if file else HistoricalEvidence(), metadata), None
    except (RunError, LudemeError) as error:
        return from_metadata(metadata), str(error)


def from_metadata(metadata: Call | None) -> Provenance:
    unread: list[str] = []
    periods = [period for text in _texts(metadata, "date") if (period := _period(text, "date", unread))]
    sightings = []
    for text in _texts(metadata, "origin"):
        where, when = _where_and_when(text)
        period = _period(when, "date of origin", unread) or next(iter(periods), None)
        # "Oman? Zanzibar?" offers two guesses.
        guesses = [place for name in where.split("?") if (place := _location(name.strip(" ."), unread))]
        doubt = max(len(guesses), 2) if "?" in where else 1
        sightings += [Sighting(place, period, text, None, 1 / doubt) for place in guesses]
        if period and not guesses:
            sightings.append(Sighting(None, period, text))
    sightings = sightings or [Sighting(None, period, str(period)) for period in periods]
    return Provenance(tuple(sightings), tuple(unread))


def _texts(metadata: Call | None, head: str) -> Iterator[str]:
    for node in descendants(metadata) if metadata else ():
        if isinstance(node, Call) and node.head == head:
            yield from (" ".join(part.text.split()) for part in node.arguments if isinstance(part, Text))


def _where_and_when(origin: str) -> tuple[str, str]:
    """Parts "India, from around 1794 to 1868" before the first clause that has a figure or speaks of a century."""
    text = _OPENING.sub("", origin)
    found = re.search(r"(?:^|,)[^,]*(?:\d|centur|millenni)", text)
    if not found:
        return text, ""
    start = found.start() or _start_of_date(text)
    return text[:start].rstrip(", "), text[start:].lstrip(", ")


def _start_of_date(text: str) -> int:
    found = re.search(r"\b(?:(?:from|around|about|circa|between|in|on|AD)\b|ca?\.|\w+ centur|\d)", text)
    return found.start() if found else 0


def _period(text: str, what: str, unread: list[str]) -> Period | None:
    try:
        return None if text.casefold() in _NOT_KNOWN else read_period(text)
    except ValueError as error:
        unread.append(f'the {what} "{text}" is not understood: {error}')
        return None


def _location(name: str, unread: list[str]) -> Location | None:
    try:
        return None if name.casefold() in _NOT_KNOWN else locate(name)
    except ValueError as error:
        unread.append(f'the origin "{name}" is not understood: {error}')
        return None
