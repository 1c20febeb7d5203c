"""`ludogen fmt`."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from ludogen.cli import flags
from ludogen.cli.errors import each_file
from ludogen.terminal.streams import say


@click.command(cls=flags.Question)
@click.argument("files", type=flags.FILE, nargs=-1, required=True, help="Games (.lud) or defines (.def).")
@click.option("--check", is_flag=True, help="Only name the files that would change.")
@click.option("--stdout", is_flag=True, help="Print the result, and change no file.")
def fmt(files: tuple[str, ...], check: bool, stdout: bool) -> int:
    """Format .lud and .def files in place, keeping their comments.

    Exits with 0 on success, 1 if --check finds a file to format, and 2 for a bad file.
    """
    from evolve.saving import write_whole
    from ludemes import LudemeError
    from ludemes.syntax import read_bytes, reformat_file

    if check and stdout:
        raise click.UsageError("--check is not allowed with --stdout")
    unformatted = []

    def format_file(file: str) -> None:
        path = Path(file)
        data = read_bytes(path)
        # Almost any text parses, as prose with a few brackets in it.
        if path.suffix.lower() not in (".lud", ".def") and not stdout:
            raise LudemeError(
                f"{file} is not a .lud or .def file", remedy="rename it, or print it with --stdout"
            )
        formatted = reformat_file(data, file)
        if stdout:
            sys.stdout.buffer.write(formatted)
        elif formatted != data:
            if check:
                say(f"{file}: not formatted")
                unformatted.append(file)
                return
            try:
                write_whole(path, formatted)
            except OSError as error:
                remedy = "mend that, or print it with --stdout"
                raise LudemeError(f"{path} cannot be written: {error.strerror}", remedy=remedy) from None
            say(f"{file}: formatted")

    return 2 if each_file(files, format_file) else int(bool(unformatted))
