"""How a ludeme is declared: one frozen class whose fields are its grammar."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from typing import Annotated, ClassVar, TypeAlias, TypeVar, dataclass_transform

from ludemes.errors import Place

T = TypeVar("T")
L = TypeVar("L", bound="Ludeme")


class Label(Enum):
    """Marks a field that is written `label:value`."""

    NAMED = "named"


Named: TypeAlias = Annotated[T, Label.NAMED]
"""The label is the field's name in camel case, less any trailing underscore: `if_`, `through_any`."""


class Symbol(StrEnum):
    """A choice among bare words. With `auto()`, a member is written as it is named."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[str]) -> str:
        return name


class Sort(Enum):
    """What a number or a string stands for. Ludii does not care; variation and repair do."""

    AMOUNT = "amount"
    SITE = "site"
    PLAYER = "player"
    PIECE = "piece"
    PIECE_NAME = "piece name"
    """With its owner's number: "Pawn1"."""
    PIECE_KIND = "piece kind"
    """Without it: "Pawn"."""
    REGION_NAME = "region name"
    PHASE_NAME = "phase name"
    COORDINATE = "coordinate"


@dataclass(frozen=True)
class Typical:
    """The literals that variation should try in a numeric field, ends included."""

    low: int
    high: int


@dataclass(frozen=True, kw_only=True)
class Ludeme:
    """A node of a typed game tree. Equality and hashing ignore where it was written."""

    place: Place | None = field(default=None, compare=False, repr=False)

    form: ClassVar[str]
    """The head and any fixed words after it: "is Line"."""
    binds: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """For each field, the registers ("from", "to", ...) that this ludeme sets while evaluating it."""
    unbinds: ClassVar[tuple[str, ...]] = ()
    """Fields that are evaluated later, with no register set."""
    reads: ClassVar[tuple[str, ...]] = ()
    """Registers that must be set for this ludeme to mean anything."""
    exclusive: ClassVar[tuple[tuple[str, ...], ...]] = ()
    """Groups of optional fields of which at most one may be given."""
    one_of: ClassVar[tuple[tuple[str, ...], ...]] = ()
    """Groups of optional fields of which exactly one must be given."""
    pending: ClassVar[tuple[str, ...]] = ()
    """Labels that Ludii accepts here and that are not implemented."""

    def needs(self) -> tuple[str, ...]:
        """The registers read by this node itself; override where that depends on its arguments."""
        return self.reads


@dataclass_transform(frozen_default=True, kw_only_default=True)
def ludeme(form: str) -> Callable[[type[L]], type[L]]:
    """Declares a ludeme written `(form arguments...)`."""

    def declare(cls: type[L]) -> type[L]:
        cls.form = form
        return dataclass(frozen=True, kw_only=True)(cls)

    return declare
