"""The `ludogen` command."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Iterator, Sequence
from importlib import import_module
from pkgutil import iter_modules

import click

from ludogen.cli import commands, errors
from ludogen.cli.flags import Question

_COMPLETION = "_LUDOGEN_COMPLETE"


def _declared() -> Iterator[click.Command]:
    for found in iter_modules(commands.__path__, f"{commands.__name__}."):
        yield from (
            each for each in vars(import_module(found.name)).values() if isinstance(each, click.Command)
        )


@click.group(
    commands=list(_declared()),
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True, "max_content_width": 110},
    epilog="Start with: ludogen init my-games",
)
@click.version_option(package_name="ludogen", message="%(prog)s %(version)s")
def ludogen() -> None:
    """Invents board games by evolving Ludii descriptions."""


def main(argv: Sequence[str] | None = None) -> int:
    """Runs a command and returns its exit code. Click's own `main` has other codes for Ctrl-C and a closed pipe."""
    if instruction := os.environ.get(_COMPLETION):
        from click.shell_completion import shell_complete

        return shell_complete(ludogen, {}, "ludogen", _COMPLETION, instruction)
    for closed in (name for name in ("stdout", "stderr") if getattr(sys, name) is None):
        setattr(sys, closed, io.TextIOWrapper(io.FileIO(os.devnull, "w"), errors="replace"))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Nothing here multiplies matrices, and numpy's threads for that spin as each process starts.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    words = list(sys.argv[1:] if argv is None else argv)
    command = ludogen.commands.get(words[0]) if words else None
    try:
        try:
            with ludogen.make_context("ludogen", words) as context:
                return ludogen.invoke(context) or 0
        finally:
            _flush()
    except (Exception, KeyboardInterrupt) as error:
        code = errors.report(error, f"ludogen {command.name}" if command else "ludogen")
        return 2 if code == 1 and isinstance(command, Question) else code


def _flush() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        # Python flushes once more at exit, and would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise
