"""The places in a game where something could be changed or added."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeVar

from ludemes.catalogue import Ludeme, Path, Slot, Value, replace_at, signature, value_at
from ludemes.catalogue.declaration import Interest
from ludemes.catalogue.signatures import ListShape, Shapes, memoised
from ludemes.catalogue.trees import free_registers
from ludemes.library.base import Condition, Effect, Moves, Number
from ludemes.variation.semantics import Purpose, is_flag, kinds_in, purpose_of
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

    @property
    def is_gap(self) -> bool:
        return self.value is None and self.in_list

    def lies_within(self, path: Path) -> bool:
        """The gap beside an item has the path of an item, or of a place inside a lone one, but is outside it."""
        inside = self.path[:-2] if self.is_gap else self.path
        return inside[: len(path)] == path


@memoised
def interest_of(slot: Slot) -> Interest:
    return slot.shapes[0].hint(Interest) or Interest()


def mutation_points(root: Ludeme) -> tuple[MutationPoint, ...]:
    """Every point that is not fixed, each before those inside it."""
    return _points(root, id(root))


@lru_cache(maxsize=CACHED_GAMES)
def _points(root: Ludeme, _: int) -> tuple[MutationPoint, ...]:
    """An equal tree has an entry of its own, since its nodes may have other places, and so other origins."""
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


def _visit(point: MutationPoint, found: list[MutationPoint]) -> None:
    found.append(point)
    value = point.value
    if value is None:
        return
    items = value if isinstance(value, tuple) else (value,)
    listed = shape_of(items, point.shapes)

    def item_point(index: int, item: Value | None, shapes: Shapes) -> MutationPoint:
        return MutationPoint(
            (*point.path, index), item, shapes, point.owner, point.slot, point.scope, point.interest
        )

    if isinstance(value, Ludeme) and value.form:
        _enter(value, point.path, point.scope, point.interest, found)
    if isinstance(listed, ListShape):
        if isinstance(value, tuple):
            for index, item in enumerate(value):
                _visit(item_point(index, item, listed.items), found)
        # Order can matter, as among end rules, so a new item may go first or last.
        found += [item_point(index, None, listed.items) for index in sorted({0, len(items)})]


def put(root: L, point: MutationPoint, value: Value | None) -> L:
    """The tree with a value in a point, or with the point emptied. A single item becomes a list if need be."""
    index = point.path[-1]
    if point.value is not None or isinstance(index, str):
        return replace_at(root, point.path, value)
    held = value_at(root, point.path[:-1])
    assert held is not None and value is not None
    items = held if isinstance(held, tuple) else (held,)
    return replace_at(root, point.path[:-1], (*items[:index], value, *items[index:]))


def purpose_at(point: MutationPoint) -> Purpose | None:
    """What moves in this point are for; None if it takes no moves."""
    kinds = kinds_in(point.shapes)
    if point.value is not None:
        return purpose_of(point.value)
    if Moves in kinds:
        return purpose_of(point.owner) or Purpose.CHOICE
    return Purpose.EFFECT if Effect in kinds else None


def subject_of(point: MutationPoint) -> tuple[str, ...]:
    """The registers that the point is there to test or act on: those set last, if it uses them."""
    if not point.scope.focus:
        return ()
    if point.value is None:
        asks = any(issubclass(kind, Condition | Moves) for kind in kinds_in(point.shapes))
        return point.scope.focus if asks and not is_flag(type(point.owner), point.slot) else ()
    asks = isinstance(point.value, Condition | Moves | Number)
    return point.scope.focus if asks and not free_registers(point.value).isdisjoint(point.scope.focus) else ()
