"""Ways to pair a game's sites that are not rotations or reflections of its board."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine import Board, Move

MOST_SITES = 400
"""The work grows as the square of the sites, or of the moves."""
_MOST_SHIFTS, _MOST_OPENINGS, _MOST_GUESSES = 8, 2, 16
_GRID, _OFF_GRID = 50, 0.2371
"""Places are compared in fiftieths, shifted so that no round figure lies on a border."""
_Colours = NDArray[np.uint64]


class Pairing(NamedTuple):
    images: tuple[int, ...]
    """Each site's partner, or the site itself."""
    opening: int | None = None
    """The place of the move that must be made first."""


@lru_cache(maxsize=256)
def of_graph(board: Board) -> list[Pairing]:
    """An automorphism of the board's graph that parts each site from its partner, if one is found."""
    links = np.zeros((len(board), len(board)))
    for site in range(len(board)):
        for relation in ("Orthogonal", "Adjacent"):
            links[site, list(board.neighbours(site, relation))] += 1
    return [Pairing(images)] if (images := _involution(links)) else []


def of_moves(moves: Sequence[Move], replies: Sequence[NDArray[np.int16]], sites: int) -> Iterator[Pairing]:
    """Automorphisms of how the first moves rule each other out: at the start, and after an opening that evens up."""
    ends = np.array(
        [[-1 if end is None else end for end in (move.source, move.target)] for move in moves], "<i2"
    )
    survives = _survivors(ends, replies)
    if not survives.any() or (survives | np.eye(len(moves), dtype=bool)).all():
        return
    touches = (ends[:, :, None] == np.arange(sites)).any(axis=1).astype(np.float32)
    # After an opening, the moves can pair off only if an even number of them leave each number of others.
    left = (survives.astype(np.float32) @ survives.T).astype(int)
    even = [at for at, alive in enumerate(survives) if not (np.bincount(left[at, alive]) % 2).any()]
    for opening in (None, *even[:_MOST_OPENINGS]):
        alive = np.ones(len(moves), bool) if opening is None else survives[opening]
        if images := _involution(touches[alive].T @ ~survives[alive][:, alive] @ touches[alive]):
            yield Pairing(images, opening)


def _survivors(ends: NDArray[np.int16], replies: Sequence[NDArray[np.int16]]) -> NDArray[np.bool_]:
    """For each move (row), which of the others are still on offer. Those with the same ends go from the last."""
    names = ends.view("<i4").ravel()
    rank = np.tril(names[:, None] == names, -1).sum(axis=1)
    offers = [np.sort(each.view("<i4").ravel()) for each in replies]
    return np.array([each.searchsorted(names, "right") - each.searchsorted(names) > rank for each in offers])


@lru_cache(maxsize=256)
def shifts(board: Board) -> list[Pairing]:
    """Each pairs nearly every site with the one a fixed step ahead or behind, as when rows are exchanged."""
    points = np.array([complex(*board.position(site)[:2]) for site in range(len(board))])
    order = np.lexsort(_cells(points)[::-1]).tolist()
    found, sites = [], {cell: site for site, cell in enumerate(zip(*_cells(points), strict=True))}
    for other in order[1:]:
        ahead = [
            sites.get(cell) for cell in zip(*_cells(points + points[other] - points[order[0]]), strict=True)
        ]
        images = list(range(len(board)))
        for site in order:
            if (partner := ahead[site]) is not None and images[site] == site and images[partner] == partner:
                images[site], images[partner] = partner, site
        if sum(image == site for site, image in enumerate(images)) <= 1:
            found.append(Pairing(tuple(images)))
    return found[-_MOST_SHIFTS:]


def _cells(points: NDArray[np.complex128]) -> list[list[int]]:
    return [np.floor(axis * _GRID + _OFF_GRID).astype(int).tolist() for axis in (points.real, points.imag)]


def _involution(links: NDArray[np.floating]) -> tuple[int, ...] | None:
    """An automorphism that is its own inverse and moves most linked nodes, found by colour refinement.

    It marks a node and a distant twin, the one way round in one colouring and the other way round in a second. When
    the colours tell all the nodes apart, each goes to the node that has its colour in the second.
    """
    weights = _mixed(links.astype(np.uint64)) * (links != 0)
    nodes, linked = np.arange(len(links)), links.any(axis=0) | links.any(axis=1)
    one = other = _refined(weights, np.where(linked, weights.diagonal(), nodes).astype(np.uint64))
    for mark in range(1, len(links)):
        alike = one[:, None] == other
        if not alike.any(axis=1).all():
            return None
        node = int(alike.sum(axis=1).argmax())
        if alike[node].sum() == 1:
            break
        twins = np.flatnonzero(alike[node] & (other[node] == one))
        for twin in twins[_distances(links, node)[twins].argsort(kind="stable")][::-1][:_MOST_GUESSES]:
            tried = _marked(weights, one, node, twin, mark), _marked(weights, other, twin, node, mark)
            if np.array_equal(np.sort(tried[0]), np.sort(tried[1])):
                one, other = tried
                break
        else:
            return None
    images = (one[:, None] == other).argmax(axis=1)
    keeps = (links[images][:, images] == links).all() and (images[images] == nodes).all()
    return tuple(images.tolist()) if keeps and 2 * (images != nodes).sum() > linked.sum() else None


def _marked(weights: _Colours, colours: _Colours, first: int, second: int, mark: int) -> _Colours:
    colours = colours.copy()
    colours[first] = 2 * mark
    colours[second] = 2 * mark + 1
    return _refined(weights, colours)


def _refined(weights: _Colours, colours: _Colours) -> _Colours:
    """Hashes each node's colour with those of its neighbours, until that tells no more nodes apart."""
    count = 0
    while count < (count := len(set(colours.tolist()))):
        colours = _mixed(colours)
        colours = _mixed(colours + _mixed(weights @ colours) * 3 + _mixed(colours @ weights) * 5)
    return colours


def _mixed(numbers: _Colours) -> _Colours:
    numbers = (numbers + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    return numbers ^ numbers >> np.uint64(29)


def _distances(links: NDArray[np.floating], node: int) -> NDArray[np.int64]:
    """Nodes that cannot be reached are the farthest."""
    reached, distances, count = np.arange(len(links)) == node, np.zeros(len(links), np.int64), 0
    while count < (count := int(reached.sum())):
        distances += ~reached
        reached = reached | (links @ reached + reached @ links > 0)
    return distances
