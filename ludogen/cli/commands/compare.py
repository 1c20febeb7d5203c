"""The three ways to compare two games: `ludogen contrast`, `diff` and `distance`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from ludogen.cli import flags
from ludogen.cli.errors import using_game
from ludogen.terminal.streams import complain, say

if TYPE_CHECKING:
    from ludemes import Tree


_first = click.argument("first", type=flags.FILE, help=flags.GAME_HELP)
_second = click.argument("second", type=flags.FILE, help="Another.")


@click.command(cls=flags.Question)
@_first
@_second
@click.option("--budget", default=10_000, metavar="N", help="Positions to compare.")
@flags.seed
@flags.reader
def contrast(first: str, second: str, budget: int, seed: int, reader: flags.GameReader) -> int:
    """Find moves after which two games differ.

    Exits with 0 if no difference is found, 1 if one is, and 2 for bad input.
    """
    import ludemes
    from engine import PlayError

    if budget < 1:
        raise click.UsageError(f"--budget must be at least 1 position, not {budget}")
    with reader.load(first) as (_, one), reader.load(second) as (_, other):
        try:
            difference = ludemes.contrast(one, other, budget=budget, seed=seed)
        except PlayError as error:
            raise click.ClickException(f"{first} or {second} cannot be played on: {error}") from None
    say(difference or f"No difference found within a budget of {budget:,} positions.")
    return int(difference is not None)


@click.command(cls=flags.Question)
@_first
@_second
@flags.reader
def diff(first: str, second: str, reader: flags.GameReader) -> int:
    """List the ludemes in which two games differ.

    Exits with 0 if the trees are the same, 1 if they differ, and 2 for bad input.
    """
    from ludemes.errors import abridged
    from ludemes.syntax import Labelled, Text, Word, format_node, one_line
    from ludemes.tree_diff import changes

    old, new = _read_all(reader, first, second)
    edits = changes(old.game, new.game)
    if edits:
        say(f"--- {first}\n+++ {second}")
    for edit in edits:
        heading = f"\n{edit.kind} {edit.path}"
        # A bare number or word means little without its ludeme.
        if edit.within and isinstance(edit.old or edit.new, Word | Text | Labelled) and "/" in edit.path:
            heading += f" in {abridged(one_line(edit.within), 50)}"
        say(heading)
        for sign, node in (("-", edit.old), ("+", edit.new)):
            if node:
                say("\n".join(f"{sign} {line}" for line in format_node(node).split("\n")))
    return int(bool(edits))


@click.command(cls=flags.Command)
@_first
@_second
@flags.reader
def distance(first: str, second: str, reader: flags.GameReader) -> None:
    """Count and list the edits that turn one game into another."""
    import ludemes
    from ludemes.errors import abridged

    found = ludemes.distance(*_read_all(reader, first, second))
    if found.at_least == found.edits:
        print(f"{found.edits} edit{'s' * (found.edits != 1)}")
    else:
        print(f"{found.at_least} to {found.edits} edits")
        complain("These games are too large to be sure that no fewer edits would do.")
    if found.steps:
        print()
    width = max((len(str(step.edits)) for step in found.steps), default=0)
    for step in found.steps:
        texts = " -> ".join(abridged(text) for text in (step.old, step.new) if text is not None)
        say(f"{step.edits:{width}}  {step.kind} {step.path}: {' '.join(texts.splitlines())}")


def _read_all(reader: flags.GameReader, *files: str) -> list[Tree]:
    """It reports each file that cannot be read, and not only the first."""
    trees, faults = [], []
    for file in files:
        try:
            with using_game(file):
                trees.append(reader.read(file))
        except click.ClickException as fault:
            faults.append(fault.message)
    if faults:
        raise click.ClickException("\n".join(faults))
    return trees
