"""Captured pieces that stay on the board until the turn ends."""

from __future__ import annotations

from engine.machine.code import Code
from engine.machine.events import Event
from engine.machine.last_move import note_action
from engine.machine.layout import Field, Shape
from engine.machine.moves import ChosenMove
from engine.machine.pieces import storage
from engine.machine.steps import action
from engine.wasm import U8, Value, minimum


def _clear(code: Code, move: ChosenMove) -> None:
    """From a stack, Ludii takes the lowest pieces."""
    with code.when(code[_ANY].value & ~code[_GOES_ON].value):
        code[_ANY].set(0)
        with code.range(len(code.setup.board)) as site, code.when(code[TO_CLEAR][site]):
            with code.range(code[TO_CLEAR][site]):
                code.notify(Event.REMOVING, site)
                storage(code).remove(site, code.let(0))
            code[TO_CLEAR][site] = 0
    code[_GOES_ON].set(0)


_ANY = Field("any site to clear", lambda _: Shape(U8, [0], (0, 1)))
_GOES_ON: Field = Field(
    "the move named the next player",
    lambda _: Shape(U8, [0], (0, 1)),
    {
        Event.MOVE_STARTS: lambda code, _: code[_GOES_ON].set(0),
        Event.NEXT_SET: lambda code: code[_GOES_ON].set(1),
        Event.MOVE_ENDS: _clear,
    },
)
TO_CLEAR = Field("to clear", lambda setup: Shape(U8, [0] * len(setup.board)))
"""How many times each site of the board has been marked."""


def remove_later(code: Code, site: Value) -> None:
    """Adds the action to the move that is being generated."""
    for field in (_ANY, _GOES_ON, TO_CLEAR):
        code.layout.place(field)
    mark_to_clear(code, site)


@action
def mark_to_clear(code: Code, site: Value) -> None:
    with code.when(code.on().on_board(site)):
        code[TO_CLEAR][site] = minimum(code[TO_CLEAR][site] + 1, U8.high)
        code[_ANY].set(1)
    slot = code.let(code.on().slot(site))
    note_action(code, slot, slot)
    code.notify(Event.REMOVING, slot)
