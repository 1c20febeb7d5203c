"""Ridge regression on sparse features. It uses no BLAS, so the result is the same on every build."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.float64]
_NOISE = 2.0
"""The variance of an outcome, allowing for the positions that share one."""


class Regression:
    """Predicts by `features @ sharing @ parameters`, with an intercept for each group of rows.

    Beforehand, each parameter is taken to be normal about its guess, with a variance of 1.
    """

    def __init__(
        self, features: sparse.csr_array, sharing: sparse.csr_array, guess: Floats, groups: NDArray[np.intp]
    ) -> None:
        squares = np.bincount(features.indices, features.data**2, features.shape[1])
        used = squares > 0
        columns = (used.cumsum() - 1).astype(features.indices.dtype)[features.indices]
        self._features = sparse.csr_array(
            (features.data, columns, features.indptr), (len(groups), used.sum())
        )
        self._sharing, self._groups = sharing[np.flatnonzero(used)], groups
        self.evidence: Floats = self._sharing.T.power(2) @ squares[used]
        """Roughly, how much the rows say about each parameter."""
        self._guess, self.parameters = guess, guess.copy()

    def ratings(self) -> Floats:
        """The predictions, but for the intercepts."""
        return self._times(self.parameters)

    def errors(self, targets: Floats) -> Floats:
        return self._centred(targets - self.ratings())

    def improve(self, targets: Floats, steps: int) -> None:
        """By conjugate gradients, scaled by the diagonal."""
        scale, by_parameter, by_feature = 1 / (self.evidence + _NOISE), self._sharing.T, self._features.T
        residual = by_parameter @ (by_feature @ self.errors(targets)) - _NOISE * (
            self.parameters - self._guess
        )
        direction, size = scale * residual, (scale * residual**2).sum()
        for _ in range(steps):
            if size < 1e-9:
                break
            change = by_parameter @ (by_feature @ self._centred(self._times(direction))) + _NOISE * direction
            step = size / (direction * change).sum()
            self.parameters += step * direction
            residual -= step * change
            before, size = size, (scale * residual**2).sum()
            direction = scale * residual + size / before * direction

    def _times(self, parameters: Floats) -> Floats:
        product: Floats = self._features @ (self._sharing @ parameters)
        return product

    def _centred(self, numbers: Floats) -> Floats:
        means: Floats = np.bincount(self._groups, numbers) / np.maximum(np.bincount(self._groups), 1)
        return numbers - means[self._groups]
