"""Formatting a file as it is written: nothing is expanded, and only white space changes."""

from __future__ import annotations

import re
from collections import deque
from contextlib import suppress
from itertools import takewhile, zip_longest
from statistics import mode

from ludemes.errors import LudemeError, Place
from ludemes.syntax.decoding import decode
from ludemes.syntax.diagnosis import check_length
from ludemes.syntax.layout import WIDTH, Piece, lay_out, trimmed
from ludemes.syntax.lexemes import Lexeme, lexemes
from ludemes.syntax.metadata import trailing_text
from ludemes.syntax.square_brackets import blaming_square_brackets


def reformat_file(data: bytes, file: str) -> bytes:
    """A file's content, formatted, in the encoding and with the line ends that it had."""
    text, encoding = decode(data, file)
    check_length(text, file)
    line_end = mode(re.findall("\r\n?|\n", data.decode(encoding)) or ["\n"])
    return reformat(text, file).replace("\n", line_end).encode(encoding)


def reformat(text: str, file: str = "<text>") -> str:
    """The same tokens and comments in the house style. It is an error if they would not be the same."""
    with blaming_square_brackets(text, file):
        try:
            return _reformat_whole(text, file)
        except LudemeError:
            with suppress(LudemeError):
                return _reformat_round(trailing_text(text), text, file)
            raise


def _reformat_round(unread: list[tuple[int, int]], text: str, file: str) -> str:
    """Leaves these spans, which need not even balance, as they are."""
    formatted, done = "", 0
    for start, end in unread:
        formatted += _reformat_whole(text[done:start], file).rstrip("\n") + text[start:end]
        done = end
    return formatted + _reformat_whole(text[done:], file) if done < len(text) or not unread else formatted


def _reformat_whole(text: str, file: str) -> str:
    before = lexemes(text, file)
    if not any(lexeme.kind == "open" for lexeme in before):
        raise LudemeError(f"{file} holds no ludemes", remedy="check that it is the right file")
    formatted = "\n".join(_file_lines(deque(before))) + "\n"
    try:
        after = lexemes(formatted, file)
    except LudemeError:
        raise _unsafe(file, None, text) from None
    for old, new in zip_longest(before, after):
        if old != new:
            raise _unsafe(file, old, text)
    return formatted


def _unsafe(file: str, at: Lexeme | None, text: str) -> LudemeError:
    return LudemeError(
        f"formatting {'this' if at else file} could change its meaning",
        Place.within(text, file, at.at) if at else None,
        "look for a label without a value, or a comment inside a range",
    )


def _file_lines(pending: deque[Lexeme]) -> list[str]:
    whole = Piece("")
    _fill(whole, pending, is_file=True)
    lines, was_long = [whole.atop] if whole.atop else [], False
    for piece in whole.parts:
        lines += [""] * (was_long and "" not in piece.above[:1]) + list(piece.above)
        own = lay_out(piece)
        lines, was_long = lines + own, len(own) > 1
    return trimmed([*lines, *whole.below])


def _fill(group: Piece, pending: deque[Lexeme], *, is_file: bool = False) -> None:
    """Takes a group's parts and comments, up to its closing bracket."""
    notes: list[str] = []
    parts, previous, in_column = group.parts, "open", group.opening == "{"
    while pending and pending[0].kind != "close":
        lexeme = pending[0]
        breaks = lexeme.gap.count("\n")
        notes += [""] * (breaks > 1)
        if lexeme.kind == "comment":
            pending.popleft()
            if breaks:
                notes.append(lexeme.text)
            elif parts:
                parts[-1].beside = lexeme.text
            else:
                group.atop = lexeme.text
        elif is_file and lexeme.kind != "open":
            # Words outside every bracket are prose, and keep their lines.
            pending.popleft()
            if previous == "open" or breaks:
                parts.append(Piece(lexeme.text, above=notes))
            else:
                parts[-1].opening += lexeme.gap + lexeme.text
            notes = []
        else:
            piece = _term(pending)
            in_column = in_column and breaks > 0 and piece.closing == ")"
            follows_label = previous == "label" and not is_file and (len(parts) > 1 or group.opening != "(")
            is_bound = lexeme.touches or lexeme.kind == "stars" or follows_label
            gap = " " if lexeme.touches is False else ""
            if not (is_bound and previous != "comment" and _join(parts, gap, piece)):
                piece.above = notes
                parts.append(piece)
            notes = []
        previous = lexeme.kind
    group.below, group.is_column = notes, in_column and len(parts) > 1


def _join(parts: list[Piece], gap: str, piece: Piece) -> bool:
    """Makes `piece` one with the last of `parts`, unless comments keep them apart."""
    last = parts[-1]
    if last.closing and not piece.closing:
        last.suffix += gap + piece.opening
    elif not piece.closing and not last.opening.endswith(":"):
        last.opening += gap + piece.opening
    elif last.must_break:
        return False
    else:
        piece.prefix, piece.above = last.flat + gap, last.above
        parts[-1] = piece
    return True


def _term(pending: deque[Lexeme]) -> Piece:
    first = pending.popleft()
    piece = Piece(first.text)
    if first.kind != "open":
        return piece
    if first.text == "<" and (value := _plain_value(pending)):
        return Piece(value)
    _fill(piece, pending)
    piece.closing = pending.popleft().text
    head = piece.parts[0] if piece.parts else None
    if piece.opening == "(" and head and head.is_atom and not (piece.atop or any(head.above)):
        piece.opening, piece.atop = f"({head.opening}", head.beside
        del piece.parts[0]
    return piece


def _plain_value(pending: deque[Lexeme]) -> str | None:
    """An option's `<value>` of only words. On one line it keeps its spaces, as it may go inside a string."""
    words = list(takewhile(lambda lexeme: lexeme.kind not in ("open", "close", "comment"), pending))
    if (end := pending[len(words)]).kind != "close":
        return None
    inside = "".join(word.gap + word.text for word in words) + end.gap
    if any("\n" in lexeme.gap for lexeme in (*words, end)):
        inside = "".join(" " * bool(word.gap) + word.text for word in words).lstrip()
        if len(inside) > WIDTH:
            return None
    for _ in range(len(words) + 1):
        pending.popleft()
    return f"<{inside}>"
