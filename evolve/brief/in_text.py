"""The demands that can be checked without playing. Breeding mends an offspring until it meets them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import cast

import ludemes
from evolve.brief import equipment
from evolve.brief.table import Brief, Miss
from evolve.brief.wording import HUNT, OF_THE_START, UNEQUAL
from evolve.genome import rules_of
from evolve.similarity import Profile, SimilarityIndex, profile
from ludemes.analysis import may_give, parts_with
from ludemes.catalogue import Value, to_syntax
from ludemes.rules import GameRules
from ludemes.syntax import Call
from ludemes.variation import Graft, every_ludeme

_CLEARLY_UNEQUAL = 1 / 3
"""Otherwise breeding meets the demand with one odd piece in a corner."""
_STEPS_OF_DISTANCE = 50
"""A change must take a game about one of these nearer to `stray` to count as mending."""


def misses(brief: Brief, rules: GameRules, seeds: tuple[str, ...] = ()) -> Iterator[Miss]:
    """The cheapest to find come first. Without the seeds' texts, `stray` is not checked."""
    yield from of_mechanisms(brief, rules)
    yield from equipment.misses(brief, rules)
    if brief.stray and seeds:
        (low, high), distance = brief.stray, distance_from_seeds(rules, seeds)
        if (gap := max(low - distance, distance - high)) > 0:
            yield Miss("stray", f"it is {distance:.2f} from a seed", math.ceil(gap * _STEPS_OF_DISTANCE))
    if brief.max_sentences and (count := sentences(rules)) > brief.max_sentences:
        yield Miss("max_sentences", f"its rules take {count}", count - brief.max_sentences)


def of_mechanisms(brief: Brief, rules: GameRules) -> Iterator[Miss]:
    for word in brief.include:
        if word == UNEQUAL and (share := equipment.unmatched_share(rules)) < _CLEARLY_UNEQUAL:
            yield Miss("include", f"only {share:.0%} of its pieces have no counterpart", word=word)
        elif not _count(rules, word):
            yield Miss("include", "its rules lack that", word=word)
    for word in brief.avoid:
        if count := _count(rules, word):
            yield Miss("avoid", "its rules have that", count, word)


def might_mend(missed: Iterable[Miss], graft: Graft) -> bool:
    """Whether a change is worth making and repairing, to see if it mends one of these."""
    return any(_might_mend(miss, graft) for miss in missed)


def _might_mend(miss: Miss, graft: Graft) -> bool:
    new, old, path = graft.value, graft.point.value, graft.point.path
    if miss.key == "stray":
        return True
    if miss.key == "max_sentences":
        return not graft.connective and _size(new) < _size(old)
    if miss.word and miss.word not in OF_THE_START:
        gain = _signs(new, miss.word) - (0 if graft.connective else _signs(old, miss.word))
        return gain > 0 if miss.key == "include" else gain < 0
    return path[:1] in ((), ("equipment",)) or path[:2] == ("rules", "start")


@lru_cache(maxsize=256)
def sentences(rules: GameRules) -> int:
    """0 for a game that cannot be compiled, which its playtest will say."""
    try:
        return ludemes.explain(rules).sentences
    except ludemes.LudemeError:
        return 0


@lru_cache(maxsize=256)
def distance_from_seeds(rules: GameRules, seeds: tuple[str, ...]) -> float:
    """From the nearest, as the atlas measures it."""
    return math.sqrt(max(1 - max(_index(seeds).similarities(_profile(rules))), 0))


@lru_cache(maxsize=1)
def _index(seeds: tuple[str, ...]) -> SimilarityIndex:
    return SimilarityIndex([_profile(rules_of(text)) for text in seeds])


def _profile(rules: GameRules) -> Profile:
    return profile(cast(Call, to_syntax(rules)))


def _count(rules: GameRules, word: str) -> int:
    if word in OF_THE_START:
        return equipment.is_hunt(rules) if word == HUNT else equipment.unmatched_share(rules) > 0
    return len(parts_with(rules, word))


def _signs(value: Value | None, word: str) -> int:
    return sum(may_give(node, word) for node in every_ludeme(value))


def _size(value: Value | None) -> int:
    return sum(1 for _ in every_ludeme(value))
