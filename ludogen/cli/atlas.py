"""`ludogen atlas`."""

from __future__ import annotations

import sqlite3
import sys
from argparse import Namespace

from evolve.atlas.collection import Collection, collect
from evolve.errors import RunError
from ludemes import LudemeError
from ludogen.atlas.building import PAGE, build, check_ready, write
from ludogen.terminal.streams import printable


def main(arguments: Namespace) -> int:
    try:
        check_ready(arguments.out)
        collection = collect(arguments.folder, arguments.defines)
        for fault in collection.faults:
            print(printable(fault), file=sys.stderr)
        if len(collection.games) < 2:
            raise RunError(
                f"An atlas needs two games or more, and {arguments.folder} has {len(collection.games)} that can be "
                "read. Name a folder of .lud files, or the output folder of a run."
            )
        files = build(collection)
    except (RunError, LudemeError) as error:
        print(error, file=sys.stderr)
        return 2
    except sqlite3.DatabaseError as error:
        print(f"cannot read the run in {arguments.folder}: {error}.", file=sys.stderr)
        return 2
    folder = write(files, arguments.out)
    print(_summary(collection))
    print(f"Wrote {folder / PAGE} and {len(files) - 1} files beside it. Open it in a browser.")
    return int(bool(collection.faults))


def _summary(collection: Collection) -> str:
    games = collection.games
    if collection.is_run:
        return f"{len(games)} games: the run's seeds, and the games that it wrote."
    undated, unplaced = (
        sum(each.time is None for each in games),
        sum(not each.provenance.location for each in games),
    )
    words = f"{len(games)} games, of which {undated} undated and {unplaced} unplaced."
    if unread := sum(bool(each.provenance.unread) for each in games):
        words += f" An origin or date was not understood in {unread}: the page says which."
    if collection.faults:
        words += f" {len(collection.faults)} file{'s' * (len(collection.faults) > 1)} could not be used."
    return words
