"""Sums a position up in 64 bits, so that two can be compared long after the first has gone."""

from __future__ import annotations

from functools import partial

from engine.machine.core import CodeGen, stacks
from engine.machine.core.chance import scramble
from engine.machine.history import pending
from engine.machine.play import teams
from engine.machine.play.moves import ChosenMove
from engine.machine.state import ATTRIBUTES, COUNT, WHAT, WHO, Event, Field, FieldShape, fields
from engine.wasm import I32, U16, Builder, Int, Long, Value

SIZE = 8
_UNROLLED_WORDS = 12
_MULTIPLIER = 0x9E3779B97F4A7C15


def _count_pass(code: CodeGen, move: ChosenMove) -> None:
    code[PASSES].set((code[PASSES].value + 1) * move.is_pass)


PASSES = Field("passes in a row", lambda _: FieldShape(U16, [0]), {Event.TURN_PASSES: _count_pass})

_POSITION = (WHAT, WHO, COUNT, *ATTRIBUTES, fields.VARIABLE, fields.SEAT, teams.TEAM)
_SITUATION = (
    *(fields.MOVER, fields.NEXT, fields.PREV, fields.ACTIVE, fields.STALEMATED, fields.TRIGGERED),
    *(fields.SCORE, fields.MOVES_THIS_TURN, PASSES, pending.BITS),
)
"""What a situation has besides a position."""


def mix_into(code: Builder, total: Long, word: Long | Int) -> None:
    """Only one addition and one multiplication wait for the words before."""
    spread = code.let_wide(Long.of(word) * _MULTIPLIER)
    code.set_wide(total, (total + (spread ^ spread >> 32)) * _MULTIPLIER)


def hash_position(code: CodeGen, situational: bool = False) -> Long:
    def body(address: Value) -> None:
        code.store_wide(address, 0, hash_in_place(code, situational))

    room = code.scratch(I32, 2)
    code.outline(("hash", situational), body, room.address)
    return code.let_wide(Long.load(room.base, room.offset))


def hash_in_place(code: CodeGen, situational: bool = False) -> Long:
    """With no call. Only for code that is written after all the rules."""
    total = code.let_wide(Long.of(1))
    mix = partial(mix_into, code, total)

    def mix_field(field: Field) -> None:
        offset, shape = code[field].offset, field.shape(code.setup)
        words, rest = divmod(len(shape.initial) * shape.element.size, SIZE)
        if words <= _UNROLLED_WORDS:
            for number in range(words):
                mix(Long.load(0, offset + number * SIZE))
        else:
            with code.range(words) as index:
                mix(Long.load(index * SIZE, offset))
        if rest:
            mix(Long.load(0, offset + words * SIZE + rest - SIZE) >> 8 * (SIZE - rest))

    for field in filter(code.uses, _POSITION + _SITUATION if situational else _POSITION):
        mix_field(field)
    if situational and code.uses(pending.OUTLIERS):
        with pending.outliers(code).each() as number:
            # A sum, since they are a set.
            code.set_wide(total, total + scramble(code, Long.of(number)))
    if code.setup.stacks:
        with code.range(code.setup.nowhere) as slot:
            node = code.variable(code[stacks.TOP][slot])
            with code.range(code[COUNT][slot]):
                for field, pooled in stacks.POOLED.items():
                    if code.uses(field):
                        mix(code[pooled][node])
                node.set(code[stacks.BELOW][node])
    return code.let_wide(total ^ total >> 32)
