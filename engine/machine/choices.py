"""What rules say about simultaneous play: whose choice a move is, and which consequences wait for everyone."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace

from engine.machine.code import Code
from engine.machine.layout import Field, Shape, single
from engine.machine.moves import Draft, Sink
from engine.machine.steps import WORD
from engine.wasm import I32, U8, Emit, Int, Value, as_value, choose

_CHOOSER_SHIFT = 24
"""The top byte of a move's flags names its chooser. With 0, it is the mover's."""
_MOST_POSTPONED = 64

CHOOSER = single("chooser", element=U8)
"""Whose moves are being listed, while the rules see Ludii's mover. It is 0 at any other time."""
POSTPONING = single("postponing consequences", element=U8)
POSTPONED = Field("postponed consequences", lambda _: Shape(I32, [0] * (1 + _MOST_POSTPONED)))
"""Their number, then a step for each."""


def chosen_by(code: Code, sink: Sink, player: Int) -> Sink:
    """Gives a player the moves that name no chooser yet. It makes no difference where players take turns."""
    player = code.let(player)
    mark = choose((player - 1).indexes(code.setup.players), player, code.setup.shared) << _CHOOSER_SHIFT

    def marking(draft: Draft) -> None:
        flags = as_value(draft.flags)
        sink(replace(draft, flags=choose(flags >> _CHOOSER_SHIFT, flags, flags | mark)))

    return marking


def chooser_of(code: Code, draft: Draft, mover: Value) -> Value:
    named = code.let(as_value(draft.flags) >> _CHOOSER_SHIFT)
    return choose(named, named, mover)


def write_late_consequence(code: Code, key: Hashable, rule: Emit) -> None:
    """A consequence that waits until all the players' simultaneous moves have been made."""
    steps, postponing, queue = code.steps, code[POSTPONING], code[POSTPONED]

    def run_or_postpone() -> None:
        start = code.let(steps.top)
        steps.write_consequence(key, rule)
        with code.when(postponing.value):
            count = code.checked(queue[0], _MOST_POSTPONED, "too many consequences wait for all the moves")
            queue[count + 1] = code.at(start).value
            queue[0] = count + 1
        with code.otherwise():
            steps.run(start, code.let(steps.top))
        steps.top.set(start)

    steps.write_consequence(("late", key), run_or_postpone)


def run_postponed(code: Code) -> None:
    queue = code[POSTPONED]
    code[POSTPONING].set(0)
    first = as_value(queue.offset + WORD)
    code.steps.run(first, code.let(first + queue[0] * WORD))
    with code.range(1 + _MOST_POSTPONED) as index:
        queue[index] = 0
