"""`ludogen contrast`. Like `diff`, it exits with 0 for no difference, 1 for one, and 2 for trouble."""

from __future__ import annotations

from argparse import Namespace
from contextlib import ExitStack

import ludemes
from engine import PlayError
from evolve.errors import naming
from ludemes.contrasting.search import BUDGET
from ludogen.cli.games import read_tree
from ludogen.terminal.streams import complain


def main(arguments: Namespace) -> int:
    budget = BUDGET if arguments.budget is None else arguments.budget
    if budget < 1:
        complain(f"--budget must be at least 1 position, not {budget}")
        return 2
    with ExitStack() as stack:
        games = []
        for file in (arguments.first, arguments.second):
            try:
                tree = read_tree(file, arguments)
                games.append(stack.enter_context(ludemes.load(tree, defines=arguments.defines)))
            except ludemes.LudemeError as error:
                complain(naming(file, error))
                return 2
        try:
            difference = ludemes.contrast(games[0], games[1], budget=budget, seed=arguments.seed)
        except PlayError as error:
            complain(f"{arguments.first} or {arguments.second} cannot be played on: {error}")
            return 2
    print(difference or f"No difference found within a budget of {budget:,} positions.")
    return int(difference is not None)
