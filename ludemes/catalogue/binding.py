"""From syntax to typed ludemes."""

from __future__ import annotations

from typing import TypeVar, cast

from ludemes.catalogue.binding_errors import diagnose
from ludemes.catalogue.declaration import Ludeme
from ludemes.catalogue.index import Catalogue, library
from ludemes.catalogue.matching import Matcher
from ludemes.errors import LudemeError
from ludemes.syntax.nodes import Node

L = TypeVar("L", bound=Ludeme)


def bind(node: Node, kind: type[L], catalogue: Catalogue | None = None) -> L:
    """The ludeme of this kind that the syntax describes.

    Raises `Unsupported` for Ludii that is not implemented, and `LudemeError` for anything else.
    """
    matcher = Matcher(catalogue or library())
    try:
        found = matcher.ludeme(node, kind)
        if found is None:
            raise diagnose(matcher, node, kind)
    except RecursionError:
        raise LudemeError("ludemes are nested too deeply", node.place, "simplify the rules") from None
    return cast(L, found)
