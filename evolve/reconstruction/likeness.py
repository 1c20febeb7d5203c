"""How alike a library game's rules are to what is known of an incomplete one."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from ludemes.completing.openings import is_board
from ludemes.syntax import Call, Labelled, Node, Text, Word, parts_of
from ludemes.syntax.holes import is_marker

Profile: TypeAlias = dict[str, dict[str, int]]
"""For each section of a game, how often it has each ludeme, pair of ludemes, and word."""

_WEIGHTS = {"players": 1.0, "board": 0.5, "items": 1.0, "start": 0.5, "play": 2.0, "end": 1.0}
_CONCEPTS = 2.0
_LEAST_WEIGHT = 4
"""Having two players does not make two games alike. Where little is known, place and time must decide."""
_FRAMES = {
    "game": "players",
    "equipment": "items",
    "rules": "play",
    "start": "start",
    "play": "play",
    "end": "end",
}


def profile(game: Call) -> Profile:
    """Works on syntax, since a game with holes does not bind."""
    found: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def visit(node: Node, section: str, parent: str) -> None:
        if isinstance(node, Call):
            if node.head in _FRAMES:
                section, form = _FRAMES[node.head], node.head
            else:
                section = "board" if is_board(node.head) else "play" if parent == "piece" else section
                form = _form(node)
                found[section].update((form, f"{parent} > {form}"))
            for part in node.arguments[node.head == "game" :]:
                visit(part, section, form)
        elif isinstance(node, Word | Text):
            if not is_marker(node):
                found[section][f"{parent}: {node.text}"] += 1
        else:
            if isinstance(node, Labelled):
                found[section][f"{parent} {node.label}:"] += 1
            for part in parts_of(node):
                visit(part, section, parent)

    visit(game, "", "")
    return {section: dict(terms) for section, terms in found.items()}


def _form(call: Call) -> str:
    first = call.arguments[0] if call.arguments else None
    return f"{call.head} {first.text}" if isinstance(first, Word) and first.text.isalpha() else call.head


def similarities(known: Profile, library: Sequence[Profile], signs: Sequence[float | None]) -> list[float]:
    """From 0 to 1: the mean, over the sections of which something is known, of the cosine of tf-idf vectors.

    The concepts count as one more section, by each game's share of their `signs`.
    """
    totals = [_CONCEPTS * (share or 0) for share in signs]
    for section, terms in known.items():
        theirs = [each.get(section, {}) for each in library]
        holders = Counter(term for each in theirs for term in each)
        rarity = {term: 1 + math.log((1 + len(library)) / (1 + holders[term])) for term in (*terms, *holders)}
        own = _vector(terms, rarity)
        for at, each in enumerate(theirs):
            vector = _vector(each, rarity)
            totals[at] += _WEIGHTS[section] * sum(size * vector.get(term, 0) for term, size in own.items())
    weight = sum(_WEIGHTS[section] for section in known) + _CONCEPTS * (None not in signs)
    return [total / max(weight, _LEAST_WEIGHT) for total in totals]


def _vector(terms: Mapping[str, int], rarity: Mapping[str, float]) -> dict[str, float]:
    sizes = {term: (1 + math.log(count)) * rarity[term] for term, count in terms.items()}
    length = math.hypot(*sizes.values())
    return {term: size / length for term, size in sizes.items()}
