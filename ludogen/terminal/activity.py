"""A line that shows what a slow command is doing, and is gone when the command has its result."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ludogen.terminal.streams import printable


@contextmanager
def activity(heading: str, hidden: bool = False) -> Iterator[Callable[[str], None]]:
    """Gives a function that sets the words after the heading. If either stream is piped, nothing shows."""
    if hidden or not (sys.stdout.isatty() and sys.stderr.isatty()):
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    console = Console(stderr=True)
    columns = SpinnerColumn("line"), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
    with Progress(*columns, console=console, transient=True, disable=not console.is_interactive) as line:
        task = line.add_task(printable(heading), total=None)
        yield lambda words: line.update(task, description=printable(f"{heading}: {words}"))
