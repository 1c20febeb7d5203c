"""Lists of numbers that rules remember from move to move."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

from engine.machine.core import WORD, CodeGen, action
from engine.machine.state import Field, growing
from engine.wasm import Row, Value

MOST_VALUES = 250_000


@dataclass(frozen=True)
class Memory:
    items: Field

    def row(self, code: CodeGen) -> Row:
        """Holds good until the state changes. Asking for it brings the list into the game."""
        return Row(code[self.items], code.length(self.items).value)


@cache
def memory_called(name: str | None) -> Memory:
    return Memory(
        growing("remembered values" if name is None else f'remembered values "{name}"', MOST_VALUES)
    )


@action
def remember(code: CodeGen, number: Value, *, memory: Memory) -> None:
    code[memory.items][code.lengthen(memory.items)] = number


@action
def forget(code: CodeGen, number: Value, *, memory: Memory) -> None:
    """Takes out its first occurrence, if any."""
    items, length = code[memory.items], code.length(memory.items)
    with code.block() as done, code.range(length.value) as index, code.when(items[index] == number):
        last, address = code.let(length.value - 1), code.let(index * WORD + items.offset)
        code.copy(address, address + WORD, (last - index) * WORD)
        items[last] = 0
        length.set(last)
        done.go()
