"""`ludogen diff`. Like `diff`, it exits with 0 for no difference, 1 for one, and 2 for trouble."""

from __future__ import annotations

from argparse import Namespace

from ludemes.errors import abridged
from ludemes.syntax import Labelled, Text, Word, format_node, one_line
from ludemes.syntax.comparing import Edit, edits
from ludogen.cli.games import read_both
from ludogen.terminal.streams import printable


def main(arguments: Namespace) -> int:
    games = read_both(arguments)
    if games is None:
        return 2
    changes = edits(games[0].game, games[1].game)
    if changes:
        print(f"--- {arguments.first}\n+++ {arguments.second}")
    for edit in changes:
        print(f"\n{printable(_describe(edit))}")
    return int(bool(changes))


def _describe(edit: Edit) -> str:
    lines = [f"{edit.kind} {edit.path}"]
    # A bare number or word means little without its ludeme.
    if edit.within and isinstance(edit.old or edit.new, Word | Text | Labelled) and "/" in edit.path:
        lines[0] += f" in {abridged(one_line(edit.within), 50)}"
    for sign, node in (("-", edit.old), ("+", edit.new)):
        lines += [f"{sign} {line}" for line in format_node(node).split("\n")] if node else []
    return "\n".join(lines)
