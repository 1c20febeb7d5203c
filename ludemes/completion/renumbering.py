"""Changing the numbers in a borrowed part, and in nothing else."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

from ludemes.catalogue import library
from ludemes.catalogue.matching import Matcher
from ludemes.completion.fillers import Filler, nodes_of, with_nodes
from ludemes.completion.open_holes import OpenHole
from ludemes.syntax.nodes import Call, Node, Word, descendants, substituted, unlabelled

Renumbering: TypeAlias = Callable[[Node], Iterable[tuple[Word, str]]]
"""Picks numbers out of some rules, each with what it should become."""

_CONTEXT = 2
"""The ludemes round a hole that a renumbering sees, since the hole may be no more than a number."""


def renumbered(filler: Filler, hole: OpenHole, renumbering: Renumbering) -> Filler | None:
    """None if no number of the filler changes, or if the new ones do not fit their places."""
    nodes = nodes_of(filler)
    # Equal numbers may change differently, so they are told apart by identity.
    changes = {
        id(word): Word(text) for word, text in renumbering(_in_context(nodes, hole)) if word.text != text
    }
    if not changes:
        return None
    matcher, parts = Matcher(library()), []
    for part, node in zip(filler, nodes, strict=True):
        _, changed = unlabelled(substituted(node, lambda each: changes.get(id(each), each)))
        value = matcher.value(changed, part.shapes) if part.shapes else part.value
        if value is None:
            return None
        parts.append(part._replace(value=value))
    return None if tuple(parts) == filler else tuple(parts)


def piece_counts(filler: Filler, hole: OpenHole) -> list[int]:
    """Each number in the filler that says how many pieces a site starts with."""
    nodes = nodes_of(filler)
    own = {id(each) for node in nodes for each in descendants(node)}
    return [int(word.text) for word in _counts(_in_context(nodes, hole)) if id(word) in own]


def recounting(old: int, new: int) -> Renumbering:
    return lambda rules: ((word, str(new)) for word in _counts(rules) if int(word.text) == old)


def _counts(rules: Node) -> Iterator[Word]:
    for node in descendants(rules):
        given: Iterable[Node] = ()
        match node:
            case Call("place", arguments):
                given = (value for label, value in map(unlabelled, arguments) if label == "count")
            case Call("set", (Word("Count"), amount, *_)):
                given = (amount,)
        yield from (each for each in given if isinstance(each, Word) and each.text.isdecimal())


def _in_context(nodes: list[Node], hole: OpenHole) -> Node:
    return with_nodes(hole.around[-_CONTEXT:][0], {hole.marker: nodes})
