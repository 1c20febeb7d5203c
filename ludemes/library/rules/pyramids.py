"""Meta rules for balls that are piled in a pyramid of vertices."""

from __future__ import annotations

from enum import auto

from engine.board import Direction, SiteKind
from engine.machine import CodeGen, DirectionTable, Event, Field, FieldShape, SiteView, StoredMove
from engine.machine.pieces.actions import move_piece
from engine.wasm import U8, Value
from ludemes.catalogue.declaration import Fixed, Symbol, ludeme
from ludemes.library.code import Code
from ludemes.library.rules.meta import Ban, MetaRule


class Fall(Symbol):
    PyramidalDrop = auto()


@ludeme("gravity")
class Gravity(MetaRule):
    """After each move, pieces drop onto empty vertices below them, lowest number first."""

    fall: Fixed[Fall | None] = None

    weight = 0
    english = "after each move, pieces drop onto any empty points below them"
    unspoken = ("fall",)

    def settle(self, code: Code) -> None:
        if code.setup.board.kind is not SiteKind.Vertex:
            raise self.unsupported("a board that is not played on its vertices")
        view = code.on()
        with code.loop() as settled, code.block() as dropped:
            with code.range(view.size) as site, code.when(view.what(site) != 0):
                with DirectionTable.fixed(view, Direction.Downward).steps(site).each() as below:
                    with code.when(view.what(below) == 0):
                        move_piece.now(code, site, below)
                        dropped.go()
            settled.go()


def _check_support(code: CodeGen, slot: Value, level: Value) -> None:
    view, resting = SiteView(code), code.variable(0)
    with code.when(view.on_board(slot) & (view.what(slot) != 0)):
        with DirectionTable.fixed(view, Direction.Upward).steps(slot).each() as above:
            resting.add(view.what(above) != 0)
    code[_UNDERMINED].set(code[_UNDERMINED].value | (resting > 1))


_UNDERMINED = Field(
    "a pinned piece was removed", lambda _: FieldShape(U8, [0]), {Event.REMOVING: _check_support}
)


class Pinning(Symbol):
    SupportMultiple = auto()


@ludeme("pin")
class Pin(Ban):
    """No move may remove a piece on which more than one rests."""

    pinning: Fixed[Pinning]

    seen_by_probes = False
    weight = 0
    english = "you may not remove a piece on which more than one piece rests"
    unspoken = ("pinning",)

    def allows(self, code: Code, move: StoredMove) -> Value:
        with code.trial():
            code[_UNDERMINED].set(0)
            code.steps.run(*move.actions)
            return code.let(~code[_UNDERMINED].value)
