"""Finding a ludeme in a game, by its name or by a pattern with wildcards."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TypeAlias

from ludemes.catalogue import Ludeme, Value, bind, library, to_syntax, walk
from ludemes.catalogue.vocabulary import ludii_words
from ludemes.errors import LudemeError, did_you_mean
from ludemes.syntax import (
    Braces,
    Call,
    Labelled,
    Node,
    Text,
    Word,
    descendants,
    parse_node,
    parts_of,
    substituted,
)
from ludemes.variation.values import ludemes_in

_ANY, _REST, _WITHIN = Word("_"), Word("___"), "containing"
_is_figure = re.compile(r"-?[\d.]+").fullmatch
_QUOTED = r'("[^"]*")'

Spelled: TypeAlias = tuple[tuple[str, Node], ...]
"""The nodes that a pattern matches without a wildcard, each with the head of the ludeme round it."""


@dataclass(frozen=True)
class Occurrence:
    node: Node
    spelled: Spelled


class _AnyFigure(Word):
    """Matches any number, and is spelled with its own text for a head."""


def check_pattern(text: str) -> None:
    """Raises a ValueError that says what is wrong, since a misspelt pattern would quietly match nothing."""
    _choices(text)


def occurrences(text: str, value: Value) -> list[Occurrence]:
    found = []
    for choice in _choices(text):
        for ludeme in _ludemes(value):
            if isinstance(choice, str):
                if _name(ludeme.form) == choice or ludeme.form == choice:
                    found.append(Occurrence(to_syntax(ludeme), ()))
            elif ludeme.form.partition(" ")[0] == choice.head:
                node = to_syntax(ludeme)
                if (spelled := _match(choice, node)) is not None:
                    found.append(Occurrence(node, spelled))
    return found


def readings(call: Call) -> frozenset[Ludeme]:
    """The ludemes that it could be, since the same text may be one of several kinds."""
    found = set()
    for signature in library().signatures:
        if signature.head == call.head:
            with suppress(LudemeError):
                found.add(bind(call, signature.ludeme))
    return frozenset(found)


def has_figures(text: str) -> bool:
    calls = (choice for choice in _choices(text) if isinstance(choice, Call))
    return any(_loosened(call) != call for call in calls)


def figures_to_meet(text: str, rules: Node) -> list[tuple[Word, str]]:
    """The numbers by which the rules miss a pattern, each with the pattern's own.

    They are those of the first ludeme that comes near, and of others that have the same. If none comes near, names
    are overlooked too, since a borrowed part's are repaired later.
    """
    calls = [choice for choice in _choices(text) if isinstance(choice, Call)]
    nodes = [node for node in descendants(rules) if isinstance(node, Call)]
    pairs = [(call, node) for node in nodes for call in calls if call.head == node.head]
    if any(_match(call, node) is not None for call, node in pairs):
        return []
    for any_name in (False, True):
        matches = filter(None, (_match(_loosened(call, any_name), node) for call, node in pairs))
        near = [
            [(w, head) for head, w in each if isinstance(w, Word) and _is_figure(head)] for each in matches
        ]
        if near:
            return [change for changes in near if changes == near[0] for change in changes]
    return []


@cache
def _loosened(pattern: Node, any_name: bool = False) -> Node:
    def loosen(node: Node) -> Node:
        if isinstance(node, Word) and _is_figure(node.text):
            return _AnyFigure(node.text)
        return _ANY if any_name and isinstance(node, Text) else node

    return substituted(pattern, loosen)


@lru_cache(maxsize=8)
def _ludemes(value: Value) -> tuple[Ludeme, ...]:
    return tuple(node for root in ludemes_in(value) for node in walk(root))


def _name(form: str) -> str:
    """`move Slide` is a `slide` that the player chooses."""
    effect = form.removeprefix("move ")
    return effect[:1].lower() + effect[1:]


def _match(pattern: Node, node: Node, head: str = "") -> Spelled | None:
    """None if it does not match. `head` is that of the ludeme round the node."""
    if pattern == _ANY:
        return ()
    inner: Spelled | None
    match pattern, node:
        case _AnyFigure(wanted), Word(figure) if _is_figure(figure):
            return ((wanted, node),)
        case Call(name, (inside,)), _ if name == _WITHIN:
            tries = (_match(inside, part, around) for around, part in _placed(node, head))
            return next((found for found in tries if found is not None), None)
        case Call(), Call() if pattern.head == node.head:
            inner = _match_arguments(pattern.arguments, node.arguments, node.head)
        case Braces(), Braces():
            inner = _match_arguments(pattern.items, node.items, head)
        case Labelled(), Labelled() if pattern.label == node.label:
            inner = _match(pattern.value, node.value, head)
        case _:
            inner = () if pattern == node else None
    return None if inner is None else ((head, node), *inner)


def _placed(node: Node, head: str) -> Iterator[tuple[str, Node]]:
    yield head, node
    for part in parts_of(node):
        yield from _placed(part, node.head if isinstance(node, Call) else head)


def _match_arguments(patterns: Sequence[Node], nodes: Sequence[Node], head: str) -> Spelled | None:
    # By how many nodes the patterns so far can account for. Trying each way in turn could take for ever.
    reached: dict[int, Spelled] = {0: ()}
    for pattern in patterns:
        if pattern == _REST and reached:
            reached = dict.fromkeys(range(min(reached), len(nodes) + 1), reached[min(reached)]) | reached
        else:
            reached = {
                at + 1: spelled + found
                for at, spelled in reached.items()
                if at < len(nodes) and (found := _match(pattern, nodes[at], head)) is not None
            }
    return reached.get(len(nodes))


@cache
def _choices(text: str) -> tuple[str | Call, ...]:
    marked = re.sub(rf"{_QUOTED}|\|", lambda found: found[1] or "\0", text)
    return tuple(_choice(" ".join(part.split())) for part in marked.split("\0"))


def _choice(text: str) -> str | Call:
    if not text.startswith("("):
        if text not in _forms():
            hint = did_you_mean(text, _forms()) or "`ludogen grammar` lists their names, such as is Line"
            raise ValueError(f'"{text}" is not a ludeme: {hint}')
        return text
    try:
        node = parse_node(re.sub(rf"{_QUOTED}|\.\.\.|…", lambda found: found[1] or f" {_REST.text} ", text))
    except LudemeError as error:
        raise ValueError(f"{text} cannot be read: {error.message}") from None
    if not isinstance(node, Call) or node.head == _WITHIN:
        raise ValueError(f"{text} must begin with the name of a ludeme")
    _check_words(node)
    if not any(map(_is_wild, descendants(node))) and not readings(node):
        raise ValueError(f"{text} is not a whole ludeme: write ... for the arguments that are left out")
    return node


def _is_wild(node: Node) -> bool:
    return node in (_ANY, _REST) or (isinstance(node, Call) and node.head == _WITHIN)


def _check_words(pattern: Call) -> None:
    for node in descendants(pattern):
        if isinstance(node, Call) and node.head == _WITHIN:
            if len(node.arguments) != 1 or node.arguments[0] == _REST:
                raise ValueError(f"({_WITHIN} ...) takes one pattern")
        elif isinstance(node, Call):
            signatures = [each for each in library().signatures if each.head == node.head]
            if not signatures:
                _refuse(node.head, "a ludeme", {each.head for each in library().signatures})
            labels = {slot.label for each in signatures for slot in each.slots if slot.label}
            for label in (part.label for part in node.arguments if isinstance(part, Labelled)):
                if label not in labels:
                    _refuse(label, f"a label of ({node.head} ...)", labels)
        elif isinstance(node, Labelled) and node.value == _REST:
            raise ValueError(f"write {node.label}:_ for any value")
        elif isinstance(node, Word) and node.text not in _words() and not _is_figure(node.text):
            _refuse(node.text, "a word of the language", _words())


def _refuse(word: str, what: str, choices: set[str]) -> None:
    raise ValueError(f'"{word}" is not {what}: {did_you_mean(word, choices) or "see `ludogen grammar`"}')


@cache
def _forms() -> set[str]:
    return {each.ludeme.form for each in library().signatures} - {""}


@cache
def _words() -> set[str]:
    keywords = {word for each in library().signatures for word in each.keywords}
    return keywords | {_ANY.text, _REST.text} | set(ludii_words())
