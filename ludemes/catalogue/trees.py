"""Walking and editing any ludeme tree, from its fields alone."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from typing import Any, TypeAlias, TypeVar, cast

from ludemes.catalogue.declaration import Ludeme
from ludemes.catalogue.signatures import field_names

L = TypeVar("L", bound=Ludeme)

Value: TypeAlias = "Ludeme | Enum | str | int | float | bool | tuple[Value, ...]"
"""What a field holds when it is given."""
Path: TypeAlias = tuple[str | int, ...]
"""The field names and list indices that lead from a root to a value."""


def children(node: Ludeme) -> list[Ludeme]:
    """The ludemes directly inside this one, as written."""
    found: list[Ludeme] = []
    for name in field_names(type(node)):
        value = getattr(node, name)
        if value is None:
            continue
        if isinstance(value, Ludeme):
            found.append(value)
        elif isinstance(value, tuple):
            _gather(value, found)
    return found


def _gather(items: tuple[Value, ...], found: list[Ludeme]) -> None:
    for item in items:
        if isinstance(item, Ludeme):
            found.append(item)
        elif isinstance(item, tuple):
            _gather(item, found)


def walk(root: Ludeme) -> Iterator[Ludeme]:
    """The root and every ludeme below it, as written."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        yield node
        waiting += children(node)[::-1]


def paths(value: Value, path: Path = ()) -> Iterator[tuple[Path, Value]]:
    """Every value in a tree, words and lists included, with the path to it."""
    yield path, value
    if isinstance(value, Ludeme):
        for name in field_names(type(value)):
            if (inner := getattr(value, name)) is not None:
                yield from paths(inner, (*path, name))
    elif isinstance(value, tuple):
        for index, item in enumerate(value):
            yield from paths(item, (*path, index))


def value_at(root: Ludeme, path: Path) -> Value | None:
    value: Any = root
    for step in path:
        value = value[step] if isinstance(step, int) else getattr(value, step)
    return cast("Value | None", value)


def with_fields(node: L, **changes: Value | None) -> L:
    """A copy of a ludeme with some fields changed."""
    fields: dict[str, Any] = {name: getattr(node, name) for name in field_names(type(node))}
    return type(node)(place=node.place, **fields | changes)


def replace_at(root: L, path: Path, new: Value | None) -> L:
    """A copy with one value replaced. None drops an optional field or a list item."""
    return cast(L, _replaced(root, path, new))


def _replaced(value: Any, path: Path, new: Value | None) -> Any:
    if not path:
        return new
    step = path[0]
    if isinstance(step, str):
        return with_fields(value, **{step: _replaced(getattr(value, step), path[1:], new)})
    item = _replaced(value[step], path[1:], new)
    return value[:step] + (() if item is None else (item,)) + value[step + 1 :]


def size(root: Ludeme) -> int:
    """How many ludemes a tree holds."""
    return sum(1 for _ in walk(root))


def depth(root: Ludeme) -> int:
    """How many ludemes lie on the longest path from the root."""
    return 1 + max(map(depth, children(root)), default=0)


def free_registers(value: Value | None) -> set[str]:
    """The registers that must be set around a value. One that nothing around it can set ends in "!"."""
    if isinstance(value, tuple):
        return set().union(*map(free_registers, value))
    if not isinstance(value, Ludeme):
        return set()
    free = set(value.needs())
    for field in field_names(type(value)):
        if isinstance(inner := getattr(value, field), Ludeme | tuple):
            names = free_registers(inner).difference(value.binds.get(field, ()))
            free |= {f"{name.rstrip('!')}!" for name in names} if field in value.unbinds else names
    return free
