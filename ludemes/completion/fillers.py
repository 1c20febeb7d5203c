"""What fills an open hole: a run of a ludeme's arguments, or of a list's items."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

from ludemes.catalogue import Value, to_syntax
from ludemes.catalogue.signatures import Shape, Shapes
from ludemes.syntax import one_line
from ludemes.syntax.holes import is_marker
from ludemes.syntax.nodes import Call, Labelled, Node, Word, descendants, parts_of, with_parts
from ludemes.variation.values import rewrite


class Argument(NamedTuple):
    value: Value
    shapes: Shapes = ()
    """What its slot takes. A fixed word, such as the `Step` of `(move Step ...)`, has none."""
    label: str | None = None


Filler: TypeAlias = tuple[Argument, ...]


def nodes_of(filler: Filler) -> list[Node]:
    nodes = [to_syntax(part.value) if part.shapes else Word(str(part.value)) for part in filler]
    return [
        Labelled(part.label, node) if part.label else node for part, node in zip(filler, nodes, strict=True)
    ]


def line_of(filler: Filler) -> str:
    return " ".join(map(one_line, nodes_of(filler)))


def rewritten(filler: Filler, change: Callable[[Value, Shape], Value]) -> Filler:
    return tuple(
        part._replace(value=rewrite(part.value, part.shapes, change)) if part.shapes else part
        for part in filler
    )


def has_hole(node: Node) -> bool:
    return any(map(is_marker, descendants(node)))


def filled(sketch: Call, fillers: Mapping[Word, Filler]) -> Call:
    """The sketch with each marker's filler in its place."""
    return with_nodes(sketch, {marker: nodes_of(filler) for marker, filler in fillers.items()})


def with_nodes(call: Call, fillings: Mapping[Word, list[Node]]) -> Call:
    (whole,) = _filled(call, fillings)
    assert isinstance(whole, Call)
    return whole


def _filled(node: Node, fillings: Mapping[Word, list[Node]]) -> list[Node]:
    """A label or a list that is left with nothing goes too."""
    if isinstance(node, Word):
        return fillings.get(node, [node])
    inner = tuple(each for part in parts_of(node) for each in _filled(part, fillings))
    if not inner and parts_of(node) and not isinstance(node, Call):
        return []
    return [with_parts(node, inner), *inner[1:]] if isinstance(node, Labelled) else [with_parts(node, inner)]
