"""For each kind of piece and each slot, a bit for each of the lowest levels of the stack that holds one."""

from __future__ import annotations

from engine.machine.core import CodeGen
from engine.machine.core.stacks import BELOW, POOLED, TOP
from engine.machine.state import COUNT, WHAT, Field, FieldShape, Setup
from engine.wasm import U16, Array, Value

LEVELS = 16
_MOST_ENTRIES = 512
_BITS = Field("level bits", lambda setup: FieldShape(U16, [0] * setup.wall * len(setup.pieces)))


def are_affordable(setup: Setup) -> bool:
    return setup.wall * len(setup.pieces) <= _MOST_ENTRIES


def levels_holding(code: CodeGen, what: Value) -> Array:
    """By slot."""
    return code[_BITS].shifted(what * code.setup.wall)


def note_pushed(code: CodeGen, slot: Value, level: Value, what: Value) -> None:
    if code.uses(_BITS):
        _mark(code, slot, level, what)


def note_changed(code: CodeGen, slot: Value) -> None:
    """After any other change to a stack."""
    if not code.uses(_BITS):
        return
    with code.range(len(code.setup.pieces)) as what:
        levels_holding(code, what)[slot] = 0
    node, height = code.variable(code[TOP][slot]), code.let(code[COUNT][slot])
    with code.range(height) as depth:
        _mark(code, slot, code.let(height - 1 - depth), code[POOLED[WHAT]][node])
        node.set(code[BELOW][node])


def _mark(code: CodeGen, slot: Value, level: Value, what: Value) -> None:
    with code.when(level < LEVELS):
        levels_holding(code, what)[slot] |= 1 << level
