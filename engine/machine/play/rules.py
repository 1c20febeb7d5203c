"""What the machine asks of a game's rules. Each method writes code."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol

from engine.machine.play.moves import Candidates, Sink
from engine.wasm import Function, Label, Value

Attempt = Callable[[Candidates], None]


class Rules(Protocol):
    def set_up(self) -> None:
        """Makes the start position."""

    def generate(self, sink: Sink) -> None:
        """Offers the mover's moves."""

    def draw(self, attempt: Attempt) -> None:
        """Hands over candidates for the mover's moves, in those positions where it has them."""

    def probe(self, sink: Sink) -> None:
        """Offers enough of the mover's moves to tell whether there are any."""

    def screen(self, probing: bool = False) -> Function | None:
        """A function that tells whether the meta rules allow the move at an address, if they can forbid any."""

    def reach(self, site: Value, found: Label) -> None:
        """Goes to `found` if one of the mover's moves ends on the site."""

    def judge(self) -> None:
        """Applies the end rules after a move."""

    def change_phases(self) -> None:
        """Moves players on to their next phases, after a move that did not end the game."""
