"""`ludogen show`."""

from __future__ import annotations

import sqlite3
from argparse import Namespace
from pathlib import Path

import ludemes
from engine import Game, PlayError
from evolve.config import load_judging
from evolve.errors import RunError, naming
from evolve.genome import canonical
from evolve.judge.playtest import measure
from evolve.judge.verdict import Verdict
from evolve.output.folder import DATABASE, GAMES
from evolve.output.records import game_file
from evolve.output.store import Store
from evolve.run.seeds import single_game
from ludemes.catalogue import size
from ludemes.rulebook import Section
from ludemes.rules import GameRules
from ludogen.cli.games import read_tree
from ludogen.cli.measure import describe
from ludogen.terminal.board import text_board
from ludogen.terminal.labels import Labels
from ludogen.terminal.streams import complain, printable


def main(arguments: Namespace) -> int:
    try:
        tree = read_tree(arguments.file, arguments)
        with ludemes.load(tree, defines=arguments.defines) as game:
            rules = ludemes.explain(tree, defines=arguments.defines)
            title = ludemes.Explanation(rules.title, ())
            board = printable(text_board(Labels(game.start())))
            print(title, board, *rules.sections, sep="\n\n", flush=True)
            if (metrics := _metrics(arguments, tree, game)) is not None:
                print(f"\n{Section('Metrics', ())}\n{printable(metrics)}")
    except (ludemes.LudemeError, PlayError) as error:
        complain(naming(arguments.file, error))
        return 1
    return 0


def _metrics(arguments: Namespace, tree: ludemes.Tree, game: Game) -> str | None:
    if tree.game.head == "match":
        return "None: a playtest needs a single game, and this is a match."
    if game.players != 2:
        return f"None: a playtest needs 2 players, and this game has {game.players}."
    rules, file = single_game(tree, "measured"), Path(arguments.file).resolve()
    if recorded := _recorded(file, rules):
        return describe(f"From the run {file.parents[1].name}", recorded)
    if arguments.no_measure:
        return None
    return describe("Measured now", measure(game, size(rules), 0, load_judging(None)))


def _recorded(file: Path, rules: GameRules) -> Verdict | None:
    """The verdict of the run that wrote this file, if its rules are still those that were judged."""
    folder = file.parent.parent
    if file.parent.name != GAMES or not (folder / DATABASE).is_file():
        return None
    try:
        with Store.open(folder / DATABASE) as store:
            finds = store.new_games()
    except (RunError, sqlite3.Error) as error:
        complain(f"warning: the run's metrics cannot be read: {error}")
        return None
    text = canonical(rules)
    if any(folder / game_file(find) == file and find.text != text for find in finds):
        complain(f"warning: the rules of {file.name} have changed since the run wrote it")
    return next((find.verdict for find in finds if find.text == text), None)
