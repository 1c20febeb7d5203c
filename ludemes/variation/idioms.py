"""The examples that declarations give, as typed values."""

from __future__ import annotations

from collections.abc import Collection
from typing import TypeVar

from ludemes.catalogue import Ludeme, Value, bind, library
from ludemes.catalogue.declaration import Feature, Usual
from ludemes.catalogue.matching import Matcher
from ludemes.catalogue.signatures import Shape, memoised
from ludemes.syntax import parse_node

L = TypeVar("L", bound=Ludeme)


@memoised
def idioms_of(cls: type[Ludeme]) -> tuple[tuple[Ludeme, frozenset[Feature]], ...]:
    """A class's idioms, each with the features of the games it is meant for. They are not inherited."""
    declared = (each if isinstance(each, tuple) else (each,) for each in vars(cls).get("idioms", ()))
    return tuple((bind(parse_node(text), cls), frozenset(features)) for text, *features in declared)


def idioms_for(cls: type[Ludeme], offered: Collection[Feature]) -> list[Ludeme]:
    return [idiom for idiom, features in idioms_of(cls) if features.issubset(offered)]


@memoised
def usual_values(shape: Shape) -> tuple[Value, ...] | None:
    """Those values of a `Usual` hint that have this shape, or None if there is no such hint."""
    if (usual := shape.hint(Usual)) is None:
        return None
    values = (Matcher(library()).value(parse_node(text), (shape,)) for text in usual.texts)
    return tuple(value for value in values if value is not None)


def idioms_of_kind(kind: type[L]) -> list[L]:
    """The idioms of a kind: what there is to draw on when no donor helps."""
    found = (idiom for each in library().members(kind) for idiom, _ in idioms_of(each.ludeme))
    return [idiom for idiom in found if isinstance(idiom, kind)]
