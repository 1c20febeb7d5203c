"""The one way in which public functions read the games that they are given."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from engine import Game
from engine.errors import InvalidType, InvalidValue
from ludemes.errors import as_path, strings
from ludemes.syntax import Defines, Options, PathLike, Tree, library_paths, read

Source: TypeAlias = PathLike | Tree


def as_trees(
    sources: Sequence[Source], options: Options = (), ruleset: str | None = None, defines: Defines = ()
) -> list[Tree]:
    """Reads each source that is a path. Options that none of them could take are an error."""
    options, defines = strings(options, 'options such as ["Board Size/7x7"]'), library_paths(defines)
    if (options or ruleset is not None) and all(isinstance(each, Tree) for each in sources):
        raise InvalidValue(
            "a tree has had its options chosen: pass `options` and `ruleset` to `read` instead"
        )
    return [
        each if isinstance(each, Tree) else read(game_path(each), options, ruleset, defines)
        for each in sources
    ]


def as_tree(source: Source, options: Options = (), ruleset: str | None = None, defines: Defines = ()) -> Tree:
    return as_trees([source], options, ruleset, defines)[0]


def game_path(source: object) -> PathLike:
    wanted = "the path of a .lud file or a Tree"
    if isinstance(source, Game):
        raise InvalidType(
            f"expected {wanted}, not a loaded Game, which keeps no description: pass what it was loaded from"
        )
    path = as_path(source, wanted)
    return source if isinstance(source, str) else path
