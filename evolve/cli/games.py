"""Reading the game files that a command is given."""

from __future__ import annotations

from argparse import Namespace

import ludemes
from ludemes.catalogue import bind
from ludemes.library.game import GameRules


def read_rules(file: str, arguments: Namespace) -> GameRules:
    return bind(ludemes.read(file, options=arguments.options, defines=arguments.defines).game, GameRules)
