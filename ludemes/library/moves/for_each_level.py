"""Moves for each level of a stack."""

from __future__ import annotations

from engine.machine import Sink
from engine.wasm import Variable
from ludemes.catalogue.declaration import Fixed, ludeme
from ludemes.english.narrator import Narrator
from ludemes.library.base import Effect, Kind, Moves, Site, Then
from ludemes.library.code import Code
from ludemes.library.numbers.stacks import StackDirection
from ludemes.library.quirks.stray_sites import levels_to_visit


@ludeme("forEach Level")
class MovesForEachLevel(Effect):
    """Some moves for each `(level)` of the stack on a site, from the top down unless it says otherwise.

    As in Ludii, it leaves the `(level)` of a rule around it at the last level that it reached.
    """

    kind: Kind = None
    site: Site
    order: Fixed[StackDirection | None] = None
    moves: Moves
    then: Then | None = None

    binds = {"moves": ("level",)}
    weight = 0

    def offer(self, code: Code, sink: Sink) -> None:
        view, site = code.on(self.kind), code.let(self.site.emit(code))
        height = levels_to_visit(self, view, site)
        outer = code.registers.get("level")
        if outer is None:
            code.level_outlasts_rule = True
            code.check_unset_level()
        with code.range(height) as turn:
            with code.bind(level=turn if self.order is StackDirection.FromBottom else height - 1 - turn):
                if isinstance(outer, Variable):  # Ludii never restores it.
                    outer.set(code.register("level"))
                self.moves.generate(code, sink)

    def in_english(self, say: Narrator) -> str:
        order = ", from the bottom up" if self.order is StackDirection.FromBottom else ""
        return say.looping(f"level of the stack on {say.site(self.site)}{order}", say(self.moves))
