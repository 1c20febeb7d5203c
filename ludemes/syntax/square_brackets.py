"""Telling a square bracket that was typed for a round one, or for a brace, from that of a hole."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ludemes.errors import LudemeError, Place
from ludemes.syntax.limits import MAX_NESTING
from ludemes.syntax.terminals import COMMENT, STRING

_LEXEME = re.compile(rf"{STRING}|{COMMENT}|([][(){{}}|])")
_SECTION = re.compile(r"(?:game|match|define|option|rulesets)\s")
_DEFINE = re.compile(rf"\(define\s+({STRING})")
_END = r'\s*+(?:"[^"]*+"|[^][\s(){}"|.]*+)\s*+'
_OPEN_HOLE_OR_RANGE = re.compile(rf"(?:{COMMENT}|\s)*+(?:[#?]?|{_END}\.\.{_END})(?:{COMMENT}|\s)*+")
_FIRST = re.compile(rf"(?:{COMMENT}|\s)*+(?:([a-z]\w*+(?!:)|[-+*/%^=<>!]=?[\s(\[])|({STRING}))?")
_OPENER = {")": "(", "}": "{", "]": "["}
_CLOSER = {opener: closer for closer, opener in _OPENER.items()}


@dataclass(slots=True)
class _Opened:
    at: int
    sign: str
    has_choice: bool = False


@contextmanager
def blaming_square_brackets(text: str, file: str, defines: Collection[str] = ()) -> Iterator[None]:
    """If reading fails, a mistyped bracket explains it better than whatever followed from that."""
    try:
        yield
    except LudemeError:
        check_square_brackets(text, file, defines)
        raise


def check_square_brackets(text: str, file: str, defines: Collection[str] = ()) -> None:
    """Raises for the first that marks no hole. `defines` are those of the library, which `["Name"]` may call."""
    if ("[" not in text and "]" not in text) or (slip := min(_slips(text), default=None)) is None:
        return
    start, end = slip
    at, other = (start, text[end]) if text[start] == "[" else (end, text[start])
    typed, place = text[at], Place.within(text, file, at)
    if other == "]":
        first = _FIRST.match(text, start + 1)
        names = {*defines, *(name[1:-1] for name in _DEFINE.findall(text))}
        meant = "(" if first and (first[1] or (first[2] and first[2][1:-1] in names)) else "{"
    else:
        meant = (_OPENER | _CLOSER)[other]
        count = Counter(found[1] for found in _LEXEME.finditer(text))
        squares_pair, others_pair = count["["] == count["]"], count[meant] == count[other]
        if squares_pair and not others_pair:
            return  # a round bracket or a brace is missing, or spare
        if others_pair and not squares_pair:
            raise LudemeError(f'there is one "{typed}" too many', place, "remove it") from None
    remedy = "write a ludeme as (name arguments...), and a list as {items...}"
    raise LudemeError(f'"{typed}" should be "{meant}" here', place, remedy) from None


def _slips(text: str) -> Iterator[tuple[int, int]]:
    """Where each pair starts and ends that has a square bracket and is no hole. Notes and metadata may hold any."""
    opened: list[_Opened] = []
    beginning = len(text) - len(text.lstrip())
    for found in _LEXEME.finditer(text):
        sign, at = found[1], found.start()
        if len(opened) > MAX_NESTING:
            return
        if sign in _CLOSER:
            if opened or at == beginning or _SECTION.match(text, at + 1):
                opened.append(_Opened(at, sign))
        elif opened and sign == "|":
            opened[-1].has_choice = True
        elif opened and sign:
            last = opened.pop()
            is_hole = last.has_choice or (
                last.sign == "[" and _OPEN_HOLE_OR_RANGE.fullmatch(text, last.at + 1, at)
            )
            if (last.sign == "[" or sign == "]") and not is_hole:
                yield last.at, at
            if last.sign != _OPENER[sign]:
                return  # later brackets cannot be paired with any confidence
