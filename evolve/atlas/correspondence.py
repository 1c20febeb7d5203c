"""Correspondence analysis of games against the ludemes that they use."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from evolve.atlas.distances import Matrix

RAREST = 0.02
"""A ludeme in a smaller share of the games would take an axis for itself."""


class Correspondence(NamedTuple):
    """Principal coordinates on the first two axes."""

    games: Matrix
    names: list[str]
    """Of the ludemes, starting with those that add most to the two axes."""
    ludemes: Matrix
    shares: tuple[float, float]
    """Of the inertia."""


def correspondence(games: Sequence[frozenset[str]]) -> Correspondence:
    """A game with none of the ludemes is at the origin, as is everything on an axis that the table lacks."""
    users = Counter(name for game in games for name in game)
    least = max(RAREST * len(games), min(2, len(games) - 1))
    names = sorted(name for name in users if users[name] >= least)
    table = np.array([[name in game for name in names] for game in games], dtype=float)
    rows, columns, shares = np.zeros((len(games), 2)), np.zeros((len(names), 2)), [0.0, 0.0]
    if names:
        has_any = table.any(axis=1)
        parts = table[has_any] / table.sum()
        row_mass, column_mass = parts.sum(axis=1), parts.sum(axis=0)
        expected = np.outer(row_mass, column_mass)
        left, values, right = np.linalg.svd((parts - expected) / np.sqrt(expected), full_matrices=False)
        for axis in np.flatnonzero(values[:2] > 1e-9):
            # The decomposition leaves each axis's sign open.
            scale = values[axis] * np.sign(left[np.abs(left[:, axis]).round(9).argmax(), axis])
            rows[has_any, axis] = scale * left[:, axis] / np.sqrt(row_mass)
            columns[:, axis] = scale * right[axis] / np.sqrt(column_mass)
            shares[axis] = float(values[axis] ** 2 / (values**2).sum())
    order = np.argsort(-(table.sum(axis=0) * (columns**2).sum(axis=1)).round(9), kind="stable")
    return Correspondence(
        rows.round(9), [names[i] for i in order], columns[order].round(9), (shares[0], shares[1])
    )
