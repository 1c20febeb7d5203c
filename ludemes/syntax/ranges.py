"""Ranges of numbers, `1..5`, and of sites, `"A1".."C3"`."""

from __future__ import annotations

import re

from ludemes.errors import LudemeError
from ludemes.syntax.limits import MAX_RANGE_LENGTH
from ludemes.syntax.nodes import Text, Word
from ludemes.syntax.terms import Term

_NUMBERS = re.compile(r"([0-9]{1,18})\.\.([0-9]{1,18})")
_SITES = re.compile(r'"([A-Za-z])([0-9]{1,18})"\.\."([A-Za-z])([0-9]{1,18})"')


def continues_range(term: Term, following: Term) -> bool:
    """Whether two neighbours are parts of one range, as they are when an end is a string or a define."""
    if isinstance(term, Word) and term.text.endswith(".."):
        return True
    return isinstance(following, Word) and following.text.startswith("..")


def expand_range(word: Word) -> list[Word] | list[Text]:
    """Numbers from one end to the other, up or down; or a rectangle of sites, column by column."""
    if ends := _NUMBERS.fullmatch(word.text):
        first, last = int(ends[1]), int(ends[2])
        _check_length(abs(last - first) + 1, word)
        step = 1 if first <= last else -1
        return [Word(str(number), word.place) for number in range(first, last + step, step)]
    if ends := _SITES.fullmatch(word.text):
        columns = range(ord(ends[1].upper()), ord(ends[3].upper()) + 1)
        rows = range(int(ends[2]), int(ends[4]) + 1)
        if not (columns and rows):
            raise LudemeError(f"{word.text} holds no sites", word.place, "put the lower left corner first")
        _check_length(len(columns) * len(rows), word)
        return [Text(f"{chr(column)}{row}", word.place) for column in columns for row in rows]
    raise LudemeError(
        f"{word.text} is not a range",
        word.place,
        'write whole numbers from 0 up as 1..5, or sites as "A1".."C3"',
    )


def _check_length(length: int, word: Word) -> None:
    if length > MAX_RANGE_LENGTH:
        raise LudemeError(
            f"{word.text} has more members than the limit of {MAX_RANGE_LENGTH:,}",
            word.place,
            "check its two ends",
        )
