"""The examples that declarations give, as typed values."""

from __future__ import annotations

from ludemes.catalogue import Ludeme, Value, bind, library
from ludemes.catalogue.declaration import Feature, Usual
from ludemes.catalogue.matching import Matcher
from ludemes.catalogue.signatures import Shape, memoised
from ludemes.syntax import parse_node


@memoised
def idioms_of(cls: type[Ludeme]) -> tuple[tuple[Ludeme, Feature | None], ...]:
    """A class's idioms, each with any feature it is meant for. They are not inherited."""
    declared = (each if isinstance(each, tuple) else (each, None) for each in vars(cls).get("idioms", ()))
    return tuple((bind(parse_node(text), cls), feature) for text, feature in declared)


@memoised
def usual_values(shape: Shape) -> tuple[Value, ...] | None:
    """Those values of a `Usual` hint that have this shape, or None if there is no such hint."""
    if (usual := shape.hint(Usual)) is None:
        return None
    values = (Matcher(library()).value(parse_node(text), (shape,)) for text in usual.texts)
    return tuple(value for value in values if value is not None)
