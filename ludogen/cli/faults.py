"""What a user is told when something goes wrong that no command foresaw."""

from __future__ import annotations

import sys
import traceback
from pathlib import Path


def in_words(error: Exception) -> str:
    """In Python's development mode, a bug is raised again for its traceback."""
    from engine import PlayError
    from evolve.errors import RunError
    from ludemes import LudemeError

    if isinstance(error, LudemeError | PlayError | RunError | OSError):
        return str(error)
    if isinstance(error, MemoryError):
        return "out of memory"
    if sys.flags.dev_mode:
        raise error
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return (
        f"internal error at {Path(frame.filename).name}:{frame.lineno}: {type(error).__name__}: {error}\n"
        "This is a bug in ludogen. For a traceback to report, run it again with PYTHONDEVMODE=1."
    )
