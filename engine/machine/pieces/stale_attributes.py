"""When a piece leaves a named level of a stack, Ludii forgets to clear the attributes of the level that falls vacant.

They are kept level by level, only as far as the last that was not 0. For large stacks, see `large_stacks`.
"""

from __future__ import annotations

from engine.machine.core import CodeGen
from engine.machine.state import ATTRIBUTES, MAX_SITE, Field, FieldShape, Growth, Trait, single
from engine.machine.state.limits import TALLEST_STACK
from engine.wasm import FALSE, I16, Value, choose

_MOST = TALLEST_STACK * (MAX_SITE + 2)


def _field(name: str) -> Field:
    return Field(name, lambda _: FieldShape(I16, ()), growth=Growth(single(f"length of the {name}"), _MOST))


_LEFT = {attribute: _field(f"leftover {attribute.name}") for attribute in ATTRIBUTES}


def leave(code: CodeGen, attribute: Field, slot: Value, level: Value) -> None:
    """Notes the attribute of a stack's top piece, which is at this level. The level had none left behind."""
    if Trait.LARGE_STACKS in code.setup.traits:
        return
    left, amount = _LEFT[attribute], code.let(code[attribute][slot])
    with code.when((amount != 0) & level.indexes(TALLEST_STACK)):
        place = _place(code, slot, level)
        with code.range(place + 1, code.length(left).value):
            code[left][code.lengthen(left)] = 0
        code[left][place] = amount


def at(code: CodeGen, attribute: Field, slot: Value, level: Value) -> Value:
    if Trait.LARGE_STACKS in code.setup.traits:
        return FALSE
    left, place = _LEFT[attribute], _place(code, slot, level)
    return choose(place < code.length(left).value, code[left][place], 0, lazily=True)


def clear(code: CodeGen, attribute: Field, slot: Value, level: Value) -> None:
    if Trait.LARGE_STACKS in code.setup.traits:
        return
    left, place = _LEFT[attribute], _place(code, slot, level)
    with code.when(place < code.length(left).value):
        code[left][place] = 0


def clear_stack(code: CodeGen, attribute: Field, slot: Value) -> None:
    with code.range(code.length(_LEFT[attribute]).value // code.setup.wall + 1) as level:
        clear(code, attribute, slot, level)


def _place(code: CodeGen, slot: Value, level: Value) -> Value:
    return code.let(level * code.setup.wall + slot)
