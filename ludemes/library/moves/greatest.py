"""Rules that allow only the moves that take most, or go on longest."""

from __future__ import annotations

from functools import partial
from typing import ClassVar

from engine.machine import code as machine
from engine.machine.events import Event
from engine.machine.fields import PIECE_VALUE
from engine.machine.layout import Field, Shape
from engine.machine.legal import list_legal
from engine.machine.moves import Sink, StoredMove, set_aside
from engine.machine.steps import WORD
from engine.machine.turn import execute, play_function
from engine.wasm import I32, Value, choose, maximum
from ludemes.catalogue.declaration import Feature, Fixed, Named, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import bullets
from ludemes.library.code import Code
from ludemes.library.kinds import Condition, Effect, Moves, holds
from ludemes.library.moves.clauses import Then
from ludemes.library.moves.travel import heeds_no_draft

_MOST_MOVES_AHEAD = 200


def _count_removal(code: machine.Code, slot: Value) -> None:
    code[_TAKEN][0] += 1
    if code.uses(PIECE_VALUE):
        code[_TAKEN][1] += code[PIECE_VALUE][slot]


_TAKEN = Field("removals, and their value", lambda _: Shape(I32, [0, 0]), {Event.REMOVING: _count_removal})


class Greatest(Effect):
    """Keeps those of its moves that measure most."""

    with_value: Condition | None
    moves: Moves

    drops_then = True
    wants = (Feature.CAPTURES,)
    bans_see_all: ClassVar[bool] = False
    """When asked whether any move escapes the bans, Ludii also tries those that do not measure most."""

    def measure(self, code: Code, move: StoredMove, by_value: Value) -> Value:
        raise NotImplementedError

    def probe(self, code: Code, sink: Sink) -> None:
        if self.bans_see_all or heeds_no_draft(code):
            self.moves.probe(code, sink)
        else:
            super().probe(code, sink)

    def offer(self, code: Code, sink: Sink) -> None:
        with set_aside(code, partial(self.moves.generate, code)) as moves, code.when(moves.count != 0):
            by_value, best = code.let(holds(code, self.with_value, default=False)), code.variable(0)
            with code.reserved(moves.count * WORD) as address:
                measures, index = code.at(address), code.variable(0)
                with moves.each() as move:
                    # A lone move is the greatest, however far it leads.
                    measure = code.let(
                        code.pick(moves.count == 1, lambda: 0, partial(self.measure, code, move, by_value))
                    )
                    measures[index] = measure
                    best.set(maximum(best, measure))
                    index.add()
                index.set(0)
                with moves.each() as move:
                    with code.when(measures[index] == best):
                        sink(move.draft)
                    index.add()


@ludeme("max Captures")
class MaxCaptures(Greatest):
    """The moves that remove most pieces with their consequences; or most value, `withValue`."""

    with_value: Named[Fixed[Condition | None]] = None
    moves: Moves
    then: Fixed[Then | None] = None

    weight = 0.1

    def measure(self, code: Code, move: StoredMove, by_value: Value) -> Value:
        with code.trial():
            code[_TAKEN][by_value] = 0
            execute(code, move)
            return code.let(code[_TAKEN][by_value])

    def worded(self, say: Narrator) -> str:
        most = say.flagged(self.with_value, "the greatest value of pieces") or "the most pieces"
        return bullets(f"of the following moves, make one that captures {most}", [say(self.moves)])


@ludeme("max Moves")
class MaxMoves(Greatest):
    """The moves that can lead to the longest turn; or, `withValue`, to the one that removes most value."""

    with_value: Named[Fixed[Condition | None]] = None
    moves: Moves
    then: Fixed[Then | None] = None

    bans_see_all = True
    weight = 0

    def measure(self, code: Code, move: StoredMove, by_value: Value) -> Value:
        body = partial(self._best_turn, code)
        function = code.function(("best turn", self.with_value is None), body, 2, returns=True)
        return code.result_of(function, move.address, by_value)

    def _best_turn(self, code: Code, address: Value, by_value: Value) -> Value:
        depth, best = code.passing("moves ahead in this turn"), code.variable(0)
        depth.add()
        code.fail_if(depth > _MOST_MOVES_AHEAD, "(max Moves ...) finds a turn that never ends")
        with code.trial():
            if self.with_value is not None:
                code[_TAKEN][1] = 0
            code.call(play_function(code, code.rules), address, 0)
            own = 1 if self.with_value is None else code.let(choose(by_value, code[_TAKEN][1], 1))
            with code.when((code.prev == code.mover) & ~code.over):
                further = list_legal(code, code.rules)
                with further.each() as move:
                    best.set(maximum(best, self.measure(code, move, by_value)))
                code.steps.top.set(further.address)
        depth.add(-1)
        return best + own

    def worded(self, say: Narrator) -> str:
        most = say.flagged(self.with_value, "capture the greatest value") or "make the most moves"
        return bullets(
            f"of the following moves, make one that lets you {most} in this turn", [say(self.moves)]
        )
