"""The `ludogen` command. A command's module is imported only when it runs, to keep `--help` quick."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from ludogen.cli.arguments import build_parser
from ludogen.terminal.streams import printable

INTERRUPTED = 130
BROKEN_PIPE = 141
_ONE_IS_AN_ANSWER = ("fmt", "diff", "contrast", "transfer", "reconstruct")


def main(argv: Sequence[str] | None = None) -> int:
    """Runs a command and returns its exit code."""
    for closed in (name for name in ("stdout", "stderr") if getattr(sys, name) is None):
        setattr(sys, closed, io.TextIOWrapper(io.FileIO(os.devnull, "w"), errors="replace"))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Nothing here multiplies matrices, and numpy's threads for that spin as each process starts.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    command = ""
    try:
        try:
            arguments = build_parser().parse_args(argv)
            command = arguments.command
            code: int = import_module(f"ludogen.cli.{command}").main(arguments)
        finally:
            _flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return BROKEN_PIPE
    except Exception as error:
        from ludogen.cli.faults import in_words

        # Commands report on the files that they name, so this is mostly a full disk behind `>`.
        with suppress(OSError):
            print(printable(f"ludogen {command}".strip() + f" stopped: {in_words(error)}"), file=sys.stderr)
        return 2 if command in _ONE_IS_AN_ANSWER else 1
    return code


def _flush() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        # Python flushes once more at exit, and would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise
