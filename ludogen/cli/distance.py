"""`ludogen distance`."""

from __future__ import annotations

import sys
from argparse import Namespace

import ludemes
from ludemes.errors import abridged
from ludogen.cli.games import read_both
from ludogen.terminal.streams import printable


def main(arguments: Namespace) -> int:
    games = read_both(arguments)
    if games is None:
        return 1
    found = ludemes.distance(*games)
    if found.at_least == found.edits:
        print(f"{found.edits} edit{'s' * (found.edits != 1)}")
    else:
        print(f"{found.at_least} to {found.edits} edits")
        print("These games are too large to be sure that no fewer edits would do.", file=sys.stderr)
    if found.steps:
        print()
    width = max((len(str(step.edits)) for step in found.steps), default=0)
    for step in found.steps:
        texts = " -> ".join(abridged(text) for text in (step.old, step.new) if text is not None)
        print(printable(f"{step.edits:{width}}  {step.kind} {step.path}: {' '.join(texts.splitlines())}"))
    return 0
