"""Bytes to text, for every kind of file that people write: games, defines, configs and evidence."""

import re

from ludemes.errors import LudemeError
from ludemes.syntax.limits import MAX_FILE_BYTES, check_size

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp1251", "cp932")
_AS_TEXT = "save it as plain text, in UTF-8"
_UTF8_MARKS = rb"\xe2\x80[\x9c-\x9e]|[a-z)]\xc2\xa0|[A-Za-z]\xc3[\xa1-\xba\xbc]"  # Quotes, spaces, accents
_WRAPPED = {r"\{\\rtf": "rich text (RTF)", r"(?i)\s*+<(!doctype|html|\?xml)": "HTML or XML"}


def decode(data: bytes, file: str) -> tuple[str, str]:
    """The text, with `\\n` for every kind of line end, and its encoding. `file` names it in errors."""
    check_size(data, file)
    if re.fullmatch(rb"\s*+(?:\(|//)[\t\n\r -~]*+", data):  # Most games are ASCII; chardet loads slowly.
        return with_newlines(data.decode()), "utf-8"
    import chardet

    found = chardet.detect(data, max_bytes=MAX_FILE_BYTES, include_encodings=_ENCODINGS)
    if (encoding := found["encoding"]) is None:
        raise LudemeError(f"{file} is not a text file: binary data ({found['mime_type']})", None, _AS_TEXT)
    try:
        text = with_newlines(data.decode(encoding))
    except UnicodeDecodeError as error:
        raise LudemeError(f"{file} is damaged, or in an unknown encoding: {error}", remedy=_AS_TEXT) from None
    if "\0" in text or (not encoding.lower().startswith("utf") and re.search(_UTF8_MARKS, data)):
        raise LudemeError(f"{file} mixes two encodings, or is damaged", remedy=_AS_TEXT)
    for start, kind in _WRAPPED.items():
        if re.match(start, text):
            raise LudemeError(f"{file} is {kind}, not plain text", remedy=_AS_TEXT)
    return text, encoding


def with_newlines(text: str) -> str:
    return re.sub("\r\n|[\r\v\x85\u2028\u2029]", "\n", text)
