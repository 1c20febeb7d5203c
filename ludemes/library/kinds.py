"""The kinds of ludeme that can fill a slot, and what each kind must be able to compile."""

from __future__ import annotations

from typing import Annotated, ClassVar, TypeAlias

from ludemes.catalogue.declaration import Ludeme, Sort


class Condition(Ludeme):
    """True or false."""


class Item(Ludeme):
    """A piece of equipment."""


class Number(Ludeme):
    """An integer: an amount, a site, a player or a piece."""

    sort: ClassVar[Sort | None] = Sort.AMOUNT
    """None where it depends on the slot, as for literals and `if`."""


class Region(Ludeme):
    """A set of sites."""


class Moves(Ludeme):
    """Generates moves: choices when it is a play rule, changes when it is an effect."""


class Effect(Moves):
    """Moves that may stand in `then` and `apply`: Ludii's non-decisions."""


Site: TypeAlias = Annotated[Number, Sort.SITE]
PlayerNumber: TypeAlias = Annotated[Number, Sort.PLAYER]
PieceNumber: TypeAlias = Annotated[Number, Sort.PIECE]
PieceName: TypeAlias = Annotated[str, Sort.PIECE_NAME]
PieceKind: TypeAlias = Annotated[str, Sort.PIECE_KIND]
RegionName: TypeAlias = Annotated[str, Sort.REGION_NAME]
PhaseName: TypeAlias = Annotated[str, Sort.PHASE_NAME]
Coordinate: TypeAlias = Annotated[str, Sort.COORDINATE]
