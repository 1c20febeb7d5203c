"""`and`, `or` and their like, whether written with two operands or with a list."""

from __future__ import annotations

from collections.abc import Sequence

from ludemes.catalogue import Ludeme, Value, library, signature
from ludemes.variation.semantics import family
from ludemes.variation.values import ludemes_in, shape_of

ASSOCIATIVE = ("and", "or", "union", "intersection")


def operands(node: Ludeme) -> list[Ludeme]:
    required = (slot for slot in signature(type(node)).slots if not slot.optional)
    return [each for slot in required for each in ludemes_in(getattr(node, slot.name))]


def options(node: Ludeme) -> dict[str, Value]:
    """The optional fields that are given, such as a `then`."""
    names = (slot.name for slot in signature(type(node)).slots if slot.optional)
    return {name: value for name in names if (value := getattr(node, name)) is not None}


def join(form: str, parts: Sequence[Ludeme], extras: dict[str, Value] | None = None) -> Ludeme | None:
    """`(form A B)` for two parts, or else `(form {A B C})`; None if their kind has no such ludeme."""
    for arguments in (list[Value](parts), [tuple(parts)]):
        for written in library().overloads(family(type(parts[0])), form):
            required = [slot for slot in written.slots if not slot.optional]
            if len(required) != len(arguments) or not written.by_name.keys() >= (extras or {}).keys():
                continue
            filled = list(zip(required, arguments, strict=True))
            if all(shape_of(argument, slot.shapes) for slot, argument in filled):
                return written.make({slot.name: argument for slot, argument in filled} | (extras or {}))
    return None
