"""The referee of a game whose players all choose at once."""

from __future__ import annotations

from engine.machine.play.simultaneous import CHOOSER
from engine.wasm import Value, choose
from ludemes.library.rules.phase_dispatch import Dispatcher


class SimultaneousDispatcher(Dispatcher):
    def acting_player(self) -> Value:
        chooser = self._code.let(self._code[CHOOSER].value)
        return choose(chooser, chooser, self._code.mover).assume(0, self._code.setup.players)
