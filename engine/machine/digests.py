"""Sums a position up in 64 bits, so that two can be compared long after the first has gone."""

from __future__ import annotations

from functools import partial

from engine.machine import fields, pending, stacks, teams
from engine.machine.code import Code
from engine.machine.events import Event
from engine.machine.layout import Field, Shape
from engine.machine.moves import StoredMove
from engine.machine.stage import Stage
from engine.wasm import I32, U16, Int, Value
from engine.wasm.wide import Long, load_long

SIZE = 8
_MULTIPLIER = 0x9E3779B97F4A7C15


def _count_pass(code: Code, move: StoredMove) -> None:
    code[PASSES].set((code[PASSES].value + 1) * move.is_pass)


PASSES = Field("passes in a row", lambda _: Shape(U16, [0]), {Event.TURN_PASSES: _count_pass})

_POSITION = (
    fields.WHAT,
    fields.WHO,
    fields.COUNT,
    *fields.ATTRIBUTES,
    fields.VARIABLE,
    fields.SEAT,
    teams.TEAM,
)
_SITUATION = (
    *(fields.MOVER, fields.NEXT, fields.PREV, fields.ACTIVE, fields.STALEMATED, fields.TRIGGERED),
    *(fields.SCORE, fields.MOVES_THIS_TURN, PASSES, pending.BITS, pending.OUTLIERS),
)
"""What a situation has besides a position."""


def digest(code: Code, situational: bool = False) -> Long:
    function = code.function(
        ("digest", situational), partial(_write, code, situational), 1, stage=Stage.MACHINE
    )
    room = code.scratch(I32, 2)
    code.call(function, room.base + room.offset)
    return code.let_wide(load_long(room.base, room.offset))


def _write(code: Code, situational: bool, address: Value) -> None:
    total = code.let_wide(Long.of(1))

    def mix(word: Long | Int) -> None:
        code.set_wide(total, (total ^ word) * _MULTIPLIER)
        code.set_wide(total, total ^ total >> 32)

    def mix_field(field: Field) -> None:
        array, length = code[field], len(field.shape(code.setup).initial)
        in_a_word = SIZE // array.element.size
        with code.range(length // in_a_word) as index:
            mix(load_long(index * SIZE, array.offset))
        for at in range(length - length % in_a_word, length):
            mix(array[at])

    for field in filter(code.uses, _POSITION + _SITUATION if situational else _POSITION):
        mix_field(field)
    if code.setup.stacks:
        with code.range(code.setup.nowhere) as slot:
            node = code.variable(code[stacks.TOP][slot])
            with code.range(code[fields.COUNT][slot]):
                for field, pooled in stacks.POOLED.items():
                    if code.uses(field):
                        mix(code[pooled][node])
                node.set(code[stacks.BELOW][node])
    code.store_wide(address, 0, total)
