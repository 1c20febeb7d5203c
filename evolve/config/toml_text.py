"""Reading TOML, for configs and evidence."""

from __future__ import annotations

import re
import tomllib
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import Any

from evolve.errors import RunError
from ludemes.errors import visible
from ludemes.syntax import MAX_NESTING, read_plain_text

MAX_CHARACTERS = 200_000

_DEEP_KEY = re.compile(
    rf"""(?:^|[{{,])[\[ \t]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){{{MAX_NESTING}}}""",
    re.MULTILINE,
)
"""tomllib takes memory in proportion to the square of a dotted key's length."""
_HINTS = {
    r"=\s*(?!true|false)(?i:true|false)\s*(?:#|$)": "Write true and false in lower case.",
    r'=[^#]*"[^"]*(\\)': "In a path, write / for \\, or put the path in 'single quotes'.",
    r"=\s*(\d+,\d+)\s*(?:#|$)": "Write a decimal with a point, and a large number without commas.",
    r"^(\(|//)": "This looks like a game. Give the TOML file here.",
    r"": "Each line is `key = value` or `[table]`, with text in straight quotes and / in paths.",
}


def read_toml(path: Path) -> dict[str, Any]:
    text = read_plain_text(path)
    if len(text) > MAX_CHARACTERS:
        raise RunError(f"{path} is longer than the limit of {MAX_CHARACTERS:,} characters for a TOML file.")
    try:
        return parse_toml(text + "\n")  # A fault at the very end would be given no line.
    except ValueError as error:
        raise RunError(f"{path}: not valid TOML: {error}{_faulty_line(text, str(error))}") from None


def parse_toml(text: str) -> dict[str, Any]:
    """Raises ValueError."""
    with suppress(RecursionError):
        if not _DEEP_KEY.search(text):
            return tomllib.loads(text)
    raise ValueError("its tables or lists are nested too deeply")


def _faulty_line(text: str, error: str) -> str:
    at = re.search(r"at line (\d+), column (\d+)", error)
    if not at:
        return ""
    line = text.split("\n")[int(at[1]) - 1]
    hint = next(hint for sign, hint in _HINTS.items() if re.search(sign, line))
    # A no-break space or a curly quote looks right in the line itself.
    if not (found := line[int(at[2]) - 1 : int(at[2])]).isascii():
        hint = f"That column has a {unicodedata.name(found, 'special character').lower()}. {hint}"
    return f"\n    {visible(line.strip()[:100])}\n{hint}"
