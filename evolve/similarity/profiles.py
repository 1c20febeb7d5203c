"""What a game's rules are made of. It needs only the syntax, so games with holes or unsupported rules have one too."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import TypeAlias

from engine.board import Direction, Relative, Turn
from ludemes.analysis import is_board
from ludemes.catalogue import split_form
from ludemes.syntax import Call, Labelled, Node, Word, is_marker, parts_of

Profile: TypeAlias = dict[str, dict[str, float]]
"""For each aspect of which something is known, how much each of its terms counts."""

ASPECTS = {"players": 0.25, "board": 0.5, "equipment": 1.0, "start": 0.5, "play": 2.0, "end": 1.0}
"""The weight of each. Whatever else can be told in terms, such as figures from a playtest, can be one more."""
_FRAMES = {"equipment": "equipment", "rules": "play", "start": "start", "play": "play", "end": "end"}
"""These only say which aspect their contents belong to, so that `(end [#])` tells nothing."""
_NUMBER_WEIGHT = 0.5
"""A number tells a size or a site more often than a kind of rule."""
DIRECTIONS = frozenset({*Direction, *Relative, *Turn})
_SETTINGS = frozenset({"meta", "swap", "directions", " exact"})


def profile(game: Call) -> Profile:
    """The terms are its ludemes, their words, and their pairs of parent and child.

    A term counts once in an aspect, as its repeats mostly tell how often a define was used.
    """
    found: defaultdict[str, dict[str, float]] = defaultdict(dict)
    waiting = [(game, "", "players")]
    while waiting:
        call, parent, aspect = waiting.pop()
        form, arguments = split_form(call)
        if form in _FRAMES:
            aspect = _FRAMES[form]
        else:
            aspect = "board" if is_board(call) else "play" if parent == "piece" else aspect
            found[aspect] |= {form: 1, f"{parent} > {form}": 1}
        for label, part in _members(arguments):
            if isinstance(part, Call):
                waiting.append((part, form, aspect))
            elif not is_marker(part):
                found[aspect][f"{form}: {label}{part.text}"] = (
                    1 if part.text[:1].isalpha() else _NUMBER_WEIGHT
                )
    return dict(found)


def rules_only(game: Profile) -> Profile:
    """Less what a variant may change: the players, board, start, swap rule, numbers and directions."""
    found = {
        aspect: {term: 1.0 for term in game.get(aspect, ()) if not _is_parameter(term)}
        for aspect in ("equipment", "play", "end")
    }
    return {aspect: terms for aspect, terms in found.items() if terms}


def _is_parameter(term: str) -> bool:
    *forms, last = re.split(" > |:", term)
    if not _SETTINGS.isdisjoint([*forms, last]):
        return True
    return ": " in term and (last.strip() in DIRECTIONS or not last.strip()[:1].isalpha())


def is_ludeme(term: str) -> bool:
    """Whether it is neither a word nor a pair."""
    return " > " not in term and ": " not in term


def _members(parts: tuple[Node, ...], label: str = "") -> Iterator[tuple[str, Word | Call]]:
    """The words and ludemes among some arguments, each with its label. Strings are only names."""
    for part in parts:
        if isinstance(part, Word | Call):
            yield label, part
        else:
            yield from _members(parts_of(part), f"{part.label}:" if isinstance(part, Labelled) else label)
