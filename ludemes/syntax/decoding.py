"""Bytes to text, for every kind of file that people write: games, defines, configs and evidence."""

from __future__ import annotations

import codecs
import re
from collections import Counter
from functools import partial

from ludemes.errors import LudemeError
from ludemes.syntax.limits import MAX_FILE_BYTES

_MARKS = (  # UTF-32 first: its little-endian mark begins with UTF-16's
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_AS_TEXT = "save it as plain text, in UTF-8"
_NOT_TEXT = {
    b"{\\rtf": ("rich text (RTF)", f"{_AS_TEXT}: in TextEdit, first choose Format > Make Plain Text"),
    b"PK\x03\x04": ("a zip archive, or a Word or other office document", f"unpack it, or {_AS_TEXT}"),
    b"\xd0\xcf\x11\xe0": ("a Word or other Office document", _AS_TEXT),
    b"%PDF-": ("a PDF", f"copy its text into an editor, and {_AS_TEXT}"),
    b"\x1f\x8b": ("compressed with gzip", "unpack it"),
    b"version https://git-lfs": ("a Git LFS pointer", "fetch the file itself with `git lfs pull`"),
}
_MARKUP = re.compile(r"\s*+<(?:!doctype|!--|\?xml|html|head|meta|body|pre)", re.IGNORECASE)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_UTF8_IN_WESTERN = re.compile(rb"[\xc2\xc3][\x80-\xbf]|\xe2\x80[\x80-\xbf]|\xef\xbb\xbf")
"""Accents, quotes and marks in UTF-8. As Windows-1252 they spell nothing."""
_NOT_WESTERN = re.compile(rb"[\x81\x8d\x8f\x90\x9d]|[\xc0-\xd6\xd8-\xf6\xf8-\xff]{5}")
"""Bytes that Windows-1252 lacks, or a word of another alphabet, which it would spell all in accents."""


def decode(data: bytes, file: str) -> str:
    """The text of UTF-8, UTF-16, UTF-32 or Windows-1252, with `\\n` for line ends. `file` names it in errors."""
    if len(data) > MAX_FILE_BYTES:
        raise LudemeError(
            f"{file} is larger than the limit of {MAX_FILE_BYTES:,} bytes",
            remedy="check that it is the right file",
        )
    for start, (kind, remedy) in _NOT_TEXT.items():
        if data.startswith(start):
            raise LudemeError(f"{file} is {kind}, not a text file", remedy=remedy)
    text = with_newlines(_decoded(data, file)[0].removeprefix("\ufeff"))
    if _MARKUP.match(text):
        remedy = f"download the raw file, not the page that shows it, or {_AS_TEXT}"
        raise LudemeError(f"{file} is HTML or XML, not plain text", remedy=remedy)
    return text


def with_newlines(text: str) -> str:
    """Slides and word processors have line breaks of their own, past which a comment would run on."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\v", "\n").removesuffix("\x1a")
    return (
        text if text.isascii() else text.replace("\x85", "\n").replace("\u2028", "\n").replace("\u2029", "\n")
    )


def encode_like(text: str, original: bytes) -> bytes:
    """`text` in the encoding of `original`, with its byte order mark and its commonest line end."""
    was, encoding = _decoded(original, "the file")
    ends = Counter(re.findall(r"\r\n|\r|\n", was))
    text = text.replace("\n", max(ends, key=ends.__getitem__, default="\n"))
    return ("\ufeff" * was.startswith("\ufeff") + text).encode(encoding)


def _decoded(data: bytes, file: str) -> tuple[str, str]:
    """The text, with any byte order mark, and its encoding."""
    encoding = _wide_encoding(data) or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8" or _CONTROL.search(data.decode("latin-1")):
            raise _not_text(data, file) from None
        _require_western(data, file, error.start)
        return data.decode("cp1252"), "cp1252"
    if _CONTROL.search(text):
        raise _not_text(data, file)
    return text, encoding


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows as a zero in every other byte.
    for offset, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if b"\0" in data and data[offset::2].count(0) > len(data) / 4:
            return encoding
    return None


def _not_text(data: bytes, file: str) -> LudemeError:
    if re.search(rb"(?:[ -~]\0){8}", data) and not _CONTROL.search(
        data.replace(b"\0", b"").decode("latin-1")
    ):
        remedy = f"`>>` in PowerShell appends UTF-16: retype what was added, and {_AS_TEXT}"
        return LudemeError(f"{file} mixes UTF-16 with another encoding, or is cut short", remedy=remedy)
    found = _CONTROL.search(data.decode("latin-1"))
    where = f", first on line {_line(data, found.start())}" if found and not _wide_encoding(data) else ""
    return LudemeError(f"{file} is not a text file: it holds binary data{where}", remedy=_AS_TEXT)


def _line(data: bytes, at: int) -> int:
    return with_newlines(data[:at].decode("ascii", "ignore")).count("\n") + 1


def _require_western(data: bytes, file: str, not_utf8: int) -> None:
    """Refuses what Windows-1252 would misread."""
    line = partial(_line, data)
    if found := _UTF8_IN_WESTERN.search(data):
        raise LudemeError(
            f"{file} mixes encodings: line {line(found.start())} has UTF-8, and line {line(not_utf8)} has another",
            remedy=f"retype the accents and quotes on line {line(not_utf8)}, and {_AS_TEXT}",
        )
    if found := _NOT_WESTERN.search(data):
        raise LudemeError(
            f"{file} is in an unknown encoding: line {line(found.start())} is neither UTF-8 nor Windows-1252",
            remedy=_AS_TEXT,
        )
