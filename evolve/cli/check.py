"""`ludogen check`."""

from __future__ import annotations

import sys
from argparse import Namespace

import ludemes
from engine import PlayError
from evolve.cli.games import read_tree
from evolve.errors import naming
from ludemes.catalogue.trees import walk
from ludemes.loading import bound_parts

GAMES = 20
FUEL = 20_000_000_000
"""Far more than real games need, so that running out means a rule that loops."""


def main(arguments: Namespace) -> int:
    failed = False
    for file in arguments.files:
        try:
            _check(file, arguments)
        except (ludemes.LudemeError, PlayError) as error:
            print(naming(file, error), file=sys.stderr)
            failed = True
    return int(failed)


def _check(file: str, arguments: Namespace) -> None:
    tree = read_tree(file, arguments)
    with ludemes.load(tree, defines=arguments.defines) as game:
        nodes = (node for part in bound_parts(tree, arguments.defines) for node in walk(part))
        for form in dict.fromkeys(node.form for node in nodes if node.beyond_ludii):
            print(f"{file}: warning: Ludii has no ({form} ...), so it cannot open this game", file=sys.stderr)
        for warning in game.warnings:
            print(f"{file}: warning: {warning}", file=sys.stderr)
        results = game.playouts(GAMES, fuel=FUEL)
        for quirk in game.quirks:
            print(f"{file}: warning: {quirk}", file=sys.stderr)
        if unfinished := GAMES - int(results.finished.sum()):
            print(
                f"{file}: warning: {unfinished} of {GAMES} random games hit the move limit", file=sys.stderr
            )
        sizes = [
            (game.players, "player", "players"),
            (len(game.board), "site", "sites"),
            (round(results.plies.mean()), "ply", "plies"),
        ]
        about = ", ".join(f"{n} {one if n == 1 else many}" for n, one, many in sizes) + " a random game"
        print(f"{file}: ok: {game.name} ({about})", flush=True)
