"""The holes of an incomplete description: `[a | b]`, `[3..5]`, `["A2".."C5"]`, `[#]` and `[?]`.

To the grammar, square brackets and bars are letters. As in Ludii, a choice is made in the text before defines
are expanded, so an alternative may be any run of terms, and a hole in a define has one value in all its uses.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile
from typing import TypeAlias

from ludemes.errors import LudemeError, Place
from ludemes.syntax.limits import MAX_NESTING, too_deep
from ludemes.syntax.nodes import Node, Word
from ludemes.syntax.ranges import continues_range, expand_range
from ludemes.syntax.terms import Group, LabelTerm, Term, spell

_SIGN = re.compile(r"[\[\]|]")
_PIECE = re.compile(r"[\[\]|]|[^\[\]|]+")
_GLUED = re.compile(r"[^\[\]|]\[|\][^\[\]|]")
_UNKNOWN = ([Word("#")], [Word("?")])
_MARKER = "hole at "
"""No written word has a space."""


@dataclass(frozen=True, order=True)
class Gap:
    """A hole, which is known by where it is written."""

    line: int
    column: int
    written: str = field(compare=False)
    lead: str = field(compare=False)
    """The start of the ludeme round it, with any label: `(place "Disc" count:`."""
    choices: tuple[str, ...] = field(compare=False)
    """What it lists. An open hole, `[#]`, lists nothing."""
    place: Place = field(compare=False, repr=False)

    @property
    def owner(self) -> str | None:
        """The head of the ludeme round it. That of a hole in a define, or in a call of one, is not known."""
        head = self.lead.partition(" ")[0].removeprefix("(")
        return None if head in ("", "define") or head.startswith('"') else head

    @property
    def branches(self) -> bool:
        """Whether the choice may decide which other holes are reached. That of a range cannot."""
        return " | " in self.written

    @property
    def marker(self) -> Word:
        """What stands for an open hole in a tree."""
        return Word(f"{_MARKER}{self.line},{self.column}", self.place)


def is_marker(node: Node) -> bool:
    return isinstance(node, Word) and node.text.startswith(_MARKER)


@dataclass(frozen=True)
class _Brackets:
    place: Place
    alternatives: list[list[Term | _Brackets]]


Chooser: TypeAlias = Callable[[Gap], int]


def resolve_holes(group: Group, choose: Chooser, owner: Group | None = None) -> Group:
    """Replaces each choice by the alternative chosen, and each open hole by its marker.

    `choose` is told of every hole that is reached, open ones too. `owner` is the ludeme round a list.
    """
    owner = group if group.bracket == "(" else owner
    items = _bracketed(group.terms)
    first = items[0] if items and group.bracket == "(" else None
    if isinstance(first, _Brackets) and any(each in _UNKNOWN for each in first.alternatives):
        raise LudemeError("a ludeme's name cannot be an open hole", first.place, "write [#] for all of it")
    return group.holding(list(_settled(items, choose, owner)))


def _settled(items: Sequence[Term | _Brackets], choose: Chooser, owner: Group | None) -> Iterator[Term]:
    for before, item in pairwise([None, *items]):
        if isinstance(item, Group):
            yield resolve_holes(item, choose, owner)
        elif isinstance(item, _Brackets):
            lead = _lead(owner) + (spell([before]) if isinstance(before, LabelTerm) else "")
            yield from _chosen(item, choose, owner, lead)
        elif item is not None:
            yield item


def _chosen(hole: _Brackets, choose: Chooser, owner: Group | None, lead: str) -> Iterator[Term]:
    def gap(place: Place, written: str, choices: Sequence[Sequence[Term | _Brackets]]) -> Gap:
        return Gap(place.line, place.column, written, lead, tuple(map(_spelt, choices)), place)

    taken, place = hole.alternatives[0], hole.place
    if len(hole.alternatives) == 1 and (span := _range(taken, place)):
        members = expand_range(span)
        yield members[choose(gap(place, f"[{span.text}]", [[member] for member in members]))]
        return
    if len(hole.alternatives) > 1 or taken not in _UNKNOWN:
        taken = hole.alternatives[choose(gap(place, _spelt([hole]), hole.alternatives))]
        place = (taken[0].place if taken else None) or place
    if taken in _UNKNOWN:
        choose(unknown := gap(place, f"[{_spelt(taken)}]", ()))
        yield unknown.marker
    else:
        yield from _settled(taken, choose, owner)


def _range(items: Sequence[Term | _Brackets], place: Place) -> Word | None:
    terms = [item for item in items if not isinstance(item, Group | _Brackets)]
    has_dots = any(isinstance(term, Word) and ".." in term.text for term in terms)
    if has_dots and len(terms) == len(items) and all(continues_range(*pair) for pair in pairwise(terms)):
        return Word("".join(spell([term]) for term in terms), place)
    return None


def _bracketed(terms: Sequence[Term]) -> list[Term | _Brackets]:
    """The terms, with those between square brackets gathered."""
    outermost: list[Term | _Brackets] = []
    opened: list[_Brackets] = []
    for term in (piece for whole in terms for piece in _pieces(whole)):
        items = opened[-1].alternatives[-1] if opened else outermost
        if not isinstance(term, Word) or term.text not in ("[", "|", "]") or term.place is None:
            items.append(term)
        elif term.text == "[":
            if len(opened) == MAX_NESTING:
                raise too_deep(term.place)
            opened.append(_Brackets(term.place, [[]]))
            items.append(opened[-1])
        elif not opened:
            raise LudemeError(f'this "{term.text}" is in no hole', term.place, "write a choice as [a | b]")
        elif term.text == "|":
            opened[-1].alternatives.append([])
        elif (closed := opened.pop()).alternatives == [[]]:
            raise LudemeError("this hole is empty", closed.place, "write [#] for what is not known")
    if opened:
        remedy = 'add the missing "]" before the end of the ludeme or list that it is in'
        raise LudemeError('this "[" is never closed', opened[-1].place, remedy)
    return outermost


def _pieces(term: Term) -> Iterator[Term]:
    if not isinstance(term, Word | LabelTerm) or term.place is None or not _SIGN.search(term.text):
        yield term
        return
    if _GLUED.search(term.text):
        remedy = "a hole stands for whole words: write [P1 | P2], not P[1 | 2]"
        raise LudemeError(f"{term.text} has a hole inside a word", term.place, remedy)
    for found in _PIECE.finditer(term.text):
        place = replace(term.place, column=term.place.column + found.start())
        if isinstance(term, LabelTerm) and found.end() == len(term.text):
            if _SIGN.match(found[0]):
                raise LudemeError("a label cannot be a hole", place, "write [one:1 | other:1]")
            yield LabelTerm(found[0], place, term.attached)
        else:
            yield Word(found[0], place)


def _lead(owner: Group | None) -> str:
    if owner is None:
        return ""

    def is_plain(term: Term) -> bool:
        return not isinstance(term, Group | LabelTerm) and not (isinstance(term, Word) and "[" in term.text)

    return f"({spell(takewhile(is_plain, owner.terms))} "


def _spelt(items: Sequence[Term | _Brackets]) -> str:
    return spell(
        Word(f"[{' | '.join(map(_spelt, item.alternatives))}]") if isinstance(item, _Brackets) else item
        for item in items
    )
