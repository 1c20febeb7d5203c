"""Moving a piece straight from one site to another, wherever they are."""

from __future__ import annotations

from functools import partial
from typing import Annotated

from engine.machine.moves import Draft, Sink
from engine.machine.pieces import move_piece
from engine.wasm import Value
from ludemes.catalogue.declaration import Feature, Fixed, Interest, Named, ludeme
from ludemes.library.code import Code
from ludemes.library.kinds import Condition, Effect, Moves, holds
from ludemes.library.moves.clauses import From, Then, To


@ludeme("move")
class MoveFromTo(Moves):
    """Moves a piece from any of some sites to any of some others. With `copy`, it also stays where it was."""

    from_: Annotated[From, Interest(0.2)]
    to: To
    copy: Named[Fixed[Condition | None]] = None
    then: Then | None = None

    binds = {"to": ("from",), "copy": ("from",)}
    pending = ("count", "stack")
    offers = (Feature.MOVEMENT,)
    wants = (Feature.PIECES,)
    weight = 0.2
    idioms = ("(move (from (sites Occupied by:Mover)) (to (sites Empty)))",)

    def offer(self, code: Code, sink: Sink) -> None:
        outer_from = code.register("from")
        with self.from_.sites(code).each() as origin, code.bind(from_=origin), code.block() as skip:
            skip.go_unless(code.on(self.from_.kind).what(origin))
            skip.go_unless(holds(code, self.from_.if_))
            copying = code.let(holds(code, self.copy, default=False))
            with (
                self.to.sites(code).each() as target,
                code.bind(to=target),
                code.when(holds(code, self.to.if_)),
            ):
                sink(Draft(partial(self._write, code, origin, target, copying, outer_from), origin, target))

    def _write(self, code: Code, origin: Value, target: Value, copying: Value, outer_from: Value) -> None:
        if self.to.apply is not None:
            with code.bind(from_=outer_from):  # Ludii has already put `(from)` back when it tests this.
                applies = code.let(holds(code, self.to.apply.if_))
            with code.when(applies):
                self.to.apply.write_effect(code)
        slots = code.on(self.from_.kind).slot(origin), code.on(self.to.kind).slot(target)
        with code.when(copying):
            move_piece(code, *slots, copy=True)
        with code.otherwise():
            move_piece(code, *slots)


@ludeme("fromTo")
class FromTo(MoveFromTo, Effect):
    """Moves a piece from one site to another, as part of another rule."""

    weight = 0
