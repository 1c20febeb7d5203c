"""Hypothesis strategies. Those that take seeds take `.lud` files, folders of them, and trees."""

from __future__ import annotations

import operator
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from hypothesis import reject
from hypothesis import strategies as st

from engine.errors import InvalidValue
from ludemes import transferring
from ludemes.errors import LudemeError
from ludemes.sources import Source, as_tree
from ludemes.syntax import Tree
from ludemes.testing.composing import boards, composed_games
from ludemes.transferring import Subtree
from ludemes.transferring.naming import rules_of
from ludemes.transferring.transplant import MODES, Mode
from ludemes.variation import Refused

__all__ = ["Transfer", "boards", "games", "subtrees", "transfers"]

_TRIES = 8
_MODES: tuple[Mode, ...] = ("replace", "replace", *MODES)
"""Replacing is the most often possible."""


@dataclass(frozen=True)
class Transfer:
    """`child` is `ludemes.transfer(donor, recipient, part, mode=mode, seed=seed)`."""

    donor: Tree
    recipient: Tree
    part: Subtree
    mode: Mode
    seed: int
    child: Tree


def games(*seeds: Source, changes: int = 0) -> st.SearchStrategy[Tree]:
    """One of the seeds, after up to `changes` transfers from any of them. With no seeds, small made-up games."""
    if operator.index(changes) < 0:
        raise InvalidValue(f"changes cannot be negative, and {changes} is")
    stock = st.sampled_from(_read(seeds)) if seeds else composed_games()

    # A closure, since Hypothesis would print a composite's arguments: the whole text of every seed.
    @st.composite
    def games(draw: st.DrawFn) -> Tree:
        game = draw(stock)
        for _ in range(draw(st.integers(0, changes))):
            if done := _attempt(draw, draw(stock), game):
                game = done.child
        return game

    return games()


def subtrees(game: Source) -> st.SearchStrategy[Subtree]:
    """One of `ludemes.subtrees(game)`."""
    return st.sampled_from(transferring.subtrees(game))


def transfers(*seeds: Source, changes: int = 0) -> st.SearchStrategy[Transfer]:
    """A transfer between two of `games(*seeds, changes=changes)` that was not refused, and changed something."""
    parents = games(*seeds, changes=changes)

    @st.composite
    def transfers(draw: st.DrawFn) -> Transfer:
        return _attempt(draw, draw(parents), draw(parents)) or reject()

    return transfers()


def _read(seeds: tuple[Source, ...]) -> list[Tree]:
    """At once, so that a bad seed is one plain error, and not an example for Hypothesis to shrink."""
    trees: list[Tree] = []
    for seed in seeds:
        if isinstance(seed, str | PathLike) and Path(seed).is_dir():
            files = sorted(Path(seed).rglob("*.lud"))
            if not files:
                raise LudemeError(f"{seed}: there is no .lud file in this folder")
            trees += map(as_tree, files)
        else:
            trees.append(as_tree(seed))
    for tree in trees:
        rules_of(tree)
    return trees


def _attempt(draw: st.DrawFn, donor: Tree, recipient: Tree) -> Transfer | None:
    # A bare word or number is no ludeme: it means nothing outside its brackets.
    parts = st.sampled_from([each for each in transferring.subtrees(donor) if each.text.startswith("(")])
    for _ in range(_TRIES):
        part, mode, seed = draw(parts), draw(st.sampled_from(_MODES)), draw(st.integers(0, 99))
        try:
            child = transferring.transfer(donor, recipient, part, mode=mode, seed=seed)
        except Refused:
            continue
        if child != recipient:
            return Transfer(donor, recipient, part, mode, seed, child)
    return None
