"""Undoing what slides, word processors and web pages do to text."""

from __future__ import annotations

import re
import unicodedata
from functools import cache

from ludemes.syntax.decoding import with_newlines

HARD_SPACES = "\u00a0\u2000-\u200a\u202f\u205f\u3000"
_INVISIBLE = "\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
_CURLY = "\u201c\u201d\u201e"
_STRAYS = re.compile(f"[{_CURLY}\u00ab\u2013\u2212{_INVISIBLE}]")
_HARD_SPACE = re.compile(f"[{HARD_SPACES}]")
STRING, COMMENT = r'"(?:[^"\\]++|\\"?+)*+"', r"//[^\n]*"


def tidy(text: str) -> str:
    """A description as the reader takes it."""
    text = with_newlines(text)
    return text if text.isascii() else normalised(straightened(text))


def normalised(text: str) -> str:
    """One spelling for what looks the same: accents composed, and spaces ordinary."""
    return _HARD_SPACE.sub(" ", unicodedata.normalize("NFC", text))


def straightened(text: str, string: str = STRING, verbatim: str = COMMENT) -> str:
    """Outside strings and comments, straightens quotes and minus signs, and drops invisible marks.

    `string` matches a string in straight double quotes, and `verbatim` whatever else is left alone.
    """
    if text.isascii() or not _STRAYS.search(text):
        return text
    return _pattern(string, verbatim).sub(_mended, text)


@cache
def _pattern(string: str, verbatim: str) -> re.Pattern[str]:
    plain = rf'(?:[^{_CURLY}"\\]++|\\[{_CURLY}"]?+)'
    return re.compile(
        rf"""
          (?P<kept> {verbatim} | {string} (?![\w./(~]) )
        # Retyping one end of a string curls only that quote, and the next string's start seems to close it.
        | " (?P<half>[^{_CURLY}"\n]*+) \u201d (?=[\s)}}\],.>|]|$)
        | (?P<crowded> {string} )
        | (?<!\w) \u201c (?P<nesting>(?:{plain}|\u201c{plain}*+\u201d)*+) \u201d
        | (?<!\d) [{_CURLY}] (?P<quoted>{plain}*+) [{_CURLY}"]
        | \u00ab [ {HARD_SPACES}]?+ (?P<french>[^\u00ab\u00bb"]*?) [ {HARD_SPACES}]? \u00bb
        | (?P<minus> [\u2013\u2212] (?=\.?\d) | (?<=\() [\u2013\u2212] )
        | [{_INVISIBLE}]
        """,
        re.VERBOSE,
    )


def _mended(found: re.Match[str]) -> str:
    kind = found.lastgroup
    if kind is None:
        return ""
    if kind in ("kept", "crowded"):
        return found[0]
    if kind == "minus":
        return "-"
    inside = found[kind]
    for curly in _CURLY if "\\" in inside else ():
        inside = inside.replace(f"\\{curly}", '\\"')
    return f'"{inside}"'
