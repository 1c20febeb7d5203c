"""What ludemes write their code with: the machine's builder, and the rest of the description."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.machine import code as machine
from engine.machine.rules import Rules

if TYPE_CHECKING:
    from ludemes.library.equipment.kit import Kit


class Code(machine.Code):
    rules: Rules
    """The whole game's rules, for ludemes that ask what a player could do."""

    def __init__(self, kit: Kit, optimise: bool) -> None:
        super().__init__(kit.setup, optimise)
        self.kit = kit
