"""`ludogen explain`."""

from __future__ import annotations

from argparse import Namespace
from itertools import chain, repeat

import ludemes
from ludogen.cli.games import each_file


def main(arguments: Namespace) -> int:
    gaps = chain([""], repeat("\n\n"))

    def explain(file: str) -> None:
        rules = ludemes.explain(file, arguments.options, arguments.ruleset, arguments.defines)
        print(f"{next(gaps)}{rules}", flush=True)

    return int(bool(each_file(arguments.files, explain)))
