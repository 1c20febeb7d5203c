"""Writes code that fills the planes of one observation."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from engine.machine import Field
from engine.machine.core import CodeGen
from engine.wasm import I16, VECTOR_BYTES, Array, Element, Int, Value, as_value, maximum, minimum
from engine.wasm.vectors import Bytes, Quad

OVERRUN = 2 * VECTOR_BYTES
"""Zeros may be written this far beyond an observation."""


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

    def each_site(self, write: Callable[[Int, Int], None]) -> None:
        """Calls `write` with a slot and its cell."""
        code, shown = self.code, [(slot, cell) for cell, slot in enumerate(self.slots) if slot >= 0]
        with code.range(len(shown)) as index:
            write(*(code.let(code.table(column)[index]) for column in zip(*shown, strict=True)))

    def match(self, field: Field, wanted: Array, planes: int) -> None:
        """Marks in each plane the sites at which a field of bytes has that plane's number, which is never 0."""
        code, cells, size = self.code, len(self.slots), self.element.size
        firsts = range(0, cells, VECTOR_BYTES)
        rows = [
            code.let_wide(Bytes.gather(self.field(field), self.slots[at : at + VECTOR_BYTES]))
            for at in firsts
        ]
        with code.range(planes) as plane:
            number, address = (
                code.let_wide(Bytes.splat(wanted[plane])),
                code.let(self.address + plane * cells * size),
            )
            for first, row in zip(firsts, rows, strict=True):
                flags = code.let_wide(row.matches(number))
                for half, vector in enumerate(flags.widened() if size > 1 else [flags]):
                    code.store_wide(address, self.entries.offset + first * size + half * VECTOR_BYTES, vector)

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
