"""The fast measure of how alike games are: the cosine of tf-idf vectors over the terms of their rules."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeAlias

Terms: TypeAlias = Mapping[str, float]
"""How much each term counts in a game, before its rarity does."""


class Likeness:
    """Weighs each term by how few of some known games hold it."""

    def __init__(self, known: Sequence[Terms]) -> None:
        holders = Counter(term for each in known for term in each)
        self._unseen = math.log(1 + len(known)) + 1
        self._rarity = {term: self._unseen - math.log(1 + count) for term, count in holders.items()}
        self.vectors = [self._vector(each) for each in known]
        """Of the known games. Each has length 1."""

    def similarities(self, terms: Terms) -> list[float]:
        """To each known game, from 0 to 1."""
        own = self._vector(terms)
        return [sum(weight * other.get(term, 0.0) for term, weight in own.items()) for other in self.vectors]

    def _vector(self, terms: Terms) -> dict[str, float]:
        weights = {term: own * self._rarity.get(term, self._unseen) for term, own in terms.items()}
        length = math.hypot(*weights.values())
        return {term: weight / length for term, weight in weights.items()}
