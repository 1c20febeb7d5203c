"""Formatting a file as it is written: nothing is expanded, and only white space changes."""

from __future__ import annotations

import re
from collections import deque
from contextlib import suppress
from itertools import takewhile, zip_longest
from statistics import mode

from ludemes.errors import LudemeError, Place
from ludemes.syntax.decoding import decode
from ludemes.syntax.layout import WIDTH, Block, lay_out, trimmed
from ludemes.syntax.lexemes import Lexeme, lexemes
from ludemes.syntax.limits import check_length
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
    whole = Block("")
    _fill(whole, pending, is_file=True)
    lines, was_long = [whole.atop] if whole.atop else [], False
    for block in whole.parts:
        lines += [""] * (was_long and "" not in block.above[:1]) + list(block.above)
        own = lay_out(block)
        lines, was_long = lines + own, len(own) > 1
    return trimmed([*lines, *whole.below])


def _fill(group: Block, pending: deque[Lexeme], *, is_file: bool = False) -> None:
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
                parts.append(Block(lexeme.text, above=notes))
            else:
                parts[-1].opening += lexeme.gap + lexeme.text
            notes = []
        else:
            block = _term(pending)
            in_column = in_column and breaks > 0 and block.closing == ")"
            follows_label = previous == "label" and not is_file and (len(parts) > 1 or group.opening != "(")
            is_bound = lexeme.touches or lexeme.kind == "stars" or follows_label
            gap = " " if lexeme.touches is False else ""
            if not (is_bound and previous != "comment" and _join(parts, gap, block)):
                block.above = notes
                parts.append(block)
            notes = []
        previous = lexeme.kind
    group.below, group.is_column = notes, in_column and len(parts) > 1


def _join(parts: list[Block], gap: str, block: Block) -> bool:
    """Makes `block` one with the last of `parts`, unless comments keep them apart."""
    last = parts[-1]
    if last.closing and not block.closing:
        last.suffix += gap + block.opening
    elif not block.closing and not last.opening.endswith(":"):
        last.opening += gap + block.opening
    elif last.must_break:
        return False
    else:
        block.prefix, block.above = last.flat + gap, last.above
        parts[-1] = block
    return True


def _term(pending: deque[Lexeme]) -> Block:
    first = pending.popleft()
    block = Block(first.text)
    if first.kind != "open":
        return block
    if first.text == "<" and (value := _plain_value(pending)):
        return Block(value)
    _fill(block, pending)
    block.closing = pending.popleft().text
    head = block.parts[0] if block.parts else None
    if block.opening == "(" and head and head.is_atom and not (block.atop or any(head.above)):
        block.opening, block.atop = f"({head.opening}", head.beside
        del block.parts[0]
    return block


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
