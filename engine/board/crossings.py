"""Where edges meet other than at their ends, seen from above."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from engine.board.errors import require_room
from engine.board.graph import COINCIDENT, BoardGraph
from engine.board.plane import EPSILON, Floats, as_array

MAX_OVERLAPS = 20_000_000
BATCH = 128
"""Edges are compared a few at a time, so that a tangle is refused before it fills the memory."""


def segments_of(graph: BoardGraph) -> Floats:
    """The x and y of both ends of each edge."""
    ends = np.array(graph.edges, dtype=np.intp).reshape(-1, 2)
    return as_array(graph.vertices)[ends, :2]


def meeting_shares(first: Floats, second: Floats) -> tuple[Floats, Floats]:
    """How far along each of two segments their lines meet, from 0 to 1. Parallel ones give NaN."""

    def wedge(a: Floats, b: Floats) -> Floats:
        return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]

    along, across = first[..., 1, :] - first[..., 0, :], second[..., 1, :] - second[..., 0, :]
    gap = second[..., 0, :] - first[..., 0, :]
    area = wedge(across, along)
    inverse = 1 / np.where(np.abs(area) < EPSILON, np.nan, area)
    return wedge(across, gap) * inverse, wedge(along, gap) * inverse


def crossing_pairs(graph: BoardGraph) -> Iterator[NDArray[np.intp]]:
    """Batches of `[edge, earlier edge]` rows for the edges that cross or touch and have no end in common."""
    import shapely

    segments = segments_of(graph)
    low, high = segments.min(axis=1) - COINCIDENT, segments.max(axis=1) + COINCIDENT
    boxes = shapely.box(low[:, 0], low[:, 1], high[:, 0], high[:, 1])
    tree = shapely.STRtree(boxes)
    overlaps = 0
    for start in range(0, len(segments), BATCH):
        pairs = tree.query(boxes[start : start + BATCH]).T + np.array([start, 0])
        overlaps += len(pairs)
        require_room(overlaps, MAX_OVERLAPS, "pairs of overlapping edges")
        pairs = pairs[pairs[:, 1] < pairs[:, 0]]
        shares = np.array(meeting_shares(segments[pairs[:, 0]], segments[pairs[:, 1]]))
        pairs = pairs[((shares >= -EPSILON) & (shares <= 1 + EPSILON)).all(axis=0)]
        gaps = segments[pairs[:, 0], :, None] - segments[pairs[:, 1], None, :]
        yield pairs[(np.hypot(gaps[..., 0], gaps[..., 1]) >= COINCIDENT).all(axis=(1, 2))]


def crossing_edges(graph: BoardGraph) -> set[int]:
    """The edges that cross an earlier one."""
    return {edge for pairs in crossing_pairs(graph) for edge in np.unique(pairs[:, 0]).tolist()}
