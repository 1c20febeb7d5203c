"""Hypothesis strategies that make games, and parts of games, from a user's seeds."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from hypothesis import reject
from hypothesis import strategies as st

from engine.errors import InvalidValue
from ludemes import transferring
from ludemes.errors import LudemeError
from ludemes.sources import Source, as_trees
from ludemes.syntax import Defines, Options, Tree
from ludemes.testing.stock_games import composed_games
from ludemes.transferring import Subtree
from ludemes.transferring.naming import rules_of
from ludemes.transferring.transplant import MODES, Mode
from ludemes.variation import Refused

_TRIES = 8
_MODES: tuple[Mode, ...] = ("replace", "replace", *MODES)
"""Replacing is the most often possible."""


@dataclass(frozen=True)
class Transfer:
    """`child` is `ludemes.transfer(donor, recipient, part, mode=mode, seed=seed)`.

    Examples:
        >>> from hypothesis import Phase, find, settings
        >>> from ludemes import testing
        >>> done = find(testing.transfers("seeds/hex.lud"), bool, settings=settings(phases=[Phase.generate]))
        >>> done.child == done.recipient
        False
    """

    donor: Tree
    recipient: Tree
    part: Subtree
    mode: Mode
    seed: int
    child: Tree


def games(
    *seeds: Source, changes: int = 0, options: Options = (), ruleset: str | None = None, defines: Defines = ()
) -> st.SearchStrategy[Tree]:
    """Draws one of the seeds, changed by transfers from any of them.

    Args:
        *seeds: `.lud` files, folders of them, and trees. With none, small games are made up from stock phrases.
        changes: The most transfers that are made into one game.
        options: As for `read`, for each seed that is given as a path.
        ruleset: As for `read`, for each seed that is given as a path.
        defines: As for `read`.

    Returns:
        A strategy for trees.

    Raises:
        LudemeError: At once, if a seed cannot be read or is a match.

    Examples:
        >>> from hypothesis import find
        >>> from ludemes import testing
        >>> find(testing.games("seeds/hex.lud"), bool).game.arguments[0].text
        'Hex'
    """
    if operator.index(changes) < 0:
        raise InvalidValue(f"changes cannot be negative, and {changes} is")
    # Read at once, so that a bad seed is one plain error, and not an example for Hypothesis to shrink.
    trees = as_trees([each for seed in seeds for each in games_in(seed)], options, ruleset, defines)
    for tree in trees:
        rules_of(tree)
    stock = st.sampled_from(trees) if trees else composed_games()

    # A closure, since Hypothesis would print a composite's arguments: the whole text of every seed.
    @st.composite
    def games(draw: st.DrawFn) -> Tree:
        game = draw(stock)
        for _ in range(draw(st.integers(0, changes))):
            if done := _attempt(draw, draw(stock), game):
                game = done.child
        return game

    return games()


def subtrees(
    game: Source, options: Options = (), ruleset: str | None = None, defines: Defines = ()
) -> st.SearchStrategy[Subtree]:
    """Draws a part of a game.

    Args:
        game: A `.lud` file, or a tree.
        options: As for `read`.
        ruleset: As for `read`.
        defines: As for `read`.

    Returns:
        A strategy for one of `ludemes.subtrees(game)`.

    Raises:
        LudemeError: If the game cannot be read, or is a match.

    Examples:
        >>> from hypothesis import find
        >>> from ludemes import testing
        >>> find(testing.subtrees("seeds/hex.lud"), bool).path
        'equipment'
    """
    return st.sampled_from(transferring.subtrees(game, options, ruleset, defines))


def transfers(
    *seeds: Source, changes: int = 0, options: Options = (), ruleset: str | None = None, defines: Defines = ()
) -> st.SearchStrategy[Transfer]:
    """Draws a transfer between two of `games` that was not refused, and changed something.

    Args:
        *seeds: As for `games`.
        changes: As for `games`.
        options: As for `read`, for each seed that is given as a path.
        ruleset: As for `read`, for each seed that is given as a path.
        defines: As for `read`.

    Returns:
        A strategy for `Transfer`s.

    Raises:
        LudemeError: At once, if a seed cannot be read or is a match.

    Examples:
        >>> from hypothesis import Phase, find, settings
        >>> from ludemes import testing
        >>> done = find(testing.transfers("seeds/hex.lud"), bool, settings=settings(phases=[Phase.generate]))
        >>> done.child.game.head
        'game'
    """
    parents = games(*seeds, changes=changes, options=options, ruleset=ruleset, defines=defines)

    @st.composite
    def transfers(draw: st.DrawFn) -> Transfer:
        return _attempt(draw, draw(parents), draw(parents)) or reject()

    return transfers()


def games_in(seed: Source) -> Sequence[Source]:
    if not (isinstance(seed, str | PathLike) and Path(seed).is_dir()):
        return [seed]
    if files := sorted(Path(seed).rglob("*.lud")):
        return files
    raise LudemeError(f"{seed}: there is no .lud file in this folder")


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
