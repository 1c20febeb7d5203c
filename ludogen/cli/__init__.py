"""The `ludogen` command.

A command is a function with Click's decorators, listed below. It returns its exit code, or nothing for 0, and leaves
its errors to `errors.report`. Help and shell completion load every command's module, so each imports the other
packages only inside its functions.
"""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Sequence

import click

from ludogen.cli import (
    atlas,
    board,
    check,
    compare,
    errors,
    evolve,
    fmt,
    grammar,
    init,
    match,
    measure,
    play,
    reconstruct,
    show,
    transfer,
)
from ludogen.cli.flags import Question

_COMPLETION = "_LUDOGEN_COMPLETE"


@click.group(
    commands=[
        init.init,
        evolve.evolve,
        evolve.report,
        reconstruct.reconstruct,
        check.check,
        show.show,
        show.explain,
        play.play,
        measure.measure,
        match.match,
        transfer.transfer,
        compare.contrast,
        compare.diff,
        compare.distance,
        atlas.atlas,
        board.board,
        fmt.fmt,
        grammar.grammar,
    ],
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
