"""TOML as people save it, for configs and evidence."""

from __future__ import annotations

import json
import re
import tomllib
from pathlib import Path
from typing import Any

from evolve.errors import RunError
from ludemes.errors import visible
from ludemes.syntax.decoding import decode
from ludemes.syntax.files import read_bytes, require_content
from ludemes.syntax.limits import MAX_NESTING
from ludemes.syntax.typography import normalised, straightened

MAX_CHARACTERS = 200_000

_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_VERBATIM = r"""\#[^\n]* | "{3}(?:[^\\]|\\[\s\S])*?"{3,5} | '{3}[\s\S]*?'{3,5} | '[^'\n]*+' """
_FENCES = re.compile(r"\A(\s*+)```\w*+(.*)```\s*+\Z", re.DOTALL)
"""Markdown's, round text copied from a chat or a README."""
_TRIPLE_CURLY = re.compile(r"(?<==)(\s*+)[\u201c\u201d]{3}([\s\S]*?)(?:[\u201c\u201d]{3}|\Z)")
_SINGLE_CURLY = re.compile(
    rf"{_VERBATIM} | {_STRING} | (?<!\w)[\u2018\u2019] ([^\n\u2018]{{0,2000}}?) [\u2019'] (?=\s*?(?:[,\]}}\#]|$))",
    re.VERBOSE | re.MULTILINE,
)
_DEEP_KEY = re.compile(
    rf"""(?:^|[{{,])[\[ \t]*+(?:(?:[\w-]++|{_STRING}|'[^'\n]*+')[ \t]*+\.[ \t]*+){{{MAX_NESTING}}}""",
    re.MULTILINE,
)
"""tomllib takes memory in proportion to the square of a dotted key's length."""
_HINTS = {
    r"=\s*(?!true|false)((?i:true|false))\s*(?:#|$)": 'did you mean "{lower}"?',
    r'=[^#]*"[^"]*(\\)': "In a path, write / for \\, or put the path in 'single quotes'.",
    r"=\s*(\d+,\d+)\s*(?:#|$)": "Write a decimal with a point, and a large number without commas.",
    r"^(\(|//)": "This looks like a game. Give the TOML file here.",
    r"": "Each line is `key = value` or `[table]`, with text in straight quotes and / in paths.",
}


def read_toml(path: Path) -> dict[str, Any]:
    text = require_content(decode(read_bytes(path), str(path)), path)
    if len(text) > MAX_CHARACTERS:
        raise RunError(f"{path} is longer than the limit of {MAX_CHARACTERS:,} characters for a TOML file.")
    try:
        return parse_toml(text)
    except ValueError as error:
        at = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(at[1]) - 1].strip()[:100] if at else ""
        lines = [f"{path}: not valid TOML: {error}", *[f"    {visible(line)}"] * bool(line), _hint(line)]
        raise RunError("\n".join(lines)) from None


def parse_toml(text: str) -> dict[str, Any]:
    """Raises ValueError. Quotes are straightened only in text that is not valid as it stands."""
    text = normalised(text)
    try:
        return _parsed(text)
    except tomllib.TOMLDecodeError:
        text = _FENCES.sub(r"\1\2", text)
        text = straightened(_TRIPLE_CURLY.sub(r'\1"""\2"""', text), _STRING, _VERBATIM)
        return _parsed(_SINGLE_CURLY.sub(_requoted, text))


def _parsed(text: str) -> dict[str, Any]:
    try:
        if not _DEEP_KEY.search(text):
            return tomllib.loads(text)
    except RecursionError:
        pass
    raise ValueError("its tables or lists are nested too deeply")


def _requoted(found: re.Match[str]) -> str:
    return found[0] if found[1] is None else json.dumps(found[1], ensure_ascii=False)


def _hint(line: str) -> str:
    found, hint = next((found, hint) for sign, hint in _HINTS.items() if (found := re.search(sign, line)))
    return hint.format(lower="".join(found.groups()).lower())
