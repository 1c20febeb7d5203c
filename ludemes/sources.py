"""The ways in which a caller may give a game."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeAlias

from engine import Game
from ludemes.loading import game_path, load
from ludemes.syntax import Tree, read
from ludemes.syntax.files import PathLike

Source: TypeAlias = PathLike | Tree


def as_tree(source: Source) -> Tree:
    return source if isinstance(source, Tree) else read(game_path(source))


@contextmanager
def as_game(source: Source | Game) -> Iterator[Game]:
    """A game that the caller loaded is left open."""
    if isinstance(source, Game):
        yield source
    else:
        with load(as_tree(source)) as game:
            yield game
