"""The places in a game where something could be changed or added."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias, TypeVar

from ludemes.catalogue import Ludeme, Path, Slot, Value, replace_at, signature, value_at
from ludemes.catalogue.declaration import Interest
from ludemes.catalogue.signatures import KindShape, ListShape, Shapes, memoised
from ludemes.catalogue.trees import free_registers
from ludemes.library.arguments import as_tuple
from ludemes.library.base import Condition, Effect, Moves, Number
from ludemes.library.clauses import Apply, Between, From, To
from ludemes.variation.semantics import Purpose, broadest_kind, is_flag, kinds_in, purpose_of
from ludemes.variation.values import is_call, shape_of

L = TypeVar("L", bound=Ludeme)

CACHED_GAMES = 256


Context: TypeAlias = tuple[tuple[type[Ludeme], str], ...]
"""The ludeme and field that a value stands in, looking through `and` and `or`. An `if`, a `not` or a clause
such as `(to ...)` comes after the context that it stands in itself."""


class Scope(NamedTuple):
    """The registers that are set somewhere, those of them that were set last, and the context."""

    registers: frozenset[str] = frozenset()
    focus: tuple[str, ...] = ()
    context: Context = ()

    def inside(self, owner: type[Ludeme], field: str) -> Scope:
        scope = Scope() if field in owner.unbinds else self
        bound, context = owner.binds.get(field), self.context
        if _qualifies(owner):
            context = (*context[:1], (owner, field))
        elif not _passes_on(owner, field):
            context = ((owner, field),)
        if bound:
            return Scope(scope.registers.union(bound), bound, context)
        return Scope(scope.registers, scope.focus, context)


@memoised
def _qualifies(owner: type[Ludeme]) -> bool:
    """Whether what its fields mean depends on where it stands itself."""
    is_guard = owner.form in ("if", "not") and issubclass(owner, Condition | Moves)
    return is_guard or issubclass(owner, From | To | Between | Apply)


@memoised
def _passes_on(owner: type[Ludeme], field: str) -> bool:
    """Whether the ludeme only combines the tests or moves in this field."""
    kind = broadest_kind(owner)
    holds_own = kind in (Condition, Moves) and kind in kinds_in(signature(owner).by_name[field].shapes)
    return holds_own and not owner.tags and not owner.binds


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
        return bool(self.path) and isinstance(self.path[-1], int)

    @property
    def is_gap(self) -> bool:
        return self.value is None and self.in_list

    def lies_within(self, path: Path) -> bool:
        """The gap beside an item has the path of an item, or of a place inside a lone one, but is outside it."""
        inside = self.path[:-2] if self.is_gap else self.path
        return inside[: len(path)] == path

    def arguments(self) -> list[MutationPoint]:
        return arguments_of(self.value, self.path, self.scope, self.interest) if is_call(self.value) else []

    def items(self) -> list[MutationPoint]:
        """Those of a list, and then its gaps. A single value has the gaps if it could be in a list.

        Order can matter, as among end rules, so there is a gap before the first item and one after the last.
        """
        values: tuple[Any, ...] = as_tuple(self.value)
        if self.value is None or not isinstance(listed := shape_of(values, self.shapes), ListShape):
            return []
        filled = list(enumerate(values)) if isinstance(self.value, tuple) else []
        gaps = [(index, None) for index in sorted({0, len(values)})]
        return [
            replace(self, path=(*self.path, index), value=value, shapes=listed.items)
            for index, value in (*filled, *gaps)
        ]


@memoised
def interest_of(slot: Slot) -> Interest:
    return slot.shapes[0].hint(Interest) or Interest()


def root_point(root: Ludeme) -> MutationPoint:
    """The whole game, which is where an operator works if it changes several parts at once."""
    shapes = (KindShape(kind=type(root)),)
    return MutationPoint((), root, shapes, root, Slot("", None, False, shapes), Scope(), 1.0)


def mutation_points(root: Ludeme) -> tuple[MutationPoint, ...]:
    """Every point that is not fixed, each before those inside it."""
    return _points(root, id(root))


@lru_cache(maxsize=CACHED_GAMES)
def _points(root: Ludeme, _: int) -> tuple[MutationPoint, ...]:
    """An equal tree has an entry of its own, since its nodes may have other places, and so other origins."""
    found, waiting = [], arguments_of(root, (), Scope(), 1.0)[::-1]
    while waiting:
        if (point := waiting.pop()).interest:
            found.append(point)
            waiting += [*point.arguments(), *point.items()][::-1]
    return tuple(found)


def arguments_of(node: Ludeme, path: Path, scope: Scope, interest: float) -> list[MutationPoint]:
    """A point for each field, fixed ones too, unless a rival field is given in its stead."""
    found, written = [], signature(type(node))
    for slot in written.slots:
        value = getattr(node, slot.name)
        if value is None and any(getattr(node, rival) is not None for rival in written.rivals[slot.name]):
            continue
        hint = interest_of(slot)
        factor = hint.factor * (hint.presence if value is None else 1)
        inner = scope.inside(type(node), slot.name)
        found.append(
            MutationPoint((*path, slot.name), value, slot.shapes, node, slot, inner, interest * factor)
        )
    return found


def put(root: L, point: MutationPoint, value: Value | None) -> L:
    """The tree with a value at a point, or with the point emptied. A single item becomes a list if need be."""
    index = point.path[-1]
    if point.value is not None or isinstance(index, str):
        return replace_at(root, point.path, value)
    assert value is not None
    items: tuple[Any, ...] = as_tuple(value_at(root, point.path[:-1]))
    return replace_at(root, point.path[:-1], (*items[:index], value, *items[index:]))


def purpose_at(point: MutationPoint) -> Purpose | None:
    """What moves at this point are for; None if it takes no moves."""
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
