"""Passing, and moving again."""

from __future__ import annotations

from functools import partial

from engine.machine.legal import pass_move, set_next
from engine.machine.moves import Candidates, Draft, Sink
from engine.wasm import as_value
from ludemes.catalogue.declaration import Fixed, ludeme
from ludemes.library.code import Code
from ludemes.library.kinds import Effect, Moves
from ludemes.library.moves.clauses import Then


@ludeme("move Pass")
class MovePass(Moves):
    """Does nothing. A player with no other move passes without this rule."""

    then: Then | None = None

    weight = 0.2

    def offer(self, code: Code, sink: Sink) -> None:
        sink(pass_move())

    def propose(self, code: Code) -> Candidates | None:
        return Candidates(as_value(1), lambda _, sink: self.offer(code, sink))


@ludeme("pass")
class Pass(MovePass, Effect):
    """Does nothing, as part of another rule."""

    weight = 0


@ludeme("moveAgain")
class MoveAgain(Effect):
    """The mover also makes the next move."""

    then: Fixed[Then | None] = None

    weight = 0

    def offer(self, code: Code, sink: Sink) -> None:
        sink(Draft(partial(set_next, code, code.mover)))
