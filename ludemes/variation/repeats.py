"""Rules that a game has several copies of. Like the uses of one define, they change together."""

from __future__ import annotations

from functools import lru_cache

from ludemes.catalogue import Ludeme, Path, paths, size
from ludemes.variation.points import CACHED_GAMES, MutationPoint, mutation_points

LEAST_SIZE = 4
"""Copies of fewer ludemes, such as `(is Empty (to))`, are common phrases and not one rule."""


@lru_cache(maxsize=CACHED_GAMES)
def repeats(root: Ludeme) -> dict[Ludeme, list[Path]]:
    """Each repeated subtree, with the paths to its copies."""
    found: dict[Ludeme, list[Path]] = {}
    for path, value in paths(root):
        if isinstance(value, Ludeme):
            found.setdefault(value, []).append(path)
    return {node: homes for node, homes in found.items() if len(homes) > 1 and size(node) >= LEAST_SIZE}


def linked_points(root: Ludeme, point: MutationPoint) -> list[MutationPoint]:
    """The point in every copy of the smallest repeated rule that it holds or lies in, as written."""
    copies = {home: homes for homes in repeats(root).values() for home in homes}
    # A gap in a list has the path of the item that follows it, but is no part of that item.
    for length in range(len(point.path) - (point.value is None), 0, -1):
        if homes := copies.get(point.path[:length]):
            alike = {home + point.path[length:] for home in homes}
            return [
                each for each in mutation_points(root) if each.path in alike and each.value == point.value
            ]
    return [point]
