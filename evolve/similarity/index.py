"""The similarity of games: the cosine of their profiles, as tf-idf vectors."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from evolve.genome import rules_of
from evolve.readings import reading
from evolve.similarity.profiles import ASPECTS, Profile, profile
from ludemes.catalogue import to_syntax
from ludemes.syntax import Call

Vector: TypeAlias = dict[tuple[str, str], float]
"""By aspect and term. It has length 1, of whose square each aspect has a share by its weight."""


class SimilarityIndex:
    """Compares any game with some known ones. A term counts for more as fewer of those have it."""

    def __init__(self, known: Sequence[Profile]) -> None:
        holders = Counter((aspect, term) for game in known for aspect in game for term in game[aspect])
        self._unseen = 1 + math.log(1 + len(known))
        self._rarity = {key: self._unseen - math.log(1 + count) for key, count in holders.items()}
        self.vectors = [self.vector(game) for game in known]
        sizes: defaultdict[tuple[str, str], dict[int, float]] = defaultdict(dict)
        for place, vector in enumerate(self.vectors):
            for key, size in vector.items():
                sizes[key][place] = size
        self._holders = {key: (np.array([*own]), np.array([*own.values()])) for key, own in sizes.items()}

    def similarities(self, game: Profile) -> list[float]:
        """To each known game, from 0 to 1. A game of which little is known is not very like any."""
        shared = [
            (*self._holders[key], size) for key, size in self.vector(game).items() if key in self._holders
        ]
        if not shared:
            return [0.0] * len(self.vectors)
        places, sizes, own = zip(*shared, strict=True)
        products = np.concatenate(sizes) * np.repeat(own, list(map(len, places)))
        return list(np.bincount(np.concatenate(places), products, len(self.vectors)).tolist())

    def vector(self, game: Profile) -> Vector:
        vector: Vector = {}
        total = sum(ASPECTS[aspect] for aspect in game)
        for aspect, terms in game.items():
            sizes = {
                term: own * self._rarity.get((aspect, term), self._unseen) for term, own in terms.items()
            }
            scale = math.sqrt(ASPECTS[aspect] / total) / math.hypot(*sizes.values())
            vector |= {(aspect, term): size * scale for term, size in sizes.items()}
        return vector


def cosine(one: Vector, other: Vector) -> float:
    """The similarity of two games, by the vectors that one index gives them."""
    return sum(size * other.get(key, 0.0) for key, size in one.items())


def closest_seed(game: str, seeds: Sequence[str]) -> int:
    """The place of the seed that a game is most like, given their texts. The first wins a tie."""
    similarities = _index_of(tuple(seeds)).similarities(profile_of(game))
    return similarities.index(max(similarities))


@lru_cache(maxsize=1)
def _index_of(seeds: tuple[str, ...]) -> SimilarityIndex:
    return SimilarityIndex([profile_of(seed) for seed in seeds])


@reading
def profile_of(text: str) -> Profile:
    # A run has bound most texts already, and printing one is quicker than parsing it again.
    game = to_syntax(rules_of(text))
    assert isinstance(game, Call)
    return profile(game)
