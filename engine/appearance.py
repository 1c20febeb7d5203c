"""How a game asks to be drawn. It has no bearing on play."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from engine.machine import Field


class Style(Enum):
    PLAIN = auto()
    """Cells are shaded by phase, and other sites lie on lines."""
    FLAT = auto()
    """One shade for all cells."""
    CHEQUERED = auto()
    WOOD = auto()
    """Lines on a slab, as in Go."""
    PAPER = auto()
    """Dots and faint lines."""
    PITS = auto()
    POINTS = auto()
    """Two rows of long triangles, as in backgammon."""
    COLUMNS = auto()
    """One row of stacks, seen from the side."""


@dataclass(frozen=True)
class Zone:
    """Sites of the board's own kind that the rules call by a name, or give to a player."""

    name: str
    owner: int
    sites: tuple[int, ...]


@dataclass(frozen=True)
class Deed:
    """Words for a move that shows on no site. It is known by raising an entry of a field, or leaving it a value."""

    words: str
    field: Field
    index: int = 0
    value: int | None = None


@dataclass(frozen=True)
class Appearance:
    """Colours are written "#rrggbb"."""

    style: Style = Style.PLAIN
    owners: Mapping[int, str] = field(default_factory=dict)
    """By owner, from Neutral to Shared."""
    phases: Mapping[int, str] = field(default_factory=dict)
    lines: str | None = None
    zones: tuple[Zone, ...] = ()
    routes: tuple[tuple[int, ...], ...] = ()
    """The sites of each track that runs one way."""
    deeds: tuple[Deed, ...] = ()
