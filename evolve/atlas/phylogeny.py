"""A family tree of games, by neighbour joining."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from evolve.atlas.distances import DECIMALS, Matrix


class Branch(NamedTuple):
    """A tree is a list of these, each before its descendants. It may be too deep for recursion."""

    parent: int | None
    length: float
    game: int | None
    """None unless it is a leaf."""


def phylogeny(distances: Matrix) -> list[Branch]:
    """Rooted midway between its two farthest games, with the smaller of two branches first."""
    from skbio import DistanceMatrix
    from skbio.tree import nj

    # Independent changes to a vector add up in the square of its distance, as the method assumes.
    squares = distances**2
    if len(squares) == 2:
        return [Branch(None, 0, None), *(Branch(0, squares[0, 1] / 2, game) for game in (0, 1))]
    root = nj(DistanceMatrix(squares, [str(game) for game in range(len(squares))])).root_at_midpoint()
    sizes: dict[int, int] = {}
    for node in root.postorder():
        sizes[id(node)] = sum(sizes[id(child)] for child in node.children) or 1
    tree: list[Branch] = []
    waiting: list[tuple[Any, int | None]] = [(root, None)]
    while waiting:
        node, parent = waiting.pop()
        children = sorted(node.children, key=lambda child: sizes[id(child)])
        waiting += [(child, len(tree)) for child in reversed(children)]
        tree.append(Branch(parent, float(node.length or 0), None if children else int(node.name)))
    return tree


def leaves(tree: Sequence[Branch]) -> list[int]:
    return [branch.game for branch in tree if branch.game is not None]


def newick(tree: Sequence[Branch], names: Sequence[str]) -> str:
    """Every name is quoted. scikit-bio's writer leaves an apostrophe bare, which other readers refuse."""
    below: list[list[str]] = [[] for _ in tree]
    for number in reversed(range(1, len(tree))):
        parent, length, game = tree[number]
        assert parent is not None
        text = _joined(below[number]) if game is None else "'" + names[game].replace("'", "''") + "'"
        below[parent].append(f"{text}:{length:.{DECIMALS}f}")
    return f"{_joined(below[0])};\n"


def _joined(last_first: list[str]) -> str:
    return f"({','.join(reversed(last_first))})"
