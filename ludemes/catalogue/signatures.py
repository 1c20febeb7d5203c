"""A ludeme's grammar, read from the annotations of its fields."""

from __future__ import annotations

import dataclasses
import inspect
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cache, cached_property
from types import NoneType, SimpleNamespace, UnionType
from typing import Annotated, Any, TypeAlias, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from ludemes.catalogue.declaration import FieldMark, Ludeme, Sort, Typical

_LITERAL_NAMES: dict[type, str] = {str: "<string>", int: "<integer>", float: "<decimal>", bool: "True|False"}
_MOST_WORDS_SHOWN = 4
_SPELLED_OUT = {
    "add": "+", "sub": "-", "mul": "*", "div": "/", "mod": "%", "pow": "^",
    "equals": "=", "notEqual": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">=",
}  # fmt: skip

H = TypeVar("H")
F = TypeVar("F", bound=Callable[..., object])


def memoised(function: F) -> F:
    """`functools.cache` that keeps the function's type, under which mypy lets a class be a key."""
    return cast(F, cache(function))


@dataclass(frozen=True, kw_only=True, eq=False)
class _Hinted:
    hints: tuple[object, ...] = ()
    """The `Annotated` metadata around this shape, innermost first."""

    def hint(self, of: type[H]) -> H | None:
        return next((hint for hint in self.hints if isinstance(hint, of)), None)

    @cached_property
    def sort(self) -> Sort | None:
        return self.hint(Sort)

    @cached_property
    def typical(self) -> Typical | None:
        return self.hint(Typical)


@dataclass(frozen=True, kw_only=True, eq=False)
class KindShape(_Hinted):
    """A ludeme of a kind, or of one declared class."""

    kind: type[Ludeme]

    def __str__(self) -> str:
        if is_declared(self.kind) and self.kind.form:
            return f"({self.kind.form} ...)"
        return f"<{self.kind.__name__}>"


@dataclass(frozen=True, kw_only=True, eq=False)
class WordShape(_Hinted):
    """One of an enum's bare words."""

    enum: type[Enum]

    @cached_property
    def words(self) -> dict[str, Enum]:
        return {str(member.value): member for member in self.enum}

    def __str__(self) -> str:
        return "|".join(self.words) if len(self.words) <= _MOST_WORDS_SHOWN else f"<{self.enum.__name__}>"


@dataclass(frozen=True, kw_only=True, eq=False)
class LiteralShape(_Hinted):
    """A `str`, `int`, `float` or `bool`."""

    literal: type

    def __str__(self) -> str:
        return _LITERAL_NAMES[self.literal]


@dataclass(frozen=True, kw_only=True, eq=False)
class ListShape(_Hinted):
    """Braces around any number of items."""

    items: Shapes

    def __str__(self) -> str:
        return f"{{{describe(self.items)} ...}}"


Shape: TypeAlias = KindShape | WordShape | LiteralShape | ListShape
Shapes: TypeAlias = tuple[Shape, ...]
"""The alternatives for one value, in the order they are tried."""


def describe(shapes: Shapes) -> str:
    return "|".join(map(str, shapes))


@dataclass(frozen=True, eq=False)
class Slot:
    """One field of a ludeme."""

    name: str
    label: str | None
    optional: bool
    shapes: Shapes

    def __str__(self) -> str:
        text = f"{self.label}:{describe(self.shapes)}" if self.label else describe(self.shapes)
        return f"[{text}]" if self.optional else text


@dataclass(frozen=True, eq=False)
class Signature:
    """How one ludeme is written. A bare literal has an empty head."""

    ludeme: type[Ludeme]
    head: str
    keywords: tuple[str, ...]
    slots: tuple[Slot, ...]

    @cached_property
    def by_name(self) -> dict[str, Slot]:
        return {slot.name: slot for slot in self.slots}

    @cached_property
    def rivals(self) -> dict[str, frozenset[str]]:
        """For each field, the fields that may not be given with it."""
        groups = self.ludeme.exclusive + self.ludeme.one_of
        return {
            name: frozenset(other for group in groups if name in group for other in group) - {name}
            for name in self.by_name
        }

    def choices(self) -> Iterator[tuple[str, list[Slot]]]:
        """Each group of rival fields, after how many of them it takes: "exactly" one, or "at most" one."""
        for amount, groups in (("exactly", self.ludeme.one_of), ("at most", self.ludeme.exclusive)):
            yield from ((amount, [self.by_name[name] for name in group]) for group in groups)

    def make(self, fields: Mapping[str, Any]) -> Ludeme:
        return self.ludeme(**fields)

    def __str__(self) -> str:
        if not self.head:
            return str(self.slots[0])
        return f"({' '.join([self.ludeme.form, *map(str, self.slots)])})"


def answers_to(head: str, written: str) -> bool:
    """Whether a written head names this one. Ludii lets signs be spelled out: `mod` for `%`."""
    return head in (written, _SPELLED_OUT.get(written))


def is_declared(cls: type[Ludeme]) -> bool:
    """Whether the class is a ludeme that can be written, and not a kind."""
    return "form" in cls.__dict__


@memoised
def accepts(kind: type[Ludeme], cls: type[Ludeme]) -> bool:
    """A kind takes all its declared subclasses; a declared class takes only itself."""
    return cls is kind if is_declared(kind) else issubclass(cls, kind)


@memoised
def field_names(cls: type[Ludeme]) -> tuple[str, ...]:
    return tuple(field.name for field in dataclasses.fields(cls) if field.name != "place")


@memoised
def signature(cls: type[Ludeme]) -> Signature:
    """Reads a declaration, and raises `TypeError` if it is not a valid one."""
    slots = tuple(_slot(cls, field) for field in dataclasses.fields(cls) if field.name != "place")
    head, *keywords = cls.form.split() or [""]
    if not head and len(slots) != 1:
        raise TypeError(f"{cls.__name__} is written bare, so it needs exactly one field")
    grouped = [name for group in cls.exclusive + cls.one_of for name in group]
    # A kind may declare registers for fields that only some of its members have.
    for name in (*grouped, *vars(cls).get("binds", ()), *vars(cls).get("unbinds", ())):
        if name not in field_names(cls):
            raise TypeError(f"{cls.__name__} mentions {name!r}, which is not one of its fields")
    return Signature(cls, head, tuple(keywords), slots)


def _slot(cls: type[Ludeme], field: dataclasses.Field[Any]) -> Slot:
    where = f"{cls.__name__}.{field.name}"
    owner = next(base for base in cls.__mro__ if field.name in inspect.get_annotations(base))
    found = list(_shapes(_evaluate(field.type, owner.__module__), (), where))
    shapes = tuple(shape for shape in found if shape is not None)
    optional = len(shapes) < len(found)
    if field.default is not (None if optional else dataclasses.MISSING):
        raise TypeError(f"{where}: write an optional field as `X | None = None`, and give others no default")
    named = [FieldMark.NAMED in shape.hints for shape in shapes]
    if any(named) != all(named):
        raise TypeError(f"{where}: put `Named` around the whole union")
    first, *rest = field.name.rstrip("_").split("_")
    label = first + "".join(word[:1].upper() + word[1:] for word in rest)
    return Slot(field.name, label if any(named) else None, optional, shapes)


@memoised
def _evaluate(annotation: object, module: str) -> object:
    """One annotation at a time, since most recur all through a module."""
    holder = SimpleNamespace(__annotations__={"field": annotation})
    return get_type_hints(holder, vars(sys.modules[module]), include_extras=True)["field"]


def _shapes(annotation: object, hints: tuple[object, ...], where: str) -> Iterator[Shape | None]:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        yield from _shapes(arguments[0], (*reversed(arguments[1:]), *hints), where)
    elif origin in (Union, UnionType):
        for alternative in arguments:
            yield from _shapes(alternative, hints, where)
    elif origin is tuple and arguments[1:] == (...,):
        items = tuple(shape for shape in _shapes(arguments[0], hints, where) if shape is not None)
        yield ListShape(items=items, hints=hints)
    elif annotation is NoneType:
        yield None
    elif isinstance(annotation, type) and issubclass(annotation, Ludeme):
        yield KindShape(kind=annotation, hints=hints)
    elif isinstance(annotation, type) and issubclass(annotation, Enum):
        yield WordShape(enum=annotation, hints=hints)
    elif isinstance(annotation, type) and annotation in _LITERAL_NAMES:
        yield LiteralShape(literal=annotation, hints=hints)
    else:
        raise TypeError(f"{where}: {annotation} cannot be written in a description")
