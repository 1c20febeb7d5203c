"""The one place where an error becomes a message and an exit code.

| Raised | Means | Code |
|---|---|---|
| `click.ClickException`, `OSError`, a bug | A game could not be used, or the output could not be written. | 1 |
| `click.UsageError`, another `LudogenError` | The arguments, config, seed games or folder are wrong. | 2 |
"""

from __future__ import annotations

import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from ludogen.terminal.streams import complain

INTERRUPTED, BROKEN_PIPE, TERMINATED = 130, 141, 143


class Terminated(KeyboardInterrupt):
    """SIGTERM, which batch systems send a little before they kill a job."""


@contextmanager
def heeding_sigterm() -> Iterator[None]:
    def stop(*_: object) -> None:
        # A job script and its batch system may each send one, and the second must not cut the results short.
        signal.signal(signal.SIGTERM, lambda *_: None)
        raise Terminated

    before = signal.signal(signal.SIGTERM, stop)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def report(error: Exception | KeyboardInterrupt, command: str) -> int:
    """Tells the user what stopped a command, and gives the exit code."""
    match error:
        case click.exceptions.Exit():
            return error.exit_code
        case KeyboardInterrupt():
            return TERMINATED if isinstance(error, Terminated) else INTERRUPTED
        case BrokenPipeError():
            return BROKEN_PIPE
        case click.exceptions.NoArgsIsHelpError():
            message, code = error.format_message(), 2
        case click.UsageError():
            message, code = f"{error.format_message()}\nFor help, run: {command} --help", 2
        case click.ClickException():
            message, code = error.message, 1
        case _ if _is_ours(error):
            message, code = str(error), 1 if isinstance(error, OSError) else 2
        case _:
            # Commands report on the files that they name, so this is mostly a full disk behind `>`.
            message, code = f"{command} stopped: {_in_words(error)}", 1
    with suppress(OSError):
        complain(message)
    return code


def each_file(files: Iterable[str], use: Callable[[str], None]) -> dict[str, Exception]:
    """Reports each file that cannot be used, and goes on. Gives the faults."""
    from evolve.errors import naming

    faults = {}
    for file in files:
        try:
            use(file)
        except OSError:
            raise  # Reading has errors of its own, so this is the output.
        except Exception as error:
            complain(naming(file, _in_words(error)))
            faults[file] = error
    return faults


@contextmanager
def using_game(file: str) -> Iterator[None]:
    """Reports a fault in reading, compiling or playing as this file's."""
    from evolve.errors import RunError, naming

    try:
        yield
    except Exception as error:
        if _is_ours(error) and not isinstance(error, RunError):
            raise click.ClickException(naming(file, error)) from None
        raise


@contextmanager
def reading_run(folder: Path) -> Iterator[None]:
    import sqlite3

    from evolve import RunError

    try:
        yield
    except sqlite3.DatabaseError as error:
        raise RunError(f"cannot read the run in {folder}: {error}.") from None


@contextmanager
def writing(what: object, remedy: str = "") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if _is_ours(error):
            raise
        raise click.ClickException(f"cannot write {what}: {error.strerror}\n{remedy}".strip()) from None


def _is_ours(error: Exception) -> bool:
    from engine import LudogenError

    return isinstance(error, LudogenError)


def _in_words(error: Exception) -> str:
    """In Python's development mode, a bug is raised again for its traceback."""
    import traceback

    if isinstance(error, OSError | click.ClickException) or _is_ours(error):
        return str(error)
    if isinstance(error, MemoryError):
        return "out of memory"
    if sys.flags.dev_mode:
        raise error
    if notes := getattr(error, "__notes__", ()):  # They name the user's own metric or agent.
        from evolve.errors import cause_of

        return ", ".join([cause_of(error), *notes])
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return (
        f"internal error at {Path(frame.filename).name}:{frame.lineno}: {type(error).__name__}: {error}\n"
        "This is a bug in ludogen. For a traceback to report, run it again with PYTHONDEVMODE=1."
    )
