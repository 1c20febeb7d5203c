"""Reading the game files that a command is given."""

from __future__ import annotations

import sys
from argparse import Namespace

import ludemes
from evolve.errors import naming
from evolve.run.seeds import single_game
from ludemes.library.game import GameRules


def read_tree(file: str, arguments: Namespace) -> ludemes.Tree:
    return ludemes.read(file, arguments.options, arguments.ruleset, arguments.defines)


def read_both(arguments: Namespace) -> tuple[ludemes.Tree, ludemes.Tree] | None:
    """The games `first` and `second`, or None once each fault is reported."""
    games = []
    for file in (arguments.first, arguments.second):
        try:
            games.append(read_tree(file, arguments))
        except ludemes.LudemeError as error:
            print(naming(file, error), file=sys.stderr)
    return (games[0], games[1]) if len(games) == 2 else None


def read_rules(file: str, arguments: Namespace) -> GameRules:
    return single_game(read_tree(file, arguments), "measured")


def printable(text: str) -> str:
    """A name from a file must not drive the terminal."""
    return "".join(each if each.isprintable() or each in "\n\t" else "?" for each in text)
