"""`ludogen show`, and `ludogen explain`, which prints only the rules."""

from __future__ import annotations

from itertools import chain, repeat
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ludogen.cli import flags
from ludogen.cli.errors import each_file
from ludogen.terminal.streams import complain, say

if TYPE_CHECKING:
    from engine import Game
    from evolve import Verdict
    from ludemes import Tree
    from ludemes.rules import GameRules


@click.command(cls=flags.Command)
@flags.games
@flags.reader
def explain(files: tuple[str, ...], reader: flags.GameReader) -> int:
    """Print the rules of games in English."""
    import ludemes

    gaps = chain([""], repeat("\n\n"))

    def print_rules(file: str) -> None:
        rules = ludemes.explain(file, **reader._asdict())
        print(f"{next(gaps)}{rules}", flush=True)

    return int(bool(each_file(files, print_rules)))


@click.command(cls=flags.Command)
@flags.game
@click.option("--no-measure", is_flag=True, help="Skip the playtest. A run's recorded metrics still show.")
@flags.reader
def show(file: str, no_measure: bool, reader: flags.GameReader) -> None:
    """Print a game's board, rules and metrics."""
    import ludemes
    from engine.text.board import text_board
    from engine.text.labels import Labels
    from ludemes.rulebook import Section

    with reader.load(file) as (tree, game):
        rules = ludemes.explain(tree, defines=reader.defines)
        parts = ludemes.Explanation(rules.title, ()), text_board(Labels(game.start())), *rules.sections
        say("\n\n".join(map(str, parts)))
        if (
            metrics := _metrics(Path(file).resolve(), tree, game, no_measure, reader.arguments(file))
        ) is not None:
            say(f"\n{Section('Metrics', ())}\n{metrics}")


def _metrics(file: Path, tree: Tree, game: Game, no_measure: bool, source: list[str]) -> str | None:
    import evolve
    from evolve.run.seeds import single_game
    from ludogen.terminal.verdicts import describe, playtest_in_view

    if tree.game.head == "match":
        return "None: a playtest needs a single game, and this is a match."
    if game.players != 2:
        return f"None: a playtest needs 2 players, and this game has {game.players}."
    if recorded := _recorded(file, single_game(tree, "measured")):
        verdict, is_outdated = recorded
        caution = "\n    An earlier judge gave these figures." if is_outdated else ""
        return describe(f"From the run {file.parents[1].name}", verdict, game, source) + caution
    if no_measure:
        return None
    with playtest_in_view(file.name) as progress:
        return describe("Measured now", evolve.measure(tree, progress=progress), game, source)


def _recorded(file: Path, rules: GameRules) -> tuple[Verdict, bool] | None:
    """The verdict of the run that wrote this file, and whether it is an earlier judge's. None if the rules differ."""
    import sqlite3

    from evolve import RunError
    from evolve.genome import canonical
    from evolve.judge import VERSION
    from evolve.output.folder import DATABASE, GAMES, WITHDRAWN
    from evolve.output.judges import judge_of, reviewed_games
    from evolve.output.records import game_file
    from evolve.output.store import Store

    folder = file.parent.parent
    if file.parent.name not in (GAMES, WITHDRAWN) or not (folder / DATABASE).is_file():
        return None
    try:
        with Store.open(folder / DATABASE) as store:
            written, judge = [*store.new_games(), *reviewed_games(store)], judge_of(store)
    except (RunError, sqlite3.Error) as error:
        complain(f"warning: the run's metrics cannot be read: {error}")
        return None
    text = canonical(rules)
    if any(folder / game_file(game) == file and game.text != text for game in written):
        complain(f"warning: the rules of {file.name} have changed since the run wrote it")
    return next(((game.verdict, judge < VERSION) for game in written if game.text == text), None)
