"""Values seen together with the shapes that declare them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from enum import Enum
from typing import TypeGuard, TypeVar, cast

from ludemes.catalogue import Ludeme, Value, signature, walk
from ludemes.catalogue.signatures import KindShape, ListShape, Shape, Shapes, WordShape, accepts
from ludemes.catalogue.trees import with_fields

L = TypeVar("L", bound=Ludeme)


def shape_of(value: Value, shapes: Shapes) -> Shape | None:
    """The first alternative that takes the value, or None if it has the wrong type."""
    for shape in shapes:
        if isinstance(shape, KindShape):
            if isinstance(value, Ludeme) and accepts(shape.kind, type(value)):
                return shape
        elif isinstance(shape, ListShape):
            if isinstance(value, tuple) and all(shape_of(item, shape.items) for item in value):
                return shape
        elif type(value) is (shape.enum if isinstance(shape, WordShape) else shape.literal):
            return shape
    return None


def is_leaf(value: Value) -> bool:
    """Whether it is written as one token."""
    return not value.form if isinstance(value, Ludeme) else not isinstance(value, tuple)


def is_call(value: Value | None) -> TypeGuard[Ludeme]:
    """Whether it is a ludeme that is written in brackets."""
    return isinstance(value, Ludeme) and bool(value.form)


def ludemes_in(value: Value | None) -> Iterator[Ludeme]:
    """The value if it is a ludeme, or the ludemes that it lists."""
    if isinstance(value, Ludeme):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from ludemes_in(item)


def every_ludeme(value: Value | None) -> Iterator[Ludeme]:
    """The ludemes in a value, at any depth."""
    return (node for root in ludemes_in(value) for node in walk(root))


def token(value: Value) -> Value:
    """What a bare ludeme wraps; any other value itself."""
    if isinstance(value, Ludeme) and not value.form:
        return cast("Value", getattr(value, signature(type(value)).slots[0].name))
    return value


def with_token(leaf: Value, new: Value) -> Value:
    """A leaf like this one that stands for another number or word."""
    if isinstance(leaf, Ludeme):
        return with_fields(leaf, **{signature(type(leaf)).slots[0].name: new})
    return new


def whole_number(value: Value) -> int | None:
    """The value of an integer literal."""
    inner = token(value)
    return inner if type(inner) is int else None


def player_number(value: Value) -> int | None:
    """2 for the role `P2`."""
    if isinstance(value, Enum) and value.name[0] == "P" and value.name[1:].isdecimal():
        return int(value.name[1:])
    return None


def rewrite(value: Value, shapes: Shapes, change: Callable[[Value, Shape], Value]) -> Value:
    """Applies `change` to every value from the leaves up. What is unchanged stays the same object."""
    shape = shapes[0] if len(shapes) == 1 else shape_of(value, shapes)
    assert shape is not None, f"{value!r} does not fit its field"
    if isinstance(value, Ludeme):
        if value.form:
            value = rewrite_inside(value, change)
    elif isinstance(value, tuple) and isinstance(shape, ListShape):
        items = tuple([rewrite(item, shape.items, change) for item in value])
        if any(new is not old for new, old in zip(items, value, strict=True)):
            value = items
    return change(value, shape)


def rewrite_inside(node: L, change: Callable[[Value, Shape], Value]) -> L:
    changes = {}
    for slot in signature(type(node)).slots:
        old = getattr(node, slot.name)
        if old is not None and (new := rewrite(old, slot.shapes, change)) is not old:
            changes[slot.name] = new
    return with_fields(node, **changes) if changes else node


def parts(root: Ludeme) -> list[tuple[Value, Shape]]:
    """Every value below a ludeme with its shape, from the leaves up."""
    found: list[tuple[Value, Shape]] = []

    def note(value: Value, shape: Shape) -> Value:
        found.append((value, shape))
        return value

    rewrite_inside(root, note)
    return found
