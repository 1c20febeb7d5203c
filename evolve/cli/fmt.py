"""`ludogen fmt`. It exits with 1 if `--check` finds a file to format, and 2 for a bad file."""

from __future__ import annotations

import os
import shutil
import sys
import tempfile
from argparse import Namespace
from pathlib import Path

from evolve.cli.streams import complain
from evolve.errors import naming
from ludemes import LudemeError
from ludemes.syntax.files import read_bytes
from ludemes.syntax.reformatting import reformat_file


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
        _replace(path, formatted)
        print(f"{file}: formatted", flush=True)
    return 0


def _replace(path: Path, data: bytes) -> None:
    """Writes the file whole or not at all, keeping its permissions and any symbolic link to it."""
    target = path.resolve()
    if not os.access(target, os.W_OK):
        raise LudemeError(f"{path} is read-only", remedy="make it writable, or print it with --stdout")
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".ludogen-") as folder:
            partial = Path(folder, "partial")
            partial.write_bytes(data)
            shutil.copymode(target, partial)
            partial.replace(target)
    except OSError as error:
        raise LudemeError(f"{path} cannot be written: {error.strerror}") from None
