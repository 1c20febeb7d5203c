"""Explains why syntax does not bind."""

from __future__ import annotations

from ludemes.catalogue.declaration import Ludeme
from ludemes.catalogue.matching import Matcher, after_keywords
from ludemes.catalogue.printing import one_line
from ludemes.errors import LudemeError
from ludemes.syntax.nodes import Braces, Call, Labelled, Node


def diagnose(matcher: Matcher, node: Node, kind: type[Ludeme]) -> LudemeError:
    culprit = _deepest(matcher, node) or node
    forms = [
        str(each)
        for each in matcher.catalogue.signatures
        if isinstance(culprit, Call)
        and each.head == culprit.head
        and after_keywords(culprit, each.keywords) is not None
    ]
    message = f"cannot bind {one_line(culprit)[:120]} in this {kind.__name__}"
    return LudemeError(message, culprit.place, " or ".join(forms) or None)


def _deepest(matcher: Matcher, node: Node) -> Node | None:
    if isinstance(node, Labelled):
        return _deepest(matcher, node.value)
    inner = node.arguments if isinstance(node, Call) else node.items if isinstance(node, Braces) else ()
    for each in inner:
        if found := _deepest(matcher, each):
            return found
    return node if isinstance(node, Call) and matcher.ludeme(node, Ludeme) is None else None
