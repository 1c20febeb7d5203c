"""Ludii's house style: where lines break, for nodes and for source text alike."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

WIDTH = 90
_LEAST_ROOM = 50
"""Deeply indented lines may run past the width, or they would hold one word each."""
_INDENT = "    "
_SECTIONS = frozenset(
    {"(game", "(match", "(equipment", "(rules", "(metadata", "(info", "(option", "(rulesets"}
)
"""These give each part a line, however short they are."""


@dataclass
class Block:
    """A word or string, or brackets and their contents. It must not change once `flat` has been read."""

    opening: str
    """All of an atom; or a bracket, with the head that follows a `(`."""
    parts: list[Block] = field(default_factory=list)
    closing: str = ""
    prefix: str = ""
    """What must stay just before it, such as a label."""
    suffix: str = ""
    above: Sequence[str] = ()
    """Comments on the lines before it. An empty one is a blank line."""
    beside: str = ""
    """The comment that ends its last line."""
    atop: str = ""
    """The comment that ends the line of its opening bracket."""
    below: Sequence[str] = ()
    """Comments on the lines before its closing bracket."""
    is_column: bool = False
    """Whether it is a list that was written with a line for each ludeme, and so stays."""

    @cached_property
    def flat(self) -> str:
        """On one line, without comments."""
        gap = " " if self.parts and len(self.opening) > 1 else ""
        inside = " ".join(part.flat for part in self.parts)
        return f"{self.prefix}{self.opening}{gap}{inside}{self.closing}{self.suffix}"

    @cached_property
    def must_break(self) -> bool:
        if self.is_column or self.atop or any(self.below):
            return True
        return any(part.must_break or part.beside or any(part.above) for part in self.parts)

    @property
    def is_atom(self) -> bool:
        return not self.closing and not self.prefix


def lay_out(block: Block, indent: str = "") -> list[str]:
    """The block's lines, less the comments above it."""
    return _remarked(_lines(block, indent, "", "", spread=False), block.beside)


def _lines(block: Block, indent: str, before: str, after: str, *, spread: bool) -> list[str]:
    """With `before` ahead of the block on its first line, and `after` ending its last."""
    parts, line = block.parts, indent + before + block.flat + after
    spread = spread or (block.opening in _SECTIONS and not all(part.is_atom for part in parts))
    fits = len(line) - _overhang(block) <= _margin(indent) and not spread
    if (fits or not parts) and not block.must_break:
        return [line]

    opening, closing = before + block.prefix + block.opening, block.closing + block.suffix + after
    remark = block.atop
    if block.closing == ")" and block.opening != "(" and not remark:
        leading = parts[: _leading(block, _margin(indent) - len(indent + opening))]
        opening = " ".join([opening, *(part.flat for part in leading)])
        parts, remark = parts[len(leading) :], leading[-1].beside if leading else ""
        if not remark and not any(block.below):
            if not parts:
                return [indent + opening + closing]
            if len(parts) == 1 and parts[0].opening == "{" and not (any(parts[0].above) or parts[0].beside):
                return _lines(parts[0], indent, opening + " ", closing, spread=spread)

    inner = indent + _INDENT
    is_table = block.opening == "{" and all(map(_is_data, parts))
    body = _filled(parts, inner) if is_table else _stacked(parts, inner)
    return [
        *_remarked([indent + opening], remark),
        *trimmed(body + _notes(block.below, inner)),
        indent + closing,
    ]


def trimmed(lines: list[str]) -> list[str]:
    """Without blank lines at either end."""
    written = [at for at, line in enumerate(lines) if line]
    return lines[written[0] : written[-1] + 1] if written else []


def _leading(call: Block, room: int) -> int:
    """How many parts stay on the head's line: keywords and names, the test of an `if`, an option's `args:`."""
    count = 0
    for part in call.parts:
        room -= len(part.flat) + 1
        is_test = call.opening == "(if" and count == 0 and len(call.parts) > 1
        belongs = part.is_atom or is_test or (call.opening == "(option" and part is not call.parts[-1])
        # A lone string is as long on a line of its own, so it stays.
        has_room = room >= 2 or (part.is_atom and len(call.parts) == 1)
        if not (belongs and has_room) or any(part.above) or part.must_break:
            break
        count += 1
        if is_test or part.beside:
            break
    return count


def _overhang(block: Block) -> int:
    """An option's items read best as rows, so their descriptions may pass the margin."""
    return sum(len(last.flat) for last in block.parts[-1:] if block.opening == "(item" and _is_string(last))


def _stacked(parts: Iterable[Block], indent: str) -> list[str]:
    return [line for part in parts for line in (*_notes(part.above, indent), *lay_out(part, indent))]


def _filled(items: Iterable[Block], indent: str) -> list[str]:
    lines: list[str] = []
    is_open = False
    for item in items:
        if is_open and not item.above and len(lines[-1]) + 1 + len(item.flat) <= _margin(indent):
            lines[-1] += " " + item.flat
        else:
            lines += [*_notes(item.above, indent), indent + item.flat]
        _remarked(lines, item.beside)
        is_open = not item.beside
    return lines


def _notes(comments: Iterable[str], indent: str) -> list[str]:
    return [comment and indent + comment for comment in comments]


def _remarked(lines: list[str], comment: str) -> list[str]:
    if comment:
        lines[-1] += "  " + comment
    return lines


def _margin(indent: str) -> int:
    return max(WIDTH, len(indent) + _LEAST_ROOM)


def _is_string(block: Block) -> bool:
    return block.opening.startswith('"')


def _is_data(block: Block) -> bool:
    """An atom, or a short list of words such as a point: many go on a line."""
    if block.opening != "{" or block.prefix or block.must_break:
        return block.is_atom
    return len(block.parts) <= 4 and all(part.is_atom and not _is_string(part) for part in block.parts)
