"""Ridge regression of who won on sparse features. It uses no BLAS, so the result is the same on every build."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.float64]
STEPS = 30
_NOISE = 2.0
"""The variance of an outcome, allowing for the positions that share one."""


def fit(
    features: sparse.csr_array, sharing: sparse.csr_array, targets: Floats, groups: NDArray[np.intp]
) -> Floats:
    """The parameters, each a standard normal beforehand, for which `features @ sharing` best gives the targets.

    Each group of rows has an intercept of its own. The method is conjugate gradients, scaled by the diagonal.
    """
    used = np.flatnonzero(np.bincount(features.indices, minlength=features.shape[1]))
    features, sharing = features[:, used], sharing[used]
    by_feature, by_parameter = features.T, sharing.T

    def slope(errors: Floats) -> Floats:
        result: Floats = by_parameter @ (by_feature @ centred(errors, groups))
        return result

    squares = np.bincount(features.indices, features.data**2, len(used))
    scale = 1 / (by_parameter.power(2) @ squares + _NOISE)
    parameters, residual = np.zeros(sharing.shape[1]), slope(targets)
    direction, size = scale * residual, (scale * residual**2).sum()
    for _ in range(STEPS):
        if size < 1e-9:
            break
        change = slope(features @ (sharing @ direction)) + _NOISE * direction
        step = size / (direction * change).sum()
        parameters += step * direction
        residual -= step * change
        before, size = size, (scale * residual**2).sum()
        direction = scale * residual + size / before * direction
    return parameters


def centred(numbers: Floats, groups: NDArray[np.intp]) -> Floats:
    """Less the mean of their group."""
    means: Floats = np.bincount(groups, numbers) / np.maximum(np.bincount(groups), 1)
    return numbers - means[groups]
