"""Lists of numbers that are built as the game runs."""

from __future__ import annotations

from engine.machine.core.buffers import Buffer
from engine.machine.core.codegen import CodeGen
from engine.wasm import I32, Int, Row, Value

MOST_NUMBERS = 1_000_000
_MOST_IN_A_FRAME = 1024


class NumberList:
    """It starts empty, and lasts until the function returns. Give `most` where fewer numbers are certain."""

    def __init__(self, code: CodeGen, most: int = MOST_NUMBERS, span: tuple[int, int] | None = None) -> None:
        self._code, room = code, max(1, min(most, _MOST_IN_A_FRAME))
        self._items = code.scratch(I32, room, span)
        self._length = code.variable(0, 0, min(most, MOST_NUMBERS))
        self._buffer = None if most <= room else Buffer(code, self._items, room, MOST_NUMBERS)
        if self._buffer:
            self._items = self._buffer.words

    def append(self, number: Int) -> None:
        code, length = self._code, self._length
        if self._buffer:
            with code.when(length == self._buffer.length):
                self._buffer.grow_past(length, f"a list grew beyond the limit of {MOST_NUMBERS:,} numbers")
        self._items[length] = number
        length.add()

    def extend(self, row: Row) -> None:
        with row.each() as number:
            self.append(number)

    @property
    def row(self) -> Row:
        """The numbers so far."""
        return Row(self._items.shifted(0), self._code.let(self._length))


def row_contains(code: CodeGen, row: Row, number: Int) -> Value:
    number, found = code.let(number), code.flag(0)
    with code.block() as done, row.each() as item:
        found.set(item == number)
        done.go_if(found)
    return code.let(found)


def row_count(code: CodeGen, row: Row, number: Int) -> Value:
    number, total = code.let(number), code.variable(0, low=0)
    with row.each() as item:
        total.add(item == number)
    return code.let(total)
