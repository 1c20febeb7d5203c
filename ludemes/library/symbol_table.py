"""What a rule may look up about the rest of its game. `numbering` fills it in."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from engine.board import Compass
from engine.machine import Setup
from ludemes.catalogue.declaration import Ludeme
from ludemes.errors import LudemeError

L = TypeVar("L", bound=Ludeme)


@dataclass(frozen=True, eq=False)
class SymbolTable:
    setup: Setup
    ludemes: tuple[Ludeme, ...]
    """Every rule of the game as written, beginning with the game itself."""
    piece_moves: tuple[Ludeme | None, ...]
    """By piece number."""
    facings: tuple[Compass | None, ...]
    """One for each player."""
    lays_out_unowned: bool
    """Whether `(set Count ...)` lays out somebody's piece, on sites that `(who ...)` gives to nobody.

    Rules that go through a player's pieces still find it.
    """
    _by_class: dict[type, tuple[Any, ...]] = field(default_factory=dict)
    _expanding: list[Ludeme] = field(default_factory=list)

    def of_type(self, cls: type[L]) -> tuple[L, ...]:
        if cls not in self._by_class:
            self._by_class[cls] = tuple(node for node in self.ludemes if isinstance(node, cls))
        return self._by_class[cls]

    @contextmanager
    def expanding(self, item: Ludeme, complaint: str) -> Iterator[None]:
        """Guards the writing of a piece of equipment's rule against that rule calling for itself."""
        if any(item is outer for outer in self._expanding):
            raise LudemeError(complaint, item.place)
        self._expanding.append(item)
        yield
        self._expanding.pop()
