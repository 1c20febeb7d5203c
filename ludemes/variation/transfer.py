"""Carrying coordinates, site numbers and sides from one board to another."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from typing import TypeVar, cast

from engine.board import Compass
from ludemes.catalogue import Value
from ludemes.catalogue.declaration import Sort
from ludemes.catalogue.signatures import Shape, Shapes
from ludemes.library.boards import BoardItem
from ludemes.variation.geography import geography
from ludemes.variation.refusal import Reason, Refused
from ludemes.variation.values import is_leaf, rewrite, whole_number, with_token

V = TypeVar("V", bound=Value)


def carry(value: V, shapes: Shapes, source: BoardItem | None, target: BoardItem) -> V:
    """The value with each site it names moved to the same part of another board.

    With no source, as for an idiom, only sides are adapted.
    """
    return value if source == target else cast(V, rewrite(value, shapes, relocation(source, target)))


def relocation(source: BoardItem | None, target: BoardItem) -> Callable[[Value, Shape], Value]:
    """Boards are built only if there turns out to be something to move."""

    origins: dict[tuple[Sort | None, Value], Value] = {}

    def relocate(value: Value, shape: Shape) -> Value:
        if shape.sort not in (Sort.SIDE, Sort.COORDINATE, Sort.SITE):
            return value
        new = moved(value, shape)
        if is_leaf(new) and origins.setdefault((shape.sort, new), value) != value:
            raise Refused(Reason.OFF_THE_BOARD, "two sites or sides would become one")
        return new

    def moved(value: Value, shape: Shape) -> Value:
        if shape.sort is Sort.SIDE and isinstance(value, Enum) and value.value in Compass.__members__:
            return type(value)(geography(target).side_towards(value.value))
        if source and shape.sort is Sort.COORDINATE and isinstance(value, str):
            old, new = geography(source), geography(target)
            if value not in old.labels:
                raise Refused(Reason.OFF_THE_BOARD, value)
            return new.labels[new.counterpart(old.labels.index(value), old)]
        if source and shape.sort is Sort.SITE and (site := whole_number(value)) is not None and site >= 0:
            return with_token(value, geography(target).counterpart(site, geography(source)))
        return value

    return relocate
