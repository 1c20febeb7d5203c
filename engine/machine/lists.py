"""Lists of numbers that are built as the game runs."""

from __future__ import annotations

from engine.machine.code import Code
from engine.wasm import I32, Int, Row, Value

CAPACITY = 4096


class NumberList:
    """It starts empty, and lasts until the function returns. Give `most` where fewer numbers are certain."""

    def __init__(self, code: Code, most: int = CAPACITY) -> None:
        self._code, self._capacity = code, max(1, min(most, CAPACITY))
        self._items, self._length = code.scratch(I32, self._capacity), code.variable(0, 0, self._capacity)

    def append(self, number: Int) -> None:
        self._code.fail_if(
            self._length == self._capacity, f"a list of numbers grew beyond {self._capacity:,}"
        )
        self._items[self._length] = number
        self._length.add()

    def extend(self, row: Row) -> None:
        with row.each() as number:
            self.append(number)

    @property
    def row(self) -> Row:
        """The numbers so far."""
        return Row(self._items, self._code.let(self._length))


def row_contains(code: Code, row: Row, number: Int) -> Value:
    number, found = code.let(number), code.flag(0)
    with code.block() as done, row.each() as item:
        found.set(item == number)
        done.go_if(found)
    return code.let(found)


def row_count(code: Code, row: Row, number: Int) -> Value:
    number, total = code.let(number), code.variable(0, low=0)
    with row.each() as item:
        total.add(item == number)
    return code.let(total)
