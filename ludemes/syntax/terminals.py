"""The grammar's terminals, for code that scans text without parsing it, and the one spelling of each token."""

import re
import unicodedata
from pathlib import Path

GRAMMAR = Path(__file__).with_name("ludii.lark").read_text(encoding="utf-8")
_PATTERNS = dict(re.findall(r"(?m)^(\w+): /(.*)/$", GRAMMAR))
STRING = _PATTERNS["STRAIGHT"] + "|" + _PATTERNS["CURLY"]
COMMENT, QUOTE = _PATTERNS["COMMENT"], _PATTERNS["QUOTE"]


def plain_word(word: str) -> str:
    return re.sub("[\u2013\u2212]", "-", re.sub(_PATTERNS["UNSEEN"], "", word))


def plain_string(string: str) -> str:
    return '"' + (string[1:-1].strip() if string[0] == "«" else string[1:-1]) + '"'


def normalised(name: str) -> str:
    """One spelling for names that look the same: accents composed, and spaces ordinary."""
    return re.sub(r"[^\S\n\t]", " ", unicodedata.normalize("NFC", name))
