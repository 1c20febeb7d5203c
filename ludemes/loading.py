"""From a description to a game that plays."""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike

from engine import Game
from engine.board import BoardError
from engine.errors import TooLarge
from engine.machine.program import compile_rules
from ludemes.catalogue import bind
from ludemes.errors import LudemeError
from ludemes.library.code import Code
from ludemes.library.equipment.kit import Kit
from ludemes.library.game import GameRules
from ludemes.library.rules.referee import Referee
from ludemes.syntax import Tree, read

FilePath = str | PathLike[str]


def load(
    source: FilePath | Tree | GameRules,
    options: Iterable[str] = (),
    ruleset: str | None = None,
    defines: Iterable[FilePath] | FilePath = (),
    optimise: bool = True,
) -> Game:
    """Compiles a `.lud` file, or a tree from `read`. `options`, `ruleset` and `defines` are as for `read`.

    With `optimise=False` no fast path is used: the game is the same, but slower.
    """
    if not isinstance(source, Tree | GameRules):
        source = read(source, options=options, ruleset=ruleset, defines=defines)
    elif options or ruleset is not None:
        raise ValueError("a tree has had its options chosen: pass `options` and `ruleset` to `read` instead")
    rules = bind(source.game, GameRules) if isinstance(source, Tree) else source
    try:
        code = Code(Kit(rules), optimise)
        code.rules = Referee(code, rules.rules)
        return Game(compile_rules(code, code.rules))
    except (BoardError, TooLarge) as error:
        raise LudemeError(f"{rules.name} cannot be compiled: {error}", rules.place) from None
    except RecursionError:
        raise LudemeError(
            f"{rules.name} cannot be compiled: its rules are nested too deeply", rules.place
        ) from None
