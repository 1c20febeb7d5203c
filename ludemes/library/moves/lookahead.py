"""Moves that depend on trying other moves first."""

from __future__ import annotations

from functools import partial
from typing import Annotated

from engine.machine.fields import NEXT
from engine.machine.moves import Candidates, Generator, Sink, set_aside
from engine.machine.turn import execute
from ludemes.catalogue.declaration import Fixed, Named, Usual, ludeme
from ludemes.library.code import Code
from ludemes.library.kinds import Condition, Effect, Moves
from ludemes.library.moves.clauses import Then


@ludeme("do")
class Do(Effect):
    """Those of the moves after which, with their own consequences, the condition holds."""

    moves: Moves
    if_afterwards: Named[Annotated[Condition, Usual("(not (is Line 3))", "(not (is Line 4))")]]
    then: Fixed[Then | None] = None

    pending = ("next",)
    weight = 0.3

    def offer(self, code: Code, sink: Sink) -> None:
        self._sift(code, partial(self.moves.generate, code), sink)

    def propose(self, code: Code) -> Candidates | None:
        found = self.moves.candidates(code)
        if found is None:
            return None
        return Candidates(
            found.count, lambda index, sink: self._sift(code, partial(found.offer, index), sink)
        )

    def _sift(self, code: Code, generate: Generator, sink: Sink) -> None:
        with set_aside(code, generate) as moves, moves.each() as move:
            with code.trial():
                execute(code, move)
                with code.when(code.next == code.mover):
                    code[NEXT].set(code.prev)
                allowed = code.let(self.if_afterwards.emit(code))
            with code.when(allowed):
                sink(move.draft)
