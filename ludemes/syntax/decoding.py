"""Bytes to text, for every kind of file that people write: games, defines, configs and evidence."""

import re

from ludemes.errors import LudemeError
from ludemes.syntax.limits import MAX_FILE_BYTES

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp1251", "cp932")
_AS_TEXT = "save it as plain text, in UTF-8"
_WRAPPED = {r"\{\\rtf": "rich text (RTF)", r"(?i)\s*+<(!doctype|html|\?xml)": "HTML or XML"}


def decode(data: bytes, file: str) -> tuple[str, str]:
    """The text, with `\\n` for every kind of line end, and its encoding. `file` names it in errors."""
    import chardet

    if len(data) > MAX_FILE_BYTES:
        raise LudemeError(f"{file} is larger than the limit of {MAX_FILE_BYTES:,} bytes")
    found = chardet.detect(data, max_bytes=MAX_FILE_BYTES, include_encodings=_ENCODINGS)
    if found["encoding"] is None:
        raise LudemeError(
            f"{file} is not a text file: it holds binary data ({found['mime_type']})", remedy=_AS_TEXT
        )
    try:
        text = with_newlines(data.decode(found["encoding"]))
    except UnicodeDecodeError as error:
        raise LudemeError(f"{file} is damaged, or in an unknown encoding: {error}", remedy=_AS_TEXT) from None
    for start, kind in _WRAPPED.items():
        if re.match(start, text):
            raise LudemeError(f"{file} is {kind}, not plain text", remedy=_AS_TEXT)
    return text, found["encoding"]


def with_newlines(text: str) -> str:
    return re.sub("\r\n|[\r\v\x85\u2028\u2029]", "\n", text)
