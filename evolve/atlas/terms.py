"""What a game's rules are made of. It needs only the syntax, so unsupported games have terms too."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cache

from ludemes.catalogue import vocabulary
from ludemes.syntax.nodes import Call, Labelled, Node, Word, parts_of


def terms_of(game: Call) -> tuple[Counter[str], frozenset[str]]:
    """Its ludemes, their words and their pairs of parent and child; and its ludemes alone."""
    terms: Counter[str] = Counter()
    names = set()
    waiting = [_named(game)]
    while waiting:
        name, arguments = waiting.pop()
        names.add(name)
        terms[name] += 1
        for label, part in _members(arguments, ""):
            if isinstance(part, Word):
                terms[f"{name}: {label}{part.text}"] += 1
            elif isinstance(part, Call):
                waiting.append(_named(part))
                terms[f"{name} > {waiting[-1][0]}"] += 1
    return terms, frozenset(names)


def _named(call: Call) -> tuple[str, tuple[Node, ...]]:
    """Its head and fixed words, such as "is Line", and the arguments that follow them."""
    name, rest = call.head, call.arguments
    while rest and isinstance(rest[0], Word) and f"{name} {rest[0].text}" in _names():
        name, rest = f"{name} {rest[0].text}", rest[1:]
    return name, rest


def _members(parts: tuple[Node, ...], label: str) -> Iterator[tuple[str, Node]]:
    for part in parts:
        if isinstance(part, Word | Call):
            yield label, part
        else:
            yield from _members(parts_of(part), f"{part.label}:" if isinstance(part, Labelled) else label)


@cache
def _names() -> frozenset[str]:
    return frozenset(
        " ".join((form.head, *form.keywords[:length]))
        for form in vocabulary.forms(vocabulary.all_kinds())
        for length in range(1, len(form.keywords) + 1)
    )
