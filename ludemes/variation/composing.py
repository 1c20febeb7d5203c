"""Writing a rule round parts that are there already."""

from __future__ import annotations

from functools import lru_cache
from typing import TypeVar

from ludemes.catalogue import Ludeme, Value, bind, to_line
from ludemes.errors import LudemeError
from ludemes.syntax import parse_node
from ludemes.variation.refusal import Reason, Refused
from ludemes.variation.values import every_ludeme, is_call, rewrite_inside

L = TypeVar("L", bound=Ludeme)

_parsed = lru_cache(maxsize=512)(parse_node)


def compose(kind: type[L], template: str, *parts: Value) -> L:
    """The ludeme that a template describes, with a part for each `#1`, `#2` and so on, as in a define.

    The parts keep their places, and so their origins. Raises `Refused` if one does not fit.
    """
    for number, part in reversed(list(enumerate(parts, 1))):
        template = template.replace(f"#{number}", to_line(part))
    try:
        made = bind(_parsed(template), kind)
    except LudemeError as error:
        raise Refused(Reason.WRONG_KIND, error.message) from None
    given = {node: node for node in every_ludeme(parts) if is_call(node)}
    return rewrite_inside(made, lambda value, _: given.get(value, value) if is_call(value) else value)
