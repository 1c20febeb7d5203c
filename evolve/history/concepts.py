"""What `(recon {(concept ...)})` in a description's metadata asks of its completions."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from engine import Game
from evolve.history.measures import AMOUNTS, PIECE_TOTALS, TRAITS, MeasuredGame, signs
from ludemes import LudemeError
from ludemes.errors import did_you_mean
from ludemes.rules import GameRules
from ludemes.syntax import Braces, Call, Labelled, Node, Text, Word, descendants, one_line, parse_node

_WRITTEN = re.compile(r'"(?:\\"|[^"])*"|//[^\n]*|(\(concept\b[^()]*\)?)')
_TRUTHS = {"True": 1.0, "False": 0.0}


@dataclass(frozen=True)
class Concept:
    """A measure that must lie in a range, ends included. True is 1, and False is 0."""

    name: str
    low: float
    high: float

    def __str__(self) -> str:
        if self.name in TRAITS:
            return f"{self.name} is {bool(self.low)}"
        if self.low == self.high:
            return f"{self.name} is {self.low:g}"
        if self.high == math.inf:
            return f"{self.name} is at least {self.low:g}"
        return f"{self.name} is from {self.low:g} to {self.high:g}"


@dataclass(frozen=True)
class Miscount:
    """The pieces that a game starts with, and the range that a concept asks for."""

    found: int
    low: float
    high: float

    def mended(self, count: int, sites: int) -> int | None:
        """The nearest count that would do, in place of one that fills so many sites."""
        if self.found < self.low:
            change = math.ceil((self.low - self.found) / sites)
        else:
            change = math.floor((self.high - self.found) / sites)
        fits = self.low <= self.found + change * sites <= self.high and count + change > 0
        return count + change if fits else None


@dataclass(frozen=True)
class Concepts:
    wanted: tuple[Concept, ...] = ()
    not_understood: tuple[str, ...] = ()
    """A sentence for each that cannot be held to."""

    def breaches(self, rules: GameRules, game: Game) -> list[str]:
        """A sentence for each concept that the game, loaded from these rules, does not meet."""
        specimen = MeasuredGame(rules, game)
        return [
            f"fails the concept that {concept}"
            for concept in self.wanted
            if not concept.low <= specimen.measure(concept.name) <= concept.high
        ]

    def miscount(self, rules: GameRules, game: Game) -> Miscount | None:
        """None unless the game starts with too many pieces or too few."""
        specimen = MeasuredGame(rules, game)
        for concept in self.wanted:
            name = concept.name.removesuffix("PerPlayer")
            if name in PIECE_TOTALS:
                found, shares = specimen.measure(name), 1 if name == concept.name else game.players
                if not concept.low <= found / shares <= concept.high:
                    return Miscount(round(found), concept.low * shares, concept.high * shares)
        return None

    def signs_in(self, text: str) -> float | None:
        """The share of the wanted traits of which a game's text shows a sign. None if none has any."""
        sought = [forms for each in self.wanted if each.low and (forms := signs(each.name))]
        shown = [any(f"({form}{end}" in text for form in forms for end in " )") for forms in sought]
        return fmean(shown) if shown else None


def read_concepts(metadata: Call | None, text: str) -> Concepts:
    """A fault anywhere in the metadata loses all of it, so the concepts are then sought in the file's text."""
    entries: list[Node | str] = []
    if metadata is None:
        entries += [found[1] for found in _WRITTEN.finditer(text) if found[1]]
    else:
        for node in descendants(metadata):
            if isinstance(node, Call) and node.head == "recon":
                for part in node.arguments:
                    entries += part.items if isinstance(part, Braces) else [part]
    wanted, faults = [], [*_misplaced(metadata, entries)]
    for entry in entries:
        try:
            wanted.append(_concept(parse_node(entry) if isinstance(entry, str) else entry))
        except (ValueError, LudemeError) as error:
            written = " ".join(entry.split()) if isinstance(entry, str) else one_line(entry)
            cause = error.message if isinstance(error, LudemeError) else error
            faults.append(f"{written} is not understood, so completions are not held to it: {cause}")
    return Concepts(tuple(dict.fromkeys(wanted)), tuple(faults))


def _misplaced(metadata: Call | None, entries: list[Node | str]) -> Iterator[str]:
    for node in descendants(metadata) if metadata else ():
        if isinstance(node, Call) and node.head.casefold() == "concept" and node not in entries:
            yield f"{one_line(node)} is not within (recon {{...}}), so completions are not held to it"


def _concept(node: Node) -> Concept:
    match node:
        case Call("concept", (Text(name), *values)) if name in TRAITS:
            if len(values) != 1 or not isinstance(values[0], Word) or values[0].text not in _TRUTHS:
                raise ValueError("it takes True or False")
            return Concept(name, _TRUTHS[values[0].text], _TRUTHS[values[0].text])
        case Call("concept", (Text(name), *values)) if name in AMOUNTS:
            return Concept(name, *_range(values))
        case Call("concept", (Text(name), *_)):
            raise ValueError(did_you_mean(name, [*TRAITS, *AMOUNTS]) or "ludogen does not measure it")
    raise ValueError('write (concept "Name" VALUE)')


def _range(values: list[Node]) -> tuple[float, float]:
    given = {value.label: value.value for value in values if isinstance(value, Labelled)}
    if len(values) == 1 and not given:
        return _number(values[0]), _number(values[0])
    if not given or len(given) != len(values) or not given.keys() <= {"minValue", "maxValue"}:
        raise ValueError("it takes a number, or minValue: and maxValue:")
    low = _number(given["minValue"]) if "minValue" in given else 0
    high = _number(given["maxValue"]) if "maxValue" in given else math.inf
    if low > high:
        raise ValueError("minValue: is above maxValue:")
    return low, high


def _number(node: Node) -> float:
    if not isinstance(node, Word) or not re.fullmatch(r"-?\d+(?:\.\d+)?", node.text):
        raise ValueError(f"{one_line(node)} is not a number")
    return float(node.text)
