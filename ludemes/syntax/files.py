"""Text from files, however they were saved."""

from __future__ import annotations

import codecs
import os
import re
from pathlib import Path
from typing import TypeAlias

from ludemes.errors import LudemeError, did_you_mean
from ludemes.syntax.limits import MAX_FILE_BYTES

PathLike: TypeAlias = str | os.PathLike[str]

_MARKS = (  # UTF-32 first: its little-endian mark begins with UTF-16's
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_OPEN, _CLOSE = "\u201c\u201e", "\u201d\u201c"
_STRING_OR_COMMENT = re.compile(
    rf'"(?:[^"\\]++|\\"?+)*+"|//[^\n]*|^[ \t]*#[^\n\d]*$|[{_OPEN}\u201d]([^{_CLOSE}"]*+)[{_CLOSE}"]',
    re.MULTILINE,
)


def read_text(path: PathLike) -> str:
    """The text of a UTF-8, UTF-16, UTF-32 or Windows-1252 file, tidied as `tidy` says."""
    file = Path(path)
    try:
        if file.is_dir():
            raise LudemeError(f"{file} is a folder, not a file", remedy="name a file inside it")
        with file.open("rb") as stream:
            return decode(stream.read(MAX_FILE_BYTES + 1), str(file))
    except FileNotFoundError:
        raise LudemeError(f"{file}: no such file", remedy=suggest_path(file)) from None
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise LudemeError(f"{file} cannot be read: {reason}") from None


def suggest_path(missing: Path) -> str:
    """The remedy for a path that does not exist."""
    try:
        names = [neighbour.name for neighbour in missing.parent.iterdir()]
    except OSError:
        names = []
    return did_you_mean(missing.name, names) or "check the path and the working folder"


def decode(data: bytes, file: str) -> str:
    """The text that `data` holds; `file` names it in errors."""
    if len(data) > MAX_FILE_BYTES:
        raise LudemeError(
            f"{file} is larger than the limit of {MAX_FILE_BYTES:,} bytes",
            remedy="check that it is the right file",
        )
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    if _CONTROL.search(text):
        raise LudemeError(f"{file} is not a text file", remedy="save it as plain text, in UTF-8")
    text = tidy(text)
    if not text.strip():
        raise LudemeError(f"{file} is empty", remedy="check that it is the right file, and that it was saved")
    return text


def tidy(text: str) -> str:
    """Drops byte order marks, ends lines with `\\n`, and straightens curly quotes that delimit a string."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    if text.isascii():
        return text
    text = text.replace("\ufeff", "")
    return _STRING_OR_COMMENT.sub(lambda found: found[0] if found[1] is None else f'"{found[1]}"', text)


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows as a zero in every other byte.
    for offset, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if data[offset::2].count(0) > len(data) / 4:
            return encoding
    return "utf-8"
