"""Messages for a terminal."""

from __future__ import annotations

import os
import re
import shlex
import sys


def printable(text: str) -> str:
    """A name from a file must not drive the terminal."""
    return "".join(c if c.isprintable() or c in "\n\t" else "?" for c in text)


def command_line(*words: object, windows: bool = os.name == "nt") -> str:
    """A command that can be pasted into this system's shell. Double quotes suit both cmd and PowerShell."""
    texts = list(map(str, words))
    if not windows:
        return shlex.join(texts)
    return " ".join(
        t if re.fullmatch(r"[\w./\\:=-]+", t) else '"' + t.replace('"', '""') + '"' for t in texts
    )


def say(message: object) -> None:
    """A result, shown at once."""
    print(printable(str(message)), flush=True)


def complain(message: object) -> None:
    """An error or a warning. In a log of both streams, it follows the results so far."""
    sys.stdout.flush()
    print(printable(str(message)), file=sys.stderr)
