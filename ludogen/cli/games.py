"""Reading the game files that a command is given."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable, Iterable

import ludemes
from evolve.errors import naming
from evolve.run.seeds import single_game
from ludemes.rules import GameRules
from ludogen.cli.faults import in_words
from ludogen.terminal.streams import complain


def read_tree(file: str, arguments: Namespace) -> ludemes.Tree:
    return ludemes.read(file, arguments.options, arguments.ruleset, arguments.defines)


def read_both(arguments: Namespace) -> tuple[ludemes.Tree, ludemes.Tree] | None:
    """The games `first` and `second`, or None once each fault is reported."""
    games: list[ludemes.Tree] = []
    each_file((arguments.first, arguments.second), lambda file: games.append(read_tree(file, arguments)))
    return (games[0], games[1]) if len(games) == 2 else None


def read_rules(file: str, arguments: Namespace) -> GameRules:
    return single_game(read_tree(file, arguments), "measured")


def each_file(files: Iterable[str], use: Callable[[str], None]) -> dict[str, Exception]:
    """Reports each file that cannot be used, and goes on. Gives the faults."""
    faults = {}
    for file in files:
        try:
            use(file)
        except OSError:
            raise  # Reading has errors of its own, so this is the output.
        except Exception as error:
            complain(naming(file, in_words(error)))
            faults[file] = error
    return faults
