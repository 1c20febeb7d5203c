"""`ludogen check`."""

from __future__ import annotations

from dataclasses import astuple
from textwrap import shorten
from typing import TYPE_CHECKING

import click

from ludogen.cli import flags
from ludogen.cli.errors import each_file
from ludogen.terminal.streams import complain, say

if TYPE_CHECKING:
    from engine import Game
    from ludemes import Tree

GAMES = 20
FUEL = 20_000_000_000
"""Far more than real games need, so that running out means a rule that loops."""
_RULE_WIDTH = 70


@click.command(cls=flags.Command)
@flags.games
@flags.reader
@click.option("--ir", is_flag=True, help="Show the compiler's IR of each game, before and after its passes.")
def check(files: tuple[str, ...], reader: flags.GameReader, ir: bool) -> int:
    """Check that games compile and play."""
    return int(bool(each_file(files, lambda file: (_show_ir if ir else _check)(file, reader))))


def _show_ir(file: str, reader: flags.GameReader) -> None:
    from ludemes.rules import GameRules, bound_parts, ir_listing

    with reader.load(file) as (tree, _):
        for rules in bound_parts(tree, reader.defines):
            if isinstance(rules, GameRules):
                say(f"// {rules.name}, before the passes\n{ir_listing(rules, optimise=False)}\n")
                say(f"// {rules.name}, after the passes\n{ir_listing(rules, optimise=True)}")


def _check(file: str, reader: flags.GameReader) -> None:
    from ludemes.catalogue import walk
    from ludemes.rules import bound_parts

    with reader.load(file) as (tree, game):
        nodes = (node for part in bound_parts(tree, reader.defines) for node in walk(part))
        for form in dict.fromkeys(node.form for node in nodes if node.beyond_ludii):
            complain(f"{file}: warning: Ludii has no ({form} ...), so it cannot open this game")
        for warning in game.warnings:
            complain(f"{file}: warning: {warning}")
        results = game.playouts(GAMES, fuel=FUEL)
        if unfinished := GAMES - int(results.finished.sum()):
            complain(f"{file}: warning: {unfinished} of {GAMES} random games hit the move limit")
        if tree.game.head != "match":
            _warn_of_dead_rules(file, tree, game)
        for quirk in game.quirks:  # The search for dead rules has played many more games.
            complain(f"{file}: warning: {quirk}")
        sizes = [
            (game.players, "player", "players"),
            (len(game.board), "site", "sites"),
            (round(results.plies.mean()), "ply", "plies"),
        ]
        about = ", ".join(f"{n} {one if n == 1 else many}" for n, one, many in sizes) + " a random game"
        say(f"{file}: ok: {game.name} ({about})")


def _warn_of_dead_rules(file: str, tree: Tree, game: Game) -> None:
    from engine import OutOfFuel
    from evolve.pruning.dead_rules import dead_rules
    from ludemes.catalogue import bind
    from ludemes.rules import GameRules
    from ludemes.syntax import one_line

    try:
        dead = dead_rules(bind(tree.game, GameRules), game)
    except OutOfFuel:
        complain(f"{file}: warning: the game is too slow to search for rules that never fire")
        return
    sample = f"{dead.random_games} random" + f" and {dead.skilled_games} skilled" * bool(dead.skilled_games)
    for place, rule in sorted((astuple(rule.place), one_line(rule)) for rule in dead.rules if rule.place):
        where, text = ":".join(map(str, place[:3])), shorten(rule, _RULE_WIDTH, placeholder=" ...")
        complain(f"{where}: warning: {text} never fired, or changed nothing, in {sample} games and a search")
