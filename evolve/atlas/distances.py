"""The distance between every two games, from the similarity of their rules."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from evolve.similarity import Profile, SimilarityIndex

Matrix: TypeAlias = NDArray[np.float64]

DECIMALS = 6


class GameVectors:
    """Games as tf-idf vectors of length 1."""

    def __init__(self, games: Sequence[Profile]) -> None:
        vectors = SimilarityIndex(games).vectors
        self.terms = sorted({term for vector in vectors for term in vector})
        columns = {term: column for column, term in enumerate(self.terms)}
        cells = [
            (row, columns[term], weight) for row, each in enumerate(vectors) for term, weight in each.items()
        ]
        rows, places, weights = zip(*cells, strict=True)
        self.vectors = csr_array((weights, (rows, places)), shape=(len(games), len(self.terms)))
        """A row for each game, and a column for each term."""
        # One less the cosine breaks the triangle inequality. Its root is a straight line between the vectors.
        cosines = (self.vectors @ self.vectors.T).toarray()
        upper = np.triu(np.sqrt(np.clip(1 - cosines, 0, 1)).round(DECIMALS), 1)
        self.distances: Matrix = upper + upper.T
        """From 0 for the same terms to 1 for none in common."""


def nearest(distances: Matrix, game: int, most: int) -> list[int]:
    """Other games, nearest first. The earlier in the list wins a tie."""
    order = np.argsort(distances[game], kind="stable")[: most + 1]
    return [int(other) for other in order if other != game][:most]
