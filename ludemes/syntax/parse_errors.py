"""Explaining why a text does not parse, and guessing where the slip really is."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate, islice, repeat
from operator import indexOf
from typing import TYPE_CHECKING

from ludemes.errors import LudemeError, Place
from ludemes.syntax.limits import MAX_NESTING, check_length, too_deep
from ludemes.syntax.terminals import COMMENT, QUOTE, STRING

if TYPE_CHECKING:
    from lark import UnexpectedInput

_LEXEME = re.compile(f"{STRING}|{COMMENT}|[(){{}}]|{QUOTE}")
_HEAD = re.compile(r'\((?:\s*[^\s(){}"]+|"[^"\n]*")?|\{')
_CLOSER = {"(": ")", "{": "}"}
_DEEPENS = {"(": 1, "{": 1, ")": -1, "}": -1}
_SECTION = re.compile(r"\((?:game|match|define|option|rulesets|metadata)\s")
_MISCASED = re.compile(r'\(\s*+(?=[a-z]*+[A-Z])((?i:define|option|item|rulesets?))(?=[\s"{(])')
FORMS = {
    "(define": 'a define is written (define "Name" body)',
    "(option": 'an option is written (option "Heading" <Tag> args:{<name>...} {(item ...)...})',
    "(item": 'an item is written (item "Name" <value>... "description"), then stars if it is the default',
    "(rulesets": 'rulesets are written (rulesets {(ruleset "Ruleset/Name" {"Heading/Item"...})})',
}


def check_limits(text: str, file: str) -> None:
    """Refuses at once a text that is too long to parse, or too deep for the recursive walks that follow."""
    check_length(text, file)
    depths = accumulate(map(_DEEPENS.get, _LEXEME.findall(text), repeat(0)))
    with suppress(ValueError):
        number = indexOf(depths, MAX_NESTING + 1)
        found = next(islice(_LEXEME.finditer(text), number, None))
        raise too_deep(Place.within(text, file, found.start()))


def check_case(text: str, file: str) -> None:
    """`(Define ...)` would read as an unknown ludeme, and the blame fall on whatever uses it."""
    suspects = {found.start(): found[1] for found in _MISCASED.finditer(text)}
    for found in _LEXEME.finditer(text) if suspects else ():
        if word := suspects.get(found.start()):
            place = Place.within(text, file, text.index(word, found.start()))
            raise LudemeError(f"there is no ({word} ...)", place, f'did you mean "{word.lower()}"?')


def diagnose(text: str, file: str, error: UnexpectedInput) -> LudemeError:
    """The error to show for a text that lark refused."""
    source = _Source(text, file)
    token = getattr(error, "token", None)
    at = len(text.rstrip()) if token is not None and token.type == "$END" else error.pos_in_stream or 0
    return _unclosed_string(source) or _unbalanced(source) or _misplaced(source, at)


@dataclass(frozen=True, slots=True)
class _Source:
    text: str
    file: str

    def place(self, at: int) -> Place:
        return Place.within(self.text, self.file, at)

    def opener(self, at: int) -> str:
        found = _HEAD.match(self.text, at)
        return found[0] if found else self.text[at]


@dataclass(frozen=True, slots=True)
class _Bracket:
    at: int
    sign: str
    indent: int
    """That of its line."""
    leads: bool
    """Whether it is the first thing on its line."""


def _brackets(source: _Source) -> list[_Bracket]:
    brackets: list[_Bracket] = []
    start = first = indent = done = 0
    for found in _LEXEME.finditer(source.text):
        at = found.start()
        if found[0] in "(){}":
            if not brackets or source.text.find("\n", done, at) >= 0:
                start = source.text.rfind("\n", 0, at) + 1
                first = at - len(source.text[start:at].lstrip())
                indent = len(source.text[start:first].expandtabs(4))
            brackets.append(_Bracket(at, found[0], indent, at == first))
            done = at
    return brackets


def _unclosed_string(source: _Source) -> LudemeError | None:
    """A lost quote turns every later string inside out, so blame the first that looks wrong."""
    strings = [found for found in _LEXEME.finditer(source.text) if re.match(QUOTE, found[0])]
    if all(len(found[0]) > 1 for found in strings):
        return None

    def is_letter(at: int) -> bool:
        return source.text[at : at + 1].isalnum()

    suspects = [found for found in strings if is_letter(found.start() - 1) or is_letter(found.end())]
    suspects = suspects or [found for found in strings if "\n" in found[0]]
    at = (suspects or [found for found in strings if len(found[0]) == 1])[0].start()
    if is_letter(at - 1):
        return LudemeError("this quote closes no string", source.place(at), 'add the opening "')
    return LudemeError("this string is never closed", source.place(at), 'add the closing "')


def _unbalanced(source: _Source) -> LudemeError | None:
    """Counting shows only that a bracket is missing or spare; the indentation tells which."""
    opened: list[_Bracket] = []
    left_open: _Bracket | None = None  # the first whose contents end, by the indentation, while it is open
    closed_early: _Bracket | None = None  # the first closer that the next line's indentation runs past
    pair: tuple[_Bracket, _Bracket] | None = None
    for bracket in _brackets(source):
        if bracket.leads:
            opens = bracket.sign in _CLOSER
            if opened and not left_open and bracket.indent < opened[-1].indent + opens:
                left_open = opened[-1]
            if pair and not closed_early and bracket.indent + (not opens) > pair[0].indent:
                closed_early = pair[1]
            pair = None
        if bracket.sign in _CLOSER:
            if opened and bracket.leads and not bracket.indent and _SECTION.match(source.text, bracket.at):
                return _never_closed(source, left_open or opened[-1])
            opened.append(bracket)
        elif not opened:
            return _spare(source, closed_early or bracket)
        elif _CLOSER[opened[-1].sign] != bracket.sign:
            return _mismatch(source, opened[-1], bracket, left_open, closed_early)
        else:
            opener = opened.pop()
            if source.text.find("\n", opener.at, bracket.at) >= 0:
                pair = opener, bracket
    return _never_closed(source, left_open or opened[-1]) if opened else None


def _mismatch(
    source: _Source,
    opener: _Bracket,
    closer: _Bracket,
    left_open: _Bracket | None,
    closed_early: _Bracket | None,
) -> LudemeError:
    if source.text.count(closer.sign) > source.text.count("(" if closer.sign == ")" else "{"):
        wanted = _CLOSER[opener.sign]
        if closed_early and closed_early.at > opener.at:
            return _spare(source, closed_early)
        opening = f'"{source.opener(opener.at)}" of line {source.place(opener.at).line}'
        remedy = f'remove it, or put "{wanted}" before it or in its place'
        return LudemeError(f'"{closer.sign}" cannot close the {opening}', source.place(closer.at), remedy)
    return _never_closed(source, left_open if left_open and left_open.at > opener.at else opener)


def _never_closed(source: _Source, opener: _Bracket) -> LudemeError:
    return LudemeError(
        f'"{source.opener(opener.at)}" is never closed',
        source.place(opener.at),
        f'add the missing "{_CLOSER[opener.sign]}", here or in a ludeme inside it',
    )


def _spare(source: _Source, closer: _Bracket) -> LudemeError:
    return LudemeError(
        f'there is one "{closer.sign}" too many',
        source.place(closer.at),
        "remove it, or add the bracket it closes",
    )


def _misplaced(source: _Source, at: int) -> LudemeError:
    opened: list[int] = []
    for bracket in _brackets(source):
        if bracket.at >= at:
            break
        if bracket.sign in _CLOSER:
            opened.append(bracket.at)
        elif opened:
            opened.pop()
    heads = [source.opener(start) for start in reversed(opened)]
    remedy = next((FORMS[head] for head in heads if head in FORMS), "remove it, or put it inside a ludeme")
    if source.text.startswith(":", at):
        remedy = "a colon follows the name of an argument, as in exact:True"
    place = source.place(at)
    found = LudemeError("", place).text
    return LudemeError(f"unexpected {found}" if found else "the text ends too soon", place, remedy)
