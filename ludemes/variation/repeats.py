"""Rules that a game has several copies of. They change together, and are written out as one define."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, count
from string import digits

from ludemes.catalogue import Ludeme, Path, paths, size, to_syntax
from ludemes.syntax import format_node
from ludemes.syntax.nodes import Braces, Call, Labelled, Node, Text, descendants, substituted
from ludemes.variation.points import CACHED_GAMES, MutationPoint, mutation_points

LEAST_SIZE = 4
"""Copies of fewer ludemes, such as `(is Empty (to))`, are common phrases and not one rule."""
_SIGNS = {
    "+": "Sum", "-": "Difference", "*": "Product", "/": "Quotient", "%": "Remainder", "^": "Power",
    "=": "Equal", "!=": "Unequal", "<": "Less", "<=": "AtMost", ">": "More", ">=": "AtLeast",
}  # fmt: skip
_FILLERS = ("Move", "Is", "If", "And", "Or", "Apply", "Who", "Then", "Last", "True", "False")
_USUAL_WORDS, _MOST_WORDS = 3, 5


@lru_cache(maxsize=CACHED_GAMES)
def repeats(root: Ludeme) -> dict[Ludeme, list[Path]]:
    """Each repeated subtree, with the paths to its copies."""
    found: dict[Ludeme, list[Path]] = {}
    for path, value in paths(root):
        if isinstance(value, Ludeme):
            found.setdefault(value, []).append(path)
    return {node: homes for node, homes in found.items() if len(homes) > 1 and size(node) >= LEAST_SIZE}


def linked_points(root: Ludeme, point: MutationPoint) -> list[MutationPoint]:
    """The point in every copy of the smallest repeated rule that it holds or lies in, as written."""
    copies = {home: homes for homes in repeats(root).values() for home in homes}
    # A gap in a list has the path of the item that follows it, but is no part of that item.
    for length in range(len(point.path) - (point.value is None), 0, -1):
        if homes := copies.get(point.path[:length]):
            alike = {home + point.path[length:] for home in homes}
            return [
                each for each in mutation_points(root) if each.path in alike and each.value == point.value
            ]
    return [point]


def with_defines(rules: Ludeme) -> str:
    """Ludii text that reads back as the same rules."""
    written = [to_syntax(rules)]
    strings = [node.text for node in descendants(written[0]) if isinstance(node, Text)]
    taken = {*strings, *(text.rstrip(digits) for text in strings)}
    # Largest first: what is repeated only as a part of a larger rule needs no name.
    for rule in sorted(repeats(rules), key=size, reverse=True):
        body = to_syntax(rule)
        uses = sum(node == body for root in written for node in descendants(root))
        has_parameter = any(isinstance(node, Text) and "#" in node.text for node in descendants(body))
        if uses > 1 and not has_parameter:
            name = next(name for name in _names(body) if name not in taken)
            taken.add(name)
            written = [_replaced(root, body, Call(f'"{name}"', ())) for root in written]
            written.insert(0, Call("define", (Text(name), body)))
    return "\n\n".join(map(format_node, written))


def _names(body: Node) -> Iterator[str]:
    """Its first telling words: "Step_To_Empty". No define in Ludii's library has an underscore."""
    words = [
        word
        for word in dict.fromkeys(map(_word, descendants(body)))
        if word[:1].isalpha() and word not in _FILLERS
    ]
    if len(words) < 2:
        words = ["Shared", *(words or ["Rule"])]
    longer = ("_".join(words[:length]) for length in range(_USUAL_WORDS, _MOST_WORDS + 1))
    return chain(longer, (f"{'_'.join(words[:_USUAL_WORDS])}_{number}" for number in count(2)))


def _word(node: Node) -> str:
    if isinstance(node, Braces | Labelled):
        return ""
    text = _SIGNS.get(node.head, node.head) if isinstance(node, Call) else node.text
    word = re.sub(r"[^A-Za-z0-9]", "", text)
    return word[:1].upper() + word[1:]


def _replaced(node: Node, old: Node, new: Node) -> Node:
    return substituted(node, lambda part: new if part == old else part)
