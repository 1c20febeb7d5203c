"""Lists of numbers that rules remember from move to move."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

from engine.machine.code import Code
from engine.machine.layout import Field, Shape, single
from engine.machine.setup import Setup
from engine.machine.steps import action
from engine.wasm import I32, U16, Row, Value


def _capacity(setup: Setup) -> int:
    return max(256, 2 * setup.nowhere)


@dataclass(frozen=True)
class Memory:
    items: Field
    length: Field

    def row(self, code: Code) -> Row:
        """Holds good until the state changes. Asking for it brings the list into the game."""
        return Row(code[self.items], code[self.length].value.assume(0, _capacity(code.setup)))


@cache
def memory_called(name: str | None) -> Memory:
    title = "remembered values" if name is None else f'remembered values "{name}"'
    items = Field(title, lambda setup: Shape(I32, [0] * _capacity(setup)))
    return Memory(items, single(f"number of {title}", element=U16))


@action
def remember(code: Code, number: Value, *, memory: Memory) -> None:
    length, capacity = code.let(code[memory.length].value), _capacity(code.setup)
    code.fail_if(length == capacity, f"the {memory.items.name} grew beyond {capacity:,}")
    code[memory.items][length] = number
    code[memory.length].set(length + 1)


@action
def forget(code: Code, number: Value, *, memory: Memory) -> None:
    """Takes out its first occurrence, if any."""
    items, length, found = code[memory.items], code.let(code[memory.length].value), code.flag(0)
    with code.range(length) as index:
        with code.when(found):
            items[index - 1] = items[index]
        with code.otherwise():
            found.set(items[index] == number)
    with code.when(found):
        items[length - 1] = 0
        code[memory.length].set(length - 1)
