"""Standard output and error, whatever the locale and wherever they lead."""

from __future__ import annotations

import codecs
import io
import os
import sys

_ERRORS = "ludogen"


def prepare_streams() -> None:
    codecs.register_error(_ERRORS, _escaped)
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # It was closed, as by `2>&-`, and `print` would fall back on the other.
            setattr(sys, name, stream := open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
        if isinstance(stream, io.TextIOWrapper):
            # The C locale says ASCII only for want of knowing better.
            is_ascii = codecs.lookup(stream.encoding).name == "ascii"
            stream.reconfigure(encoding="utf-8" if is_ascii else stream.encoding, errors=_ERRORS)


def _escaped(error: UnicodeError) -> tuple[str | bytes, int]:
    """A file's name goes out as the bytes that came in, and what else the encoding lacks as an escape."""
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    return character.encode(
        "ascii", "surrogateescape" if _is_raw_byte(character) else "backslashreplace"
    ), error.start + 1


def _is_raw_byte(character: str) -> bool:
    return "\udc80" <= character <= "\udcff"


def printable(text: str) -> str:
    """A name from a file must not drive the terminal."""
    return "".join(c if c.isprintable() or c in "\n\t" or _is_raw_byte(c) else "?" for c in text)


def complain(message: object) -> None:
    """An error or a warning. In a log of both streams, it follows the results so far."""
    sys.stdout.flush()
    print(printable(str(message)), file=sys.stderr)


def print_document(text: str) -> None:
    """Text that is on its way to a file is UTF-8, as escapes would change it."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors=_ERRORS)
    print(printable(text) if sys.stdout.isatty() else text)


def drop_unwritable_streams() -> None:
    """Python flushes once more at exit, and would fail again."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
