"""`ludogen fmt`. It exits with 1 if `--check` finds a file to format, and 2 for a bad file."""

from __future__ import annotations

import sys
from argparse import Namespace
from pathlib import Path

from evolve.errors import naming
from evolve.saving import write_whole
from ludemes import LudemeError
from ludemes.syntax import read_bytes, reformat_file
from ludogen.terminal.streams import complain


def main(arguments: Namespace) -> int:
    code = 0
    for file in arguments.files:
        try:
            code = max(code, _format(file, arguments))
        except LudemeError as error:
            complain(naming(file, error))
            code = 2
    return code


def _format(file: str, arguments: Namespace) -> int:
    path = Path(file)
    data = read_bytes(path)
    # Almost any text parses, as prose with a few brackets in it.
    if path.suffix.lower() not in (".lud", ".def") and not arguments.stdout:
        raise LudemeError(f"{file} is not a .lud or .def file", remedy="rename it, or print it with --stdout")
    formatted = reformat_file(data, file)
    if arguments.stdout:
        sys.stdout.buffer.write(formatted)
    elif formatted != data:
        if arguments.check:
            print(f"{file}: not formatted", flush=True)
            return 1
        try:
            write_whole(path, formatted)
        except OSError as error:
            remedy = "mend that, or print it with --stdout"
            raise LudemeError(f"{path} cannot be written: {error.strerror}", remedy=remedy) from None
        print(f"{file}: formatted", flush=True)
    return 0
