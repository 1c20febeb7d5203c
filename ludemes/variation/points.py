"""The places in a game where something could be changed or added."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeVar

from ludemes.catalogue import Ludeme, Path, Slot, Value, replace_at, signature, value_at
from ludemes.catalogue.declaration import Interest
from ludemes.catalogue.signatures import ListShape, Shapes, memoised
from ludemes.variation.values import shape_of

L = TypeVar("L", bound=Ludeme)

CACHED_GAMES = 256


class Scope(NamedTuple):
    """The registers that are set somewhere, and those of them that were set last."""

    registers: frozenset[str] = frozenset()
    focus: tuple[str, ...] = ()

    def inside(self, owner: type[Ludeme], field: str) -> Scope:
        scope = Scope() if field in owner.unbinds else self
        bound = owner.binds.get(field)
        return Scope(scope.registers.union(bound), bound) if bound else scope


@dataclass(slots=True, eq=False)
class MutationPoint:
    """A value; or, where `value` is None, an optional field left out or a place for another list item."""

    path: Path
    value: Value | None
    shapes: Shapes
    owner: Ludeme
    slot: Slot
    scope: Scope
    interest: float
    """The product of the `Interest` hints from the root down."""

    @property
    def in_list(self) -> bool:
        return isinstance(self.path[-1], int)


@memoised
def interest_of(slot: Slot) -> Interest:
    return slot.shapes[0].hint(Interest) or Interest()


@lru_cache(maxsize=CACHED_GAMES)
def mutation_points(root: Ludeme) -> tuple[MutationPoint, ...]:
    """Every spot that is not fixed, each before those inside it."""
    found: list[MutationPoint] = []
    _enter(root, (), Scope(), 1.0, found)
    return tuple(found)


def _enter(node: Ludeme, path: Path, scope: Scope, interest: float, found: list[MutationPoint]) -> None:
    cls = type(node)
    written = signature(cls)
    for slot in written.slots:
        value = getattr(node, slot.name)
        if value is None and any(getattr(node, rival) is not None for rival in written.rivals[slot.name]):
            continue
        hint = interest_of(slot)
        if factor := hint.factor * (hint.presence if value is None else 1):
            inner = scope.inside(cls, slot.name) if cls.binds or cls.unbinds else scope
            _visit(
                MutationPoint((*path, slot.name), value, slot.shapes, node, slot, inner, interest * factor),
                found,
            )


def _visit(spot: MutationPoint, found: list[MutationPoint]) -> None:
    found.append(spot)
    value = spot.value
    if value is None:
        return
    items = value if isinstance(value, tuple) else (value,)
    listed = shape_of(items, spot.shapes)

    def item_spot(index: int, item: Value | None, shapes: Shapes) -> MutationPoint:
        return MutationPoint(
            (*spot.path, index), item, shapes, spot.owner, spot.slot, spot.scope, spot.interest
        )

    if isinstance(value, Ludeme) and value.form:
        _enter(value, spot.path, spot.scope, spot.interest, found)
    if isinstance(listed, ListShape):
        if isinstance(value, tuple):
            for index, item in enumerate(value):
                _visit(item_spot(index, item, listed.items), found)
        # Order can matter, as among end rules, so a new item may go first or last.
        found += [item_spot(index, None, listed.items) for index in sorted({0, len(items)})]


def put(root: L, spot: MutationPoint, value: Value | None) -> L:
    """The tree with a value in a spot, or with the spot emptied. A single item becomes a list if need be."""
    index = spot.path[-1]
    if spot.value is not None or isinstance(index, str):
        return replace_at(root, spot.path, value)
    held = value_at(root, spot.path[:-1])
    assert held is not None and value is not None
    items = held if isinstance(held, tuple) else (held,)
    return replace_at(root, spot.path[:-1], (*items[:index], value, *items[index:]))
