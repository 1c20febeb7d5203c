"""Arrays in the module's memory: flat ones, and constant ragged ones."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain

from engine.wasm import encoding as op
from engine.wasm.control import Control
from engine.wasm.value import FALSE, HIGHEST, LOWEST, Int, Value, as_value, choose, constant
from engine.wasm.wide import Float


@dataclass(frozen=True)
class Element:
    """How one integer is stored."""

    format: str
    size: int
    low: int
    high: int
    load: bytes
    store: bytes

    @staticmethod
    def holding(low: int, high: int) -> Element:
        return next(kind for kind in (U8, I8, U16, I16, I32) if kind.low <= low and high <= kind.high)

    def overflows(self, value: Value) -> Value:
        """For an element that is narrower than a word."""
        return ~(value - self.low).indexes(self.high - self.low + 1)

    def pack(self, numbers: Sequence[int]) -> bytes:
        return struct.pack(f"<{len(numbers)}{self.format}", *numbers)

    def unpack(self, data: bytes, offset: int, count: int) -> tuple[int, ...]:
        return struct.unpack_from(f"<{count}{self.format}", data, offset)


U8 = Element("B", 1, 0, 0xFF, b"\x2d", b"\x3a")
I8 = Element("b", 1, -0x80, 0x7F, b"\x2c", b"\x3a")
U16 = Element("H", 2, 0, 0xFFFF, b"\x2f", b"\x3b")
I16 = Element("h", 2, -0x8000, 0x7FFF, b"\x2e", b"\x3b")
I32 = Element("i", 4, LOWEST, HIGHEST, b"\x28", b"\x36")


class Array:
    """Integers at `base + offset`. Indices are not checked, and must not be negative."""

    def __init__(
        self,
        builder: Control,
        element: Element,
        offset: int,
        base: Int = FALSE,
        span: tuple[int, int] | None = None,
    ) -> None:
        self.builder, self.element, self.offset = builder, element, offset
        self.base = as_value(base)
        self.low, self.high = span or (element.low, element.high)

    def __getitem__(self, index: Int) -> Value:
        if self.low == self.high:
            return constant(self.low)
        address, offset = self._locate(index)
        return Value(address + op.access(self.element.load, offset), self.low, self.high)

    def __setitem__(self, index: Int, value: Int) -> None:
        address, offset = self._locate(index)
        self.builder.emit(address + as_value(value).code + op.access(self.element.store, offset))

    @cached_property
    def value(self) -> Value:
        """The first element, for an array that is a single cell."""
        return self[0]

    def set(self, value: Int) -> None:
        self[0] = value

    def add(self, amount: Int = 1) -> None:
        self.set(self.value + amount)

    @property
    def address(self) -> Value:
        return self.base + self.offset

    def shifted(self, start: Int) -> Array:
        """The elements from `start` on."""
        base = self.builder.let(self.base + as_value(start) * self.element.size)
        return Array(self.builder, self.element, self.offset, base, (self.low, self.high))

    def unbounded(self) -> Array:
        """The same elements, for reading one that lies outside the range promised for the others."""
        return Array(self.builder, self.element, self.offset, self.base)

    def has_bit(self, number: Int, capacity: Int) -> Value:
        """For words that hold a set of the numbers below `capacity`, a bit each. Any number may be given."""
        number = as_value(number)
        return choose(number.indexes(capacity), self[number >> 5].bit(number), 0, lazily=True)

    def set_bit(self, number: Value) -> None:
        """For a number that such a set has room for."""
        self[number >> 5] |= 1 << (number & 31)

    def clear_bit(self, number: Value) -> None:
        self[number >> 5] &= (1 << (number & 31)) ^ -1

    @contextmanager
    def each_bit(self, words: Int, highest: int) -> Iterator[Value]:
        """The members of such a set, rising, in its first words. None may be above `highest`."""
        builder = self.builder
        with builder.range(words) as index:
            bits = builder.variable(self[index])
            with builder.loop() as done:
                done.go_unless(bits)
                member = builder.let(index * 32 + bits.lowest_bit()).assume(0, highest)
                bits.set(bits & bits - 1)
                yield member

    def _locate(self, index: Int) -> tuple[bytes, int]:
        base, size = self.base, self.element.size
        known = index.constant if isinstance(index, Value) else index
        if known is not None and 0 <= known * size <= HIGHEST:
            return base.code, self.offset + known * size
        distance = as_value(index) if size == 1 else as_value(index) * size
        return (distance if base.constant == 0 else base + distance).code, self.offset


class Real:
    """One float in memory."""

    def __init__(self, builder: Control, address: Int, offset: int) -> None:
        self._builder, self._address, self._offset = builder, address, offset
        self.value = Float.load(address, offset)

    def set(self, number: Float | float) -> None:
        self._builder.store_wide(self._address, self._offset, Float.of(number))

    def add(self, amount: Float | float) -> None:
        self.set(self.value + amount)


class ConstantArray(Array):
    """An array that never changes, so that a constant index gives a constant."""

    def __init__(self, builder: Control, numbers: Packed) -> None:
        super().__init__(builder, numbers.element, builder.module.place(numbers.data), FALSE, numbers.span)
        self.numbers = numbers.numbers

    def __getitem__(self, index: Int) -> Value:
        known = as_value(index).constant
        if known is not None and 0 <= known < len(self.numbers):
            return constant(self.numbers[known])
        return super().__getitem__(index)


class Packed:
    """Constant integers, encoded once so that many modules can share the work."""

    def __init__(self, numbers: Iterable[int]) -> None:
        self.numbers = tuple(numbers)
        self.span = (min(self.numbers, default=0), max(self.numbers, default=0))
        self.element = Element.holding(*self.span)
        self.data = self.element.pack(self.numbers)


class PackedRows:
    """Constant rows of integers, of any lengths."""

    def __init__(self, rows: Iterable[Sequence[int]]) -> None:
        listed = list(rows)
        self.items = Packed(chain.from_iterable(listed))
        self.lengths = Packed(map(len, listed))
        self.starts = Packed(accumulate(self.lengths.numbers, initial=0))


class Row:
    """The first `length` elements of an array."""

    def __init__(self, items: Array, length: Int) -> None:
        self.items, self.length = items, as_value(length)

    def __getitem__(self, index: Int) -> Value:
        return self.items[index]

    @contextmanager
    def each(self) -> Iterator[Value]:
        builder = self.items.builder
        with builder.range(self.length) as index:
            yield builder.let(self.items[index])

    @contextmanager
    def each_backwards(self) -> Iterator[Value]:
        builder = self.items.builder
        last = builder.let(self.length - 1)
        with builder.range(self.length) as index:
            yield builder.let(self.items[last - index])


class Rows:
    """A constant ragged array."""

    def __init__(self, builder: Control, packed: PackedRows) -> None:
        self.builder, self.packed = builder, packed

    def __getitem__(self, index: Int) -> Row:
        builder, packed = self.builder, self.packed
        index = builder.let(index)
        items = ConstantArray(builder, packed.items).shifted(ConstantArray(builder, packed.starts)[index])
        return Row(items, builder.let(ConstantArray(builder, packed.lengths)[index]))
