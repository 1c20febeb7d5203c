"""Reading the game files that a command is given."""

from __future__ import annotations

from argparse import Namespace

import ludemes
from evolve.run.seeds import single_game
from ludemes.library.game import GameRules


def read_tree(file: str, arguments: Namespace) -> ludemes.Tree:
    return ludemes.read(file, arguments.options, arguments.ruleset, arguments.defines)


def read_rules(file: str, arguments: Namespace) -> GameRules:
    return single_game(read_tree(file, arguments), "measured")


def printable(text: str) -> str:
    """A name from a file must not drive the terminal."""
    return "".join(each if each.isprintable() or each in "\n\t" else "?" for each in text)
