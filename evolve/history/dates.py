"""Spans of years, as historians write them."""

from __future__ import annotations

import re
from dataclasses import dataclass

EARLIEST, LATEST = -20_000, 2_100

_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_SPELLED = {word: f"{number}th" for number, word in enumerate(_ORDINALS.split(), 1)}
_HEDGE = re.compile(r"\b(?:from|between|around|about|circa|ca?|in|on|the)(?![a-z])|[~?]")
_SHORT_UNIT = re.compile(r"(?<=\d(?:st|nd|rd|th))[ -]?(cc?|cents?|century|mill?)\b")
# Alone before a year, a month must look like one: "1-1500" and "30-1600" are ranges.
_DAY = re.compile(
    r"(?:[0-3]?\d[-/][0-3]?\d[-/]|(?:0[1-9]|1[0-2])[-/]|[1-9]/)((?:1[5-9]|20)\d\d)|(\d{4})-[01]\d-[0-3]\d"
)
_JOINT = re.compile(r"\b(?:to|and|until)\b|(?<=\S) ?[-\u2010-\u2015]")
_END = re.compile(
    r"(?P<ad>ad ?)?(?P<minus>-)?(?P<number>\d{1,6})(?P<ordinal>st|nd|rd|th)? ?"
    r"(?P<unit>centur(?:y|ies)|millenni(?:um|a)|'?s)? ?(?P<era>bce?|ce|ad)?"
)
_YEARS_IN = {"c": 100, "m": 1000}


@dataclass(frozen=True, order=True)
class Period:
    """Both ends are included. -177 is 177 BCE, and there is no year 0."""

    start: int
    end: int

    def __post_init__(self) -> None:
        if 0 in (self.start, self.end):
            raise ValueError("there is no year 0: write 1 BCE or 1 CE")
        if self.end > LATEST:
            raise ValueError(f"{self.end} lies in the future: add BCE if that is meant")
        if self.start < EARLIEST:
            raise ValueError(f"it begins before {-EARLIEST:,} BCE")
        if self.start > self.end:
            raise ValueError(
                "it ends before it begins: give both years in full, and add BCE if that is meant"
            )

    def __str__(self) -> str:
        if self.start == self.end:
            return _year(self.end)
        if self.start < 0 < self.end:
            return f"{_year(self.start)} to {self.end} CE"
        return f"{abs(self.start)} to {_year(self.end)}"

    def years_from(self, other: Period) -> int:
        """The gap between the two, which is 0 if they overlap."""
        earlier_end, later_start = min(self.end, other.end), max(self.start, other.start)
        return max(0, later_start - earlier_end - (earlier_end < 0 < later_start))


def read_period(text: str) -> Period:
    """A year, decade, century, millennium or calendar date, or a range of two. Else a ValueError that says why."""
    plain = re.sub(r"(?<=\d),(?=\d{3}\b)|(?<!\d)\.|\.$", "", text.casefold().replace("\u2212", "-"))
    plain = re.sub(r"[a-z]+", lambda word: _SPELLED.get(word[0], word[0]), plain)
    plain = _SHORT_UNIT.sub(lambda short: " century" if short[1][0] == "c" else " millennium", plain)
    plain = " ".join(_HEDGE.sub(" ", plain).split())
    if day := _DAY.fullmatch(plain):
        return Period(int(day[1] or day[2]), int(day[1] or day[2]))
    parts = _JOINT.split(plain, maxsplit=1)
    first, last = (_END.fullmatch(part.strip()) for part in (parts[0], parts[-1]))
    if not first or not last:
        raise ValueError('write it as "177 BCE", "c. 980-838 BCE", "13th century BCE" or "1913 to 1917"')
    # In "2500-1050 BCE" and "13th-12th century BCE", the last words are those of both ends.
    era = first["era"] or first["ad"] or last["era"]
    start = _span(first, first["unit"] or _shared_unit(first, last), era)[0]
    return Period(start, _span(last, last["unit"], last["era"])[1])


def _shared_unit(first: re.Match[str], last: re.Match[str]) -> str | None:
    """In "44 BCE to 2nd century" and "150-1st century BCE", the first number is a year."""
    unit: str | None = last["unit"]
    is_year = first["era"] or first["ad"] or first["minus"] or int(first["number"]) >= 100
    return unit if unit and unit[0] in _YEARS_IN and (first["ordinal"] or not is_year) else None


def _span(end: re.Match[str], unit: str | None, era: str | None) -> tuple[int, int]:
    number = int(end["number"])
    if end["ordinal"] and not (unit and unit[0] in _YEARS_IN):
        raise ValueError(f'write "century" or "millennium" after {number}{end["ordinal"]}')
    if unit and unit[0] in _YEARS_IN:
        low, high = (number - 1) * _YEARS_IN[unit[0]] + 1, number * _YEARS_IN[unit[0]]
    else:
        low, high = number, number + (0 if not unit else 9 if number % 100 else 99)
    return (-high, -low) if end["minus"] or (era or "").startswith("b") else (low, high)


def _year(year: int) -> str:
    return f"{-year} BCE" if year < 0 else f"{year} CE" if year < 1000 else str(year)
