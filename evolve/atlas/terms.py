"""What a game's rules are made of. It needs only the syntax, so unsupported games have terms too."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from evolve.novelty.likeness import Terms
from ludemes.catalogue import vocabulary
from ludemes.syntax import Call, Labelled, Node, Word, parts_of

NUMBER_WEIGHT = 0.5
"""A number tells a size or a site more often than a kind of rule."""


def terms_of(game: Call) -> tuple[Terms, frozenset[str]]:
    """Its ludemes, their words and their pairs of parent and child; and its ludemes alone.

    A term counts once, as its repeats mostly tell how often a define was used.
    """
    terms: dict[str, float] = {}
    names = set()
    waiting = [_named(game)]
    while waiting:
        name, arguments = waiting.pop()
        names.add(name)
        terms[name] = 1
        for label, part in _members(arguments, ""):
            if isinstance(part, Call):
                waiting.append(_named(part))
                terms[f"{name} > {waiting[-1][0]}"] = 1
            elif isinstance(part, Word):
                terms[f"{name}: {label}{part.text}"] = 1 if part.text[:1].isalpha() else NUMBER_WEIGHT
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
