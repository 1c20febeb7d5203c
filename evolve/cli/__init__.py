"""The `ludogen` command. A command's module is imported only when it runs, to keep `--help` quick."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from evolve.cli.arguments import build_parser

INTERRUPTED = 130
BROKEN_PIPE = 141
_ONE_IS_AN_ANSWER = ("fmt", "diff", "contrast", "transfer", "reconstruct")


def main(argv: Sequence[str] | None = None) -> int:
    """Runs a command and returns its exit code."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # Nothing here multiplies matrices, and numpy's threads for that spin as each process starts.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    arguments = build_parser().parse_args(argv)
    try:
        code: int = import_module(f"evolve.cli.{arguments.command}").main(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        _drop_output()
        return BROKEN_PIPE
    except OSError as error:
        # Commands report on the files that they name, so this is mostly a full disk behind `>`.
        print(f"ludogen {arguments.command} stopped: {error}", file=sys.stderr)
        try:
            sys.stdout.flush()
        except OSError:
            _drop_output()
        return 2 if arguments.command in _ONE_IS_AN_ANSWER else 1
    return code


def _drop_output() -> None:
    """Python flushes once more at exit, and would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
