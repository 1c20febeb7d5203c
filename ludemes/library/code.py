"""What ludemes write their code with: the machine's builder, and the rest of the description."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from engine.machine import code as machine
from engine.machine.rules import Rules
from ludemes.catalogue.declaration import Ludeme

if TYPE_CHECKING:
    from ludemes.library.equipment.kit import Kit
    from ludemes.library.moves.verdicts import Survey


class Code(machine.Code):
    rules: Rules
    """The whole game's rules, for ludemes that ask what a player could do."""

    def __init__(self, kit: Kit, optimise: bool) -> None:
        super().__init__(kit.setup, optimise)
        self.kit = kit
        self.surveys: dict[int, Survey] = {}
        """By the `id` of a move that is being proposed: what was read off the board once, for all the tries."""
        self._found: dict[Callable[[Ludeme], bool], bool] = {}

    def has_any(self, test: Callable[[Ludeme], bool]) -> bool:
        """Whether a ludeme of the game passes. The answer is kept, so the test should not be a fresh lambda."""
        if test not in self._found:
            self._found[test] = any(map(test, self.kit.ludemes))
        return self._found[test]
