"""A fast path for text that has nothing to expand, such as the games that evolution writes.

It is several times quicker than the grammar, and spares a worker loading it. It never reports an error:
on anything unusual it gives up, and the grammar decides. A property test holds the two to one result.
"""

from __future__ import annotations

import re
from collections.abc import Collection

from ludemes.errors import Place
from ludemes.syntax.limits import MAX_EXPANDED_SIZE, MAX_NESTING
from ludemes.syntax.nodes import Braces, Call, Labelled, Node, Text, Word

_ENDS = r"(?![^\s(){}])"
_TOKEN = re.compile(
    rf"""\s*+(?:
        \((?!(?:define|option|item|rulesets?|useFor)\b)(?P<head>\w++|[-+*/%^=]|[<>!]=|[<>]){_ENDS}
      | (?P<close>[)}}])
      | (?P<word>-?\w++(?:\.\d++)?){_ENDS}
      | (?P<label>\w++):
      | (?P<text>"[^"\\]*+")
      | (?P<open>\{{)
      | (?P<comment>//.*|$)
      | (?P<other>.)
    )""",
    re.VERBOSE,
)


def plain_nodes(text: str, file: str, defines: Collection[str] = ()) -> list[Node] | None:
    """The nodes that `text` spells out, or None if it needs the general reader."""
    if len(text) > MAX_EXPANDED_SIZE // 2 or not text.isascii():
        return None
    nodes: list[Node] = []
    label: tuple[str, Place] | None = None
    outer: list[tuple[list[Node], tuple[str, Place] | None, str | None, Place]] = []
    for number, line in enumerate(text.split("\n"), 1):
        for token in _TOKEN.finditer(line):
            kind = token.lastgroup or "other"
            if kind == "comment":
                break
            node: Node
            if kind == "close":
                if label or not outer:
                    return None
                parts = tuple(nodes)
                nodes, label, head, place = outer.pop()
                if token[kind] != (")" if head else "}"):
                    return None
                node = Call(head, parts, place) if head else Braces(parts, place)
            else:
                place = Place(file, number, token.start(kind) + 1, line)
                if kind == "word":
                    node = Word(token[kind], place)
                elif kind == "text" and token[kind][1:-1] not in defines:
                    node = Text(token[kind][1:-1], place, defines)
                elif kind in ("head", "open") and len(outer) < MAX_NESTING:
                    outer.append((nodes, label, token["head"], place))
                    nodes, label = [], None
                    continue
                elif kind == "label" and not label:
                    label = token[kind], place
                    continue
                else:
                    return None
            nodes.append(Labelled(label[0], node, label[1]) if label else node)
            label = None
    return None if outer or label else nodes
