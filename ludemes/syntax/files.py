"""Text from files, however they were saved."""

from __future__ import annotations

import codecs
import os
import re
from collections import Counter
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
_STRAY_UNICODE = re.compile(
    r"""
      (?P<kept> "(?:[^"\\]++|\\"?+)*+" | //[^\n]* | ^[ \t]*+\#[ ][^\n]* )  # a string; a Ludii or TOML comment
    | [\u201c\u201d\u201e] (?P<quoted>[^\u201c\u201d"]*+) [\u201c\u201d"]
    | [\ufeff\u200b-\u200f\u2060]  # invisible
    """,
    re.MULTILINE | re.VERBOSE,
)


def read_text(path: PathLike) -> str:
    """The text of a UTF-8, UTF-16, UTF-32 or Windows-1252 file, tidied as `tidy` says."""
    if str(path).lstrip().startswith(("(game ", "(define ")):
        raise LudemeError(
            "this is the text of a game, not the path of one", remedy="save it to a .lud file first"
        )
    text = decode(read_bytes(Path(path)), str(path))
    if not text.strip():
        raise LudemeError(f"{path} is empty", remedy="check that it is the right file, and that it was saved")
    return text


def read_bytes(file: Path) -> bytes:
    """A file's content, stopping one byte past the limit on its size."""
    try:
        if file.is_dir():
            raise LudemeError(f"{file} is a folder, not a file", remedy="name a file inside it")
        with file.open("rb") as stream:
            return stream.read(MAX_FILE_BYTES + 1)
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
    return tidy(text)


def encode_like(text: str, original: bytes) -> bytes:
    """`text` in the encoding of `original`, with its byte order mark and its commonest line end."""
    encoding = _encoding(original)
    if encoding in ("utf-16", "utf-32"):
        encoding += "-le" if original.startswith(codecs.BOM_UTF16_LE) else "-be"
    try:
        was = original.decode(encoding)
    except UnicodeDecodeError:
        encoding, was = "cp1252", original.decode("cp1252")
    ends = Counter(re.findall(r"\r\n|\r|\n", was))
    text = text.replace("\n", max(ends, key=ends.__getitem__, default="\n"))
    return ("\ufeff" * was.startswith("\ufeff") + text).encode(encoding)


def tidy(text: str) -> str:
    """Ends lines with `\\n`; outside strings, straightens curly quotes and drops invisible marks."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    return text if text.isascii() else _STRAY_UNICODE.sub(_straightened, text.removeprefix("\ufeff"))


def _straightened(found: re.Match[str]) -> str:
    return found["kept"] or ("" if found["quoted"] is None else f'"{found["quoted"]}"')


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows as a zero in every other byte.
    for offset, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if data[offset::2].count(0) > len(data) / 4:
            return encoding
    return "utf-8"
