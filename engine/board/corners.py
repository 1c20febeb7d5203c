"""Where a closed path bends enough to have a corner.

A corner is a peak in how far the path bulges beyond its own chords. The scale of that bulge and its thresholds are
facts about Ludii, held to its recorded boards. They are lengths, so a board that is scaled down can lose corners.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from engine.board.plane import EPSILON, Floats, Point, as_array

SPANS = np.array([1, 2, 3])
"""How many vertices a chord reaches either way. The longer ones see past the teeth of a jagged side."""
LEAST_CONVEX = 0.32
LEAST_CONCAVE = 0.25
PEAK_SLACK = 0.001
SHOULDER = 0.95
"""A vertex beside a convex corner is part of it if it bulges by this share as much."""


def corners(path: Sequence[Point]) -> tuple[list[int], list[int]]:
    """The places in an anticlockwise path of its convex corners, and of its concave ones."""
    if len(path) < 2 * SPANS[-1]:  # The ends of the longest chord would pass each other.
        return list(range(len(path))), []
    bulge = _bulge(as_array(path)[:, :2])
    convex = _with_shoulders(_peaks(bulge, LEAST_CONVEX), bulge)
    return convex, np.flatnonzero(_peaks(-bulge, LEAST_CONCAVE)).tolist()


def _bulge(points: Floats) -> Floats:
    """How far each vertex stands outside the chords about it, each divided by its span, and smoothed."""
    places = np.arange(len(points))[:, None]
    behind, ahead = points[places - SPANS], points[(places + SPANS) % len(points)]
    arm, chord = points[:, None] - behind, ahead - behind
    area = arm[..., 0] * chord[..., 1] - arm[..., 1] * chord[..., 0]
    length = np.linalg.norm(chord, axis=-1)
    # A chord whose ends meet, as about the tip of a dangling edge, has no outside: it counts as a dent.
    heights = np.divide(area, length, out=-np.linalg.norm(arm, axis=-1), where=length >= EPSILON)
    rough = (heights / SPANS).sum(axis=1)
    smooth: Floats = (np.roll(rough, 1) + 4 * rough + np.roll(rough, -1)) / 6
    return smooth


def _peaks(heights: Floats, least: float) -> NDArray[np.bool_]:
    beside = np.maximum(np.roll(heights, 1), np.roll(heights, -1))
    return heights >= np.maximum(least, beside - PEAK_SLACK)


def _with_shoulders(peaks: NDArray[np.bool_], bulge: Floats) -> list[int]:
    """Widens blunt corners. As in Ludii, one grows a single vertex backwards, but on and on forwards."""
    chosen = set(np.flatnonzero(peaks).tolist())
    for place, height in enumerate(bulge):
        if place in chosen:
            beside = ((place - 1) % len(bulge), (place + 1) % len(bulge))
            chosen.update(other for other in beside if bulge[other] >= SHOULDER * height)
    return sorted(chosen)
