"""`ludogen grammar`."""

from __future__ import annotations

from argparse import Namespace

from ludemes import LudemeError
from ludemes.catalogue import Reference, library
from ludogen.terminal.streams import complain


def main(arguments: Namespace) -> int:
    reference = Reference(library())
    if arguments.name and arguments.markdown:
        complain("--markdown prints the whole reference: leave out the name")
        return 2
    try:
        if arguments.name:
            print(reference.look_up(" ".join(arguments.name)))
        else:
            print(reference.page() if arguments.markdown else reference.grammar())
    except LudemeError as error:
        complain(error)
        return 1
    return 0
