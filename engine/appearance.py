"""How a game asks to be drawn. It has no bearing on play."""

from __future__ import annotations

from dataclasses import dataclass

from engine.board.drawing.theme import Theme
from engine.machine import Field


@dataclass(frozen=True)
class Zone:
    """Sites of the board's own kind that the rules call by a name, or give to a player."""

    name: str
    owner: int
    sites: tuple[int, ...]


@dataclass(frozen=True)
class MoveName:
    """Words for a move that shows on no site. It is known by raising an entry of a field, or leaving it a value."""

    words: str
    field: Field
    index: int = 0
    value: int | None = None


@dataclass(frozen=True)
class Appearance(Theme):
    """A theme, and what the rules add to a picture."""

    zones: tuple[Zone, ...] = ()
    routes: tuple[tuple[int, ...], ...] = ()
    """The sites of each track that runs one way."""
    move_names: tuple[MoveName, ...] = ()
    stores: tuple[Zone, ...] = ()
    """The pit in which each player keeps the seeds that they have won."""
