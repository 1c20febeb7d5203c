"""Ranges of numbers, `1..5`, and of sites, `"A1".."C3"`."""

from __future__ import annotations

import re

from ludemes.errors import LudemeError, Place
from ludemes.syntax.limits import MAX_RANGE_LENGTH
from ludemes.syntax.nodes import Text, Word

_NUMBERS = re.compile(r"([0-9]{1,18})\.\.([0-9]{1,18})")
_SITE = re.compile(r"([A-Za-z])([0-9]{1,18})")
_FORMS = 'write whole numbers from 0 up as 1..5, or sites as "A1".."C3", without spaces'


def number_range(word: Word) -> list[Word]:
    """Both ends and the numbers between them, counting up or down."""
    ends = _NUMBERS.fullmatch(word.text)
    if not ends:
        raise LudemeError(f"{word.text} is not a range", word.place, _FORMS)
    first, last = int(ends[1]), int(ends[2])
    _check_length(abs(last - first) + 1, word.place)
    step = 1 if first <= last else -1
    return [Word(str(number), word.place) for number in range(first, last + step, step)]


def site_range(first: object, last: object, place: Place | None) -> list[Text]:
    """The rectangle between two corners, column by column."""
    start = _SITE.fullmatch(first.text) if isinstance(first, Text) else None
    end = _SITE.fullmatch(last.text) if isinstance(last, Text) else None
    if not (start and end and isinstance(first, Text)):
        raise LudemeError("this is not a range", place, _FORMS)
    columns = range(ord(start[1].upper()), ord(end[1].upper()) + 1)
    rows = range(int(start[2]), int(end[2]) + 1)
    if not (columns and rows):
        raise LudemeError(
            f'the range "{start[0]}".."{end[0]}" holds no sites', first.place, "put the lower left corner first"
        )
    _check_length(len(columns) * len(rows), first.place)
    return [Text(f"{chr(column)}{row}", first.place) for column in columns for row in rows]


def _check_length(length: int, place: Place | None) -> None:
    if length > MAX_RANGE_LENGTH:
        raise LudemeError(
            f"a range of {length:,} is longer than the limit of {MAX_RANGE_LENGTH:,}", place, "check its two ends"
        )
