"""Expanding defines: `"Name"` and `("Name" arguments...)`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from ludemes.errors import LudemeError
from ludemes.syntax.limits import MAX_DEFINE_ROUNDS, MAX_EXPANDED_SIZE, MAX_NESTED_CALLS, too_large
from ludemes.syntax.nodes import Text, Word
from ludemes.syntax.ranges import continues_range
from ludemes.syntax.terms import Group, LabelTerm, Term, atoms, checked_size, substitute

_PARAMETER = re.compile(r"#([1-9])")
_NO_ARGUMENT = [Word("~")]
_Expansions: TypeAlias = dict[Group | None, tuple[Sequence[Term], int]]
"""What each group became, or a bare call under None, and its size. With it, doubling meets the limit quickly."""


@dataclass(frozen=True, slots=True)
class Define:
    """`(define "Name" body...)`."""

    name: Text
    body: Group
    parameters: int
    """How many are filled: Ludii stops at the first number that the body lacks."""

    def filled(self, arguments: Sequence[Sequence[Term]]) -> Sequence[Term]:
        def filling(found: re.Match[str]) -> Sequence[Term] | None:
            number = int(found[1])
            if number > self.parameters:
                return None
            given = arguments[number - 1] if number <= len(arguments) else []
            return [] if given == _NO_ARGUMENT else given

        return (substitute(self.body, _PARAMETER, filling) if self.parameters else self.body).terms


def take_defines(group: Group, defines: dict[str, Define]) -> Group:
    """Moves the defines out of `group`, at any depth. Of two with one name, the first counts."""
    terms: list[Term] = []
    for term in group.terms:
        if not isinstance(term, Group) or not term.strings:
            terms.append(term)
        elif term.head == "define" and len(term.terms) > 1 and isinstance(name := term.terms[1], Text):
            body = Group("{", term.terms[2:], term.place)
            numbers = {int(digit) for atom in atoms(body) for digit in _PARAMETER.findall(atom.text)}
            defines.setdefault(name.text, Define(name, body, min(set(range(1, 11)) - numbers) - 1))
        else:
            terms.append(take_defines(term, defines))
    return group.holding(terms)


def expand_defines(body: Group, local: dict[str, Define], library: Callable[[str], Define | None]) -> Group:
    """Expands every call, then any defines that the expansion itself brought in."""
    for _ in range(MAX_DEFINE_ROUNDS):
        body, local = _expand_calls(body, local, library), {}
        body = take_defines(body, local)
        if not local:
            return body
    raise _endless(next(iter(local.values())))


def _expand_calls(body: Group, local: dict[str, Define], library: Callable[[str], Define | None]) -> Group:
    """Expands one define at a time, the file's own in written order before the library's.

    The order shows: a define that stands for two terms is two arguments of any call expanded after it.
    """

    def find(name: str) -> Define | None:
        return local.get(name) or library(name)

    harmless: set[str] = set()
    for _ in range(MAX_DEFINE_ROUNDS):
        due: Iterable[Define] = local.values()
        if body.strings.isdisjoint(local):
            due = [define for name in sorted(body.strings) if (define := library(name))]
            if not due:
                return body
        for define in due:
            if define.name.text in body.strings:
                _refuse_cycles(define, find, harmless)
                body = _expand_fully(body, define)
    raise _endless(next(iter(due)))


def _expand_fully(body: Group, define: Define) -> Group:
    nested = 0
    for depth in range(MAX_DEFINE_ROUNDS):
        done: _Expansions = {}
        body = _expand_outermost(body, define, done)
        if define.name.text not in body.strings:
            return body
        if depth and (nested := nested + len(done)) > MAX_NESTED_CALLS:
            raise _endless(define, f"{MAX_NESTED_CALLS:,} calls inside its own")
    raise _endless(define)


def _expand_outermost(group: Group, define: Define, done: _Expansions) -> Group:
    terms: list[Term] = []
    name, title, size = define.name.text, group.name, 0
    for term in group.terms:
        if isinstance(term, Text) and term.text == name and term is not title:
            call = None
        elif isinstance(term, Group) and name in term.strings:
            call = term
        else:
            terms.append(term)
            continue
        if call not in done:
            if call is None:
                expansion = define.filled([])
            elif call.bracket == "(" and call.terms[0] == define.name:
                expansion = define.filled(_arguments(call.terms[1:]))
            else:
                expansion = [_expand_outermost(call, define, done)]
            done[call] = expansion, checked_size(0, expansion, term.place)
        expansion, added = done[call]
        if (size := size + added) > MAX_EXPANDED_SIZE:
            raise too_large(term.place)
        terms += expansion
    return group.holding(terms)


def _arguments(terms: Sequence[Term]) -> list[list[Term]]:
    """Each term is an argument, except that `label:value` is one, and so is a range."""
    arguments: list[list[Term]] = []
    for term in terms:
        last = arguments[-1][-1] if arguments else None
        if last and (last.attached if isinstance(last, LabelTerm) else continues_range(last, term)):
            arguments[-1].append(term)
        else:
            arguments.append([term])
    return arguments


def _refuse_cycles(first: Define, find: Callable[[str], Define | None], harmless: set[str]) -> None:
    """Raises if `first` leads to a define that uses itself. `harmless` holds those already cleared."""
    path = [(first, sorted(first.body.strings))]
    while path:
        define, uses = path[-1]
        if not uses or define.name.text in harmless:
            harmless.add(define.name.text)
            path.pop()
        elif used := find(uses.pop()):
            names = [step.name.text for step, _ in path]
            if used.name.text in names:
                cycle = [*names[names.index(used.name.text) :], used.name.text]
                raise LudemeError(
                    f'the define "{used.name.text}" uses itself: '
                    + " -> ".join(f'"{name}"' for name in cycle),
                    next(atom.place for atom in atoms(define.body) if atom == used.name),
                    "defines cannot recurse; if the string names a piece or a region, rename the define",
                )
            if len(path) > MAX_DEFINE_ROUNDS:
                raise _endless(first)
            path.append((used, sorted(used.body.strings)))


def _endless(define: Define, limit: str = f"{MAX_DEFINE_ROUNDS} nested defines") -> LudemeError:
    return LudemeError(
        f'expanding "{define.name.text}" passes the limit of {limit}',
        define.name.place,
        "look for a define that is passed to itself as an argument",
    )
