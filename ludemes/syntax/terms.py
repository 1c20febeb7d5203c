"""A description as written, and while it is being expanded.

Ludii expands text, so a define or an option may stand for any run of terms: a ludeme's head, a label
without its value, half of a word. Terms are therefore looser than nodes, which are built from them last.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from ludemes.errors import LudemeError, Place
from ludemes.syntax.limits import MAX_EXPANDED_SIZE, MAX_NESTING, too_deep, too_large
from ludemes.syntax.nodes import Text, Word

_NAMING_HEADS = ("game", "match", "instance")
_CLOSING = {"(": ")", "{": "}"}


@dataclass(frozen=True, slots=True)
class LabelTerm:
    """`text:`. It is `attached` when no space follows, and then makes one define argument with its value."""

    text: str
    place: Place | None
    attached: bool


class Group:
    """Terms between `(` and `)`, or `{` and `}`. None can be made that breaks the limits."""

    __slots__ = ("_strings", "bracket", "depth", "place", "size", "terms")

    def __init__(self, bracket: str, terms: Sequence[Term], place: Place | None) -> None:
        self.bracket, self.terms, self.place = bracket, terms, place
        self._strings: frozenset[str] | None = None
        depth, size = 0, 1
        for term in terms:
            if isinstance(term, Group):
                size += term.size
                if term.depth > depth:
                    depth = term.depth
            else:
                size += len(term.text) + 1
        self.depth: int = depth + 1
        self.size: int = size
        if depth > MAX_NESTING:  # a whole file is a group too, and does not count
            raise too_deep(place)
        if size > MAX_EXPANDED_SIZE:
            raise too_large(place)

    def holding(self, terms: Sequence[Term]) -> Group:
        """The same brackets round other terms."""
        return Group(self.bracket, terms, self.place)

    @property
    def head(self) -> str | None:
        """The word after the `(`, if there is one."""
        first = self.terms[0] if self.terms and self.bracket == "(" else None
        return first.text if isinstance(first, Word) else None

    @property
    def name(self) -> Term | None:
        """The "Name" of `(game "Name" ...)` and its kind, which never calls a define."""
        return self.terms[1] if self.head in _NAMING_HEADS and len(self.terms) > 1 else None

    @property
    def strings(self) -> frozenset[str]:
        """The strings at any depth that could call a define."""
        if self._strings is None:
            found: set[str] = set()
            name = self.name
            for term in self.terms:
                if isinstance(term, Group):
                    found |= term.strings
                elif isinstance(term, Text) and term is not name:
                    found.add(term.text)
            self._strings = frozenset(found)
        return self._strings


Atom: TypeAlias = Word | Text | LabelTerm
Term: TypeAlias = Word | Text | LabelTerm | Group
Filling: TypeAlias = Callable[[re.Match[str]], Sequence[Term] | None]


def checked_size(size: int, terms: Iterable[Term], place: Place | None) -> int:
    """`size` plus that of `terms`. Checking it step by step stops a runaway expansion before it is built."""
    size += sum(term.size if isinstance(term, Group) else len(term.text) + 1 for term in terms)
    if size > MAX_EXPANDED_SIZE:
        raise too_large(place)
    return size


def atoms(group: Group) -> Iterator[Atom]:
    """Every word, string and label, in written order."""
    pending = list(reversed(group.terms))
    while pending:
        term = pending.pop()
        if isinstance(term, Group):
            pending += reversed(term.terms)
        else:
            yield term


def flattened(terms: Iterable[Term]) -> Iterator[Atom]:
    """In written order, with each bracket as a word."""
    for term in terms:
        if isinstance(term, Group):
            yield Word(term.bracket, term.place)
            yield from flattened(term.terms)
            yield Word(_CLOSING[term.bracket], term.place)
        else:
            yield term


def regrouped(group: Group) -> Group:
    """Pairs all the brackets afresh, where some of them are words."""
    openers: list[Word] = []
    levels: list[list[Term]] = [[]]
    for atom in flattened(group.terms):
        if isinstance(atom, Word) and atom.text in _CLOSING:
            openers.append(atom)
            levels.append([])
        elif isinstance(atom, Word) and atom.text in _CLOSING.values():
            if not openers or _CLOSING[openers[-1].text] != atom.text:
                raise _unpaired(atom)
            opener, inside = openers.pop(), levels.pop()
            levels[-1].append(Group(opener.text, inside, opener.place))
        else:
            levels[-1].append(atom)
    if openers:
        raise _unpaired(openers[-1])
    return group.holding(levels[0])


def _unpaired(bracket: Word) -> LudemeError:
    remedy = "use the value that opens a bracket and the one that closes it equally often"
    return LudemeError("the brackets do not pair up once the options are filled in", bracket.place, remedy)


def spell(terms: Iterable[Term]) -> str:
    """Terms as text on one line."""
    parts = []
    for term in terms:
        if isinstance(term, Group):
            parts.append(term.bracket + spell(term.terms) + (") " if term.bracket == "(" else "} "))
        elif isinstance(term, LabelTerm):
            parts.append(f"{term.text}:")
        else:
            parts.append(f'"{term.text}" ' if isinstance(term, Text) else f"{term.text} ")
    return "".join(parts).rstrip()


def substitute(
    group: Group, marker: re.Pattern[str], filling: Filling, done: dict[Group, Group] | None = None
) -> Group:
    """Replaces each marker by its filling, inside words and strings too. A filling of None leaves it.

    `done` holds what each group became: one that has been doubled again and again is filled only once.
    """
    done = {} if done is None else done
    terms: list[Term] = []
    changed, size = False, 0
    for term in group.terms:
        if isinstance(term, Group):
            if (inner := done.get(term)) is None:
                inner = done[term] = substitute(term, marker, filling, done)
            filled: list[Term] = [inner]
        elif marker.search(term.text):
            filled = _fill(term, marker, filling)
        else:
            terms.append(term)
            continue
        if len(filled) != 1 or filled[0] is not term:
            changed, size = True, checked_size(size, filled, term.place)
        terms += filled
    return group.holding(terms) if changed else group


def _fill(atom: Atom, marker: re.Pattern[str], filling: Filling) -> list[Term]:
    pieces: list[Sequence[Term]] = []
    done = size = 0
    for found in marker.finditer(atom.text):
        if (value := filling(found)) is not None:
            pieces += [Word(atom.text[done : found.start()], atom.place)], value
            done, size = found.end(), checked_size(size, value, atom.place)
    pieces.append([Word(atom.text[done:], atom.place)])
    if isinstance(atom, Word):
        return _join(pieces)
    # Even pieces are the atom's own text, whose spaces count.
    text = "".join(
        piece[0].text if at % 2 == 0 and isinstance(piece[0], Word) else spell(piece)
        for at, piece in enumerate(pieces)
    )
    return [Text(text, atom.place) if isinstance(atom, Text) else LabelTerm(text, atom.place, atom.attached)]


def _join(pieces: list[Sequence[Term]]) -> list[Term]:
    """Runs pieces together with no space between, so that `P` and `1` make `P1`."""
    terms: list[Term] = []
    for piece in pieces:
        if not piece or (isinstance(first := piece[0], Word) and not first.text):
            continue
        last = terms[-1] if terms else None
        if isinstance(last, Word) and isinstance(first, Word):
            terms[-1:] = Word(last.text + first.text, last.place), *piece[1:]
        else:
            terms += piece
    return terms
