"""How many steps apart sites are."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

ROWS_AT_ONCE = 256
"""scipy answers in doubles, four times the size of the finished table."""


def step_counts(neighbours: Sequence[Sequence[int]]) -> NDArray[np.int16]:
    """A read-only table of shortest paths, with 0 where there is none."""
    from scipy.sparse import csr_matrix
    from scipy.sparse.csgraph import dijkstra

    size = len(neighbours)
    targets = [target for row in neighbours for target in row]
    row_starts = np.cumsum([0, *map(len, neighbours)])
    links = csr_matrix((np.ones(len(targets)), targets, row_starts), shape=(size, size))
    table = np.zeros((size, size), dtype=np.int16)
    for start in range(0, size, ROWS_AT_ONCE):
        rows = np.arange(start, min(size, start + ROWS_AT_ONCE))
        table[rows] = np.nan_to_num(dijkstra(links, indices=rows, unweighted=True), posinf=0)
    table.flags.writeable = False
    return table
