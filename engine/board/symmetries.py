"""The rotations and reflections that lay a board on itself."""

from __future__ import annotations

import cmath
import math
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.board.directions import Relation
from engine.board.topology import Topology

_TOLERANCE = 2e-3
"""As a share of the board's radius. Graphs that people write out have rounded coordinates."""
_SLANT = cmath.rect(1, 0.4321)
"""No tiling has rows at this angle, so sorting along it brings only near points together."""
_NEARBY = np.arange(-4, 4)
_TURNS = {2: "a half turn", 3: "a third of a turn", 4: "a quarter turn", 6: "a sixth of a turn"}
_MIRRORS = {
    0: "the mirror from top to bottom",
    45: "the mirror in the rising diagonal",
    90: "the mirror from left to right",
    135: "the mirror in the falling diagonal",
}


class Symmetry(NamedTuple):
    """A permutation of a board's sites, with a few words that name it."""

    name: str
    images: tuple[int, ...]
    """Where each site goes."""


@lru_cache(maxsize=256)
def symmetries(board: Topology) -> tuple[Symmetry, ...]:
    """Each distinct rotation and reflection that keeps adjacency: the identity, the turns, then the mirrors.

    The rules, the start position and the tracks may well have fewer.
    """
    places = np.array([board.position(site) for site in range(len(board))]).reshape(-1, 3)
    found = {tuple(range(len(board))): "the identity"}
    if len(board) and np.ptp(places[:, :2], axis=0).any():
        places -= places.mean(axis=0)
        places /= np.hypot(places[:, 0], places[:, 1]).max()
        points, heights = places[:, 0] + 1j * places[:, 1], places[:, 2]
        # Any symmetry takes one of the outermost sites to another, and that fixes it but for a reflection.
        rim = points[np.abs(points) > 1 - _TOLERANCE]
        motions = [(_turn(angle), points * cmath.rect(1, angle)) for angle in _angles(rim / rim[0])]
        motions += [
            (_mirror(angle / 2), points.conj() * cmath.rect(1, angle)) for angle in _angles(rim * rim[0])
        ]
        for name, moved in motions:
            images = _landing_sites(points, moved, heights)
            if images and images not in found and keeps_adjacency(board, images):
                found[images] = name
    return tuple(Symmetry(name, images) for images, name in found.items())


def keeps_adjacency(board: Topology, images: tuple[int, ...]) -> bool:
    """Whether a permutation takes neighbours to neighbours, and those that share a side to others that do."""
    return all(
        (images[site], images[other]) in pairs for pairs in _neighbour_pairs(board) for site, other in pairs
    )


@lru_cache(maxsize=8)
def _neighbour_pairs(board: Topology) -> list[set[tuple[int, int]]]:
    return [
        {(site, other) for site in range(len(board)) for other in board.neighbours(site, relation)}
        for relation in (Relation.Orthogonal, Relation.Adjacent)
    ]


def _angles(points: NDArray[np.complex128]) -> list[float]:
    return sorted((np.angle(points) % math.tau).tolist())


def _landing_sites(
    points: NDArray[np.complex128], moved: NDArray[np.complex128], heights: NDArray[np.float64]
) -> tuple[int, ...] | None:
    """The site that each moved point lies on, or None unless each has one to itself."""
    along, moved_along = ((each * _SLANT).real + heights * math.e for each in (points, moved))
    order = along.argsort()
    near = order[(along[order].searchsorted(moved_along)[:, None] + _NEARBY).clip(0, len(points) - 1)]
    gaps = np.abs(points[near] - moved[:, None]) + np.abs(heights[near] - heights[:, None])
    images = tuple(near[np.arange(len(points)), gaps.argmin(axis=1)].tolist())
    return images if gaps.min(axis=1).max() < _TOLERANCE and len(set(images)) == len(images) else None


def _turn(radians: float) -> str:
    share = Fraction(radians / math.tau).limit_denominator(64)
    way = "" if share.denominator == 2 else " anticlockwise" if share < 0.5 else " clockwise"
    share = min(share, 1 - share)
    named = _TURNS.get(share.denominator) if share.numerator == 1 else None
    return (named or f"a turn of {float(share * 360):.3g} degrees") + way


def _mirror(radians: float) -> str:
    degrees = round(math.degrees(radians)) % 180
    return _MIRRORS.get(degrees, f"the mirror in the line at {degrees} degrees to the horizontal")
