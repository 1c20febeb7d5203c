"""Writes code that fills the planes of one observation."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from engine.machine import Field
from engine.machine.core import CodeGen
from engine.wasm import I16, VECTOR_BYTES, Array, Element, Int, Value, as_value, maximum, minimum
from engine.wasm.vectors import Quad

_MOST_UNROLLED = 512


@dataclass(frozen=True)
class Planes:
    code: CodeGen
    address: Value
    element: Element
    slots: Sequence[int]
    """The slot that each cell of a plane shows, or -1."""
    viewer: Value
    """The colour whose side the position is seen from."""
    rolled: Value
    """Whether the moves are made with the coming roll."""
    first: int = 0
    """The number of the plane that counts as 0."""

    def after(self, planes: int) -> Planes:
        return replace(self, first=self.first + planes)

    @property
    def entries(self) -> Array:
        """The cells of the first plane, and then those of the next."""
        return self.code.at(self.address, self.first * len(self.slots) * self.element.size, self.element)

    def field(self, field: Field) -> Array:
        """By name, since some fields are made afresh for each compilation. One that is not in use is all 0."""
        own = next((each for each in self.code.layout.fields if each.name == field.name), None)
        return self.code.bookkeeping(own) if own else self.code.table([0])

    def each_site(self, write: Callable[[Int, Int], None], unrolled: bool = True) -> None:
        """Calls `write` with a slot and its cell."""
        code, shown = self.code, [(slot, cell) for cell, slot in enumerate(self.slots) if slot >= 0]
        if unrolled and len(shown) <= _MOST_UNROLLED:
            for slot, cell in shown:
                write(slot, cell)
            return
        with code.range(len(shown)) as index:
            write(*(code.let(code.table(column)[index]) for column in zip(*shown, strict=True)))

    def put(self, cell: Int, number: Int) -> None:
        self.entries[cell] = number

    def fill(self, plane: int, number: Int) -> None:
        """Gives every cell of a plane one number. The planes start as zeros."""
        code, element, entries = self.code, self.element, self.after(plane).entries
        number = code.let(minimum(maximum(number, I16.low), I16.high))
        size = len(self.slots) * element.size
        if size < VECTOR_BYTES:
            for cell in range(len(self.slots)):
                entries[cell] = number
            return
        word = as_value(number) * 0x01010101 if element.size == 1 else number & 0xFFFF | number << 16
        vector = code.let_wide(Quad.splat(word))
        with code.range(size // VECTOR_BYTES) as index:
            code.store_wide(self.address + index * VECTOR_BYTES, entries.offset, vector)
        code.store_wide(self.address, entries.offset + size - VECTOR_BYTES, vector)
