"""The number of the phase that would come next."""

from __future__ import annotations

from engine.machine import OFF
from engine.wasm import Value
from ludemes.catalogue.declaration import Fixed, ludeme
from ludemes.catalogue.tags import ConceptTag
from ludemes.library.arguments import holds
from ludemes.library.base import Condition, Number, PhaseName
from ludemes.library.code import Code
from ludemes.library.roles import Player, Role, player_number
from ludemes.library.rules.phase_dispatch import Dispatcher
from ludemes.library.rules.play import NextPhase


@ludeme("nextPhase", ConceptTag.Phase)
class NextPhaseNumber(Number):
    """The number of the phase that this change of phase would lead to, or -1 if its condition fails."""

    who: Fixed[Player | Role | None] = None
    condition: Condition | None = None
    phase: Fixed[PhaseName | None] = None

    weight = 0
    english = "the number of the phase [{phase} ]that {who:player|everyone} would go on to[ if {condition}]"

    def emit(self, code: Code) -> Value:
        dispatcher, change = code.rules, NextPhase(phase=self.phase, place=self.place)
        assert isinstance(dispatcher, Dispatcher)
        who = code.let(player_number(code, self.who or Role.Shared))
        return code.pick(
            holds(code, self.condition), lambda: dispatcher.phase_after(change, who), lambda: OFF
        )
