"""`ludogen explain`."""

from __future__ import annotations

import sys
from argparse import Namespace

import ludemes
from evolve.errors import naming


def main(arguments: Namespace) -> int:
    failed, gap = False, ""
    for file in arguments.files:
        try:
            rules = ludemes.explain(file, arguments.options, arguments.ruleset, arguments.defines)
        except ludemes.LudemeError as error:
            print(naming(file, error), file=sys.stderr)
            failed = True
        else:
            print(f"{gap}{rules}", flush=True)
            gap = "\n\n"
    return int(failed)
