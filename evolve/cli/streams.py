"""Messages for a terminal."""

from __future__ import annotations

import sys


def printable(text: str) -> str:
    """A name from a file must not drive the terminal."""
    return "".join(c if c.isprintable() or c in "\n\t" else "?" for c in text)


def complain(message: object) -> None:
    """An error or a warning. In a log of both streams, it follows the results so far."""
    sys.stdout.flush()
    print(printable(str(message)), file=sys.stderr)
