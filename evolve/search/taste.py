"""How much a designer is likely to like a game, from the ratings that they gave to others."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from evolve.config.schema import Opinion
from evolve.similarity import SimilarityIndex
from evolve.similarity.index import profile_of

DRAWS, LEAN = 4, 8
"""A parent is chosen from so many draws, in which the best liked is up to this many times as likely as one unrated."""
_SHARPNESS, _DOUBT = 3, 0.05


class Taste:
    def __init__(self, opinions: Sequence[Opinion]) -> None:
        self._likings = [(opinion.rating - 3) / 2 for opinion in opinions]
        self._index = SimilarityIndex([profile_of(opinion.rules) for opinion in opinions])
        self.liking = lru_cache(maxsize=1 << 14)(self._liking)

    def _liking(self, text: str) -> float:
        """From -1 to 1: the mean over the rated games, each weighed by its similarity. Far from all of them it is 0."""
        weights = [similarity**_SHARPNESS for similarity in self._index.similarities(profile_of(text))]
        return sum(weight * liking for weight, liking in zip(weights, self._likings, strict=True)) / (
            sum(weights) + _DOUBT
        )

    def weight(self, text: str) -> float:
        return float(LEAN ** self.liking(text))
