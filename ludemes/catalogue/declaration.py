"""How a ludeme is declared: one frozen class whose fields are its grammar."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from enum import Enum, StrEnum
from functools import cache
from operator import attrgetter
from typing import Annotated, ClassVar, TypeAlias, TypeVar, cast, dataclass_transform

from engine.ir import Effects
from ludemes.catalogue.tags import Tag
from ludemes.errors import Place

T = TypeVar("T")
G = TypeVar("G", bound=Tag)
L = TypeVar("L", bound="Ludeme")

BARE = ""
"""The form of a ludeme that is written as its one field, with no brackets."""
_HASH = "_hash"


class FieldMark(Enum):
    """Marks a field that is written `label:value`."""

    NAMED = "named"


Named: TypeAlias = Annotated[T, FieldMark.NAMED]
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
    TRACK_NAME = "track name"
    MAP_NAME = "map name"
    VARIABLE_NAME = "variable name"
    MEMORY_NAME = "name of remembered values"
    COORDINATE = "coordinate"
    SIDE = "side"
    """A compass point that names a side of the board."""


@dataclass(frozen=True)
class Typical:
    """The literals that variation should try in a numeric field, ends included."""

    low: int
    high: int


@dataclass(frozen=True, init=False)
class Usual:
    """What variation should try in a field, as Ludii text, in place of anything that fits."""

    texts: tuple[str, ...]

    def __init__(self, *texts: str) -> None:
        object.__setattr__(self, "texts", texts)


@dataclass(frozen=True)
class Interest:
    """How often variation should change a field and all inside it, where 1 is ordinary."""

    factor: float = 1.0
    presence: float = 1.0
    """A further factor for giving or dropping an optional field. With 0, only its contents change."""


Fixed: TypeAlias = Annotated[T, Interest(0)]
"""A field that variation leaves alone."""
Kept: TypeAlias = Annotated[T, Interest(presence=0)]
"""An optional field that variation may change, but neither gives nor drops."""


class Feature(Tag):
    """A tag for something that one part of a game provides and another is pointless without."""

    PIECES = "pieces in play"
    PIECE_MOVES = "pieces with moves"
    PLAYER_REGIONS = "players' regions"
    FACING = "players who face a direction"
    HANDS = "hands"
    MOVEMENT = "moves from site to site"
    CAPTURES = "captures"
    SCORES = "scoring"
    DICE = "dice"
    ROLLS = "throws of the dice"
    TRACKS = "tracks"
    STACKS = "stacks"
    COUNTS = "counted pieces"
    STATES = "piece states"
    EXTRA_MOVES = "several moves a turn"
    PENDING = "pending values"


Idioms: TypeAlias = tuple[str | tuple[str, *tuple[Feature, ...]], ...]


@dataclass(frozen=True)
class Wants:
    """Marks a field that is pointless, when given, in a game without the feature."""

    feature: Feature


@dataclass(frozen=True)
class Offers:
    """Marks a field that provides a feature when given, or that defines a name of some sort."""

    feature: Feature | Sort


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Ludeme:
    """A node of a typed game tree. Equality and hashing ignore where it was written."""

    place: Place | None = field(default=None, compare=False, repr=False)

    form: ClassVar[str]
    """The head and any fixed words after it: "is Line"."""
    tags: ClassVar[frozenset[Tag]] = frozenset()
    """What it is about: the tags of its own declaration, and the features that it offers."""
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
    by_chance: ClassVar[bool] = False
    """It draws on chance as it is worked out, so a pass may not repeat it or skip it."""
    side_effects: ClassVar[Effects] = Effects.FAULTS
    """What else it may do, leaving its arguments aside. One that declares none can be worked out at any time."""
    weight: ClassVar[float] = 1.0
    """How readily variation brings this ludeme into a game. With 0 it is only ever inherited."""
    beyond_ludii: ClassVar[bool] = False
    """Ludii cannot open a game that has this ludeme, so evolution uses it only when asked to."""
    idioms: ClassVar[Idioms] = ()
    """Typical uses as Ludii text, some only for games with certain features. Variation starts from these."""
    wants: ClassVar[tuple[Feature, ...]] = ()
    """What the rest of the game must provide for this ludeme to matter."""
    offers: ClassVar[tuple[Feature, ...]] = ()
    """What it provides."""

    def needs(self) -> tuple[str, ...]:
        """The registers read by this node itself; override where that depends on its arguments."""
        return self.reads

    def refined(self, tag: Tag) -> Tag | None:
        """What one of its tags comes to, if anything. Override where that depends on its arguments."""
        return tag

    def about(self, kind: type[G]) -> set[G]:
        """Its tags of one kind, as its arguments make them."""
        refined = (self.refined(tag) for tag in self.tags if isinstance(tag, kind))
        return {tag for tag in refined if isinstance(tag, kind)}

    # Written once here: generating them for each class is a third of the time that importing takes.

    def __eq__(self, other: object) -> bool:
        contents = _contents(cast(type, type(self)))
        return self is other or (type(other) is type(self) and contents(self) == contents(other))

    def __hash__(self) -> int:
        # Kept, since trees are the keys of many caches and share most of their nodes.
        try:
            known: int = self.__dict__[_HASH]
        except KeyError:
            known = self.__dict__[_HASH] = hash(_contents(cast(type, type(self)))(self))
        return known

    def __getstate__(self) -> dict[str, object]:
        """A hash is good for one process only."""
        return {name: value for name, value in vars(self).items() if name != _HASH}

    def __repr__(self) -> str:
        given = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
        return f"{type(self).__qualname__}({', '.join(given)})"


@cache
def _contents(cls: type) -> Callable[[object], object]:
    return attrgetter("__class__", *(each.name for each in fields(cls) if each.compare))


@dataclass_transform(frozen_default=True, kw_only_default=True)
def ludeme(form: str, *tags: Tag) -> Callable[[type[L]], type[L]]:
    """Declares a ludeme written `(form arguments...)`. The tags say what it is about, and are not inherited."""

    def declare(cls: type[L]) -> type[L]:
        cls.form = form
        cls.tags = frozenset((*tags, *cls.offers))
        # A kind that is itself a dataclass has its own, which know nothing of this class's fields.
        for method in ("__eq__", "__hash__", "__repr__"):
            setattr(cls, method, getattr(Ludeme, method))
        return dataclass(frozen=True, kw_only=True, eq=False, repr=False)(cls)

    return declare


@dataclass_transform(frozen_default=True, kw_only_default=True)
def shared_fields(cls: type[L]) -> type[L]:
    """Marks the base of a family whose members all begin with its fields, and so need not repeat them."""
    return dataclass(frozen=True, kw_only=True, eq=False, repr=False)(cls)
