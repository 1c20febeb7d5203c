"""A file's tokens and comments as they are spelt, and the spaces between them that bear on its meaning."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ludemes.syntax.parser import tokenise

_COMMENT = re.compile(r"(\s*)(//[^\n]*)")
_BRACKETS = {"(": "open", "{": "open", ")": "close", "}": "close"}
_KINDS = {"WORD": "word", "STRING": "string", "LABEL": "label", "STARS": "stars"}
_LUDEME = re.compile(r"\((?!define$)(?:\w+|[-+*/%^=]|[<>!]=|[<>])")
_EXPANDS = ("#", "<", "~")


@dataclass(slots=True)
class Lexeme:
    """Two are equal if one can stand for the other."""

    kind: str
    """open, close, word, string, label, stars, sign or comment."""
    text: str
    gap: str = field(compare=False)
    """The white space before it."""
    at: int = field(compare=False)
    touches: bool | None = None
    """Whether it must touch the lexeme before it, or must not. None if that makes no difference."""


def lexemes(text: str, file: str) -> list[Lexeme]:
    found = list(_scan(text, file))
    # Ludii expands text, so in places a space decides what a define or an option makes.
    opened: list[int] = []
    closed = 0
    for at, lexeme in enumerate(found):
        if opened and (last := found[at - 1]).kind == "label":
            if not _is_ludeme(found, opened[-1]) or lexeme.text.startswith(_EXPANDS):
                lexeme.touches = not lexeme.gap
        elif opened and not lexeme.gap and lexeme.kind not in ("close", "comment", "label"):
            left = closed if last.kind == "close" else at - 1
            lexeme.touches = _run_together(found, left, at, is_head=found[at - 2].text == "(") or None
        if lexeme.kind == "open":
            opened.append(at)
        elif lexeme.kind == "close":
            closed = opened.pop()
    return found


def _scan(text: str, file: str) -> Iterator[Lexeme]:
    done = 0
    opened = [""]
    for token in tokenise(text, file):
        start = token.start_pos or 0
        for comment in _comments(text, done, start):
            yield comment
            done = comment.at + len(comment.text)
        kind = _BRACKETS.get(token[0]) or _KINDS.get(token.type, "sign")
        if (token.type, opened[-1]) == ("LESS", "ITEM"):
            kind = "open"
        elif (token.type, opened[-1]) == ("GREATER", "LESS"):
            kind = "close"
        if kind == "open":
            opened.append(token.type)
        elif kind == "close":
            opened.pop()
        yield Lexeme(
            kind, str(token) if kind == "string" else "".join(token.split()), text[done:start], start
        )
        done = token.end_pos or 0
    yield from _comments(text, done, len(text))


def _comments(text: str, start: int, end: int) -> Iterator[Lexeme]:
    while found := _COMMENT.match(text, start, end):
        yield Lexeme("comment", found[2].rstrip(" \t"), found[1], found.start(2))
        start = found.end()


def _is_ludeme(found: list[Lexeme], opener: int) -> bool:
    """Whether these brackets are a ludeme's. Elsewhere, `a: b` may become two arguments of a define."""
    text = found[opener].text
    return bool(_LUDEME.fullmatch(text + found[opener + 1].text if text == "(" else text))


def _run_together(found: list[Lexeme], left: int, right: int, *, is_head: bool) -> bool:
    """Whether two terms that touch are parts of one: `"A1".."C3"`, `P"Owner"`, `[(a) | (b)]`."""

    def may_call_define(at: int) -> bool:
        return found[at + (found[at].text == "(")].kind == "string"

    if found[right - 1].kind == "open":
        return False
    if found[left].kind == "word":
        return found[left].text.endswith(("..", "[")) or (not is_head and may_call_define(right))
    if found[right].kind == "word":
        return found[right].text.startswith(("..", "]")) or may_call_define(left)
    return False
