"""Lists of numbers that are built as the game runs, in buffers that can outgrow their place on the stack."""

from __future__ import annotations

from functools import partial

from engine.machine.core.codegen import CodeGen
from engine.machine.core.steps import WORD
from engine.machine.state.memory_map import MEGABYTE
from engine.wasm import I32, Array, Int, Row, Value, Variable, choose, minimum

MOST_NUMBERS = 1_000_000
_MOST_IN_A_FRAME = 1024
_OVERFLOW_MEGABYTES = 32


class Buffer:
    """Words that last until the function returns. They start in its frame, and move out when more are needed."""

    def __init__(self, code: CodeGen, home: Array, length: int, most: int) -> None:
        self._code, self._span, self._most = code, (home.low, home.high), most
        self._address = code.variable(home.address)
        self.length = code.variable(length, length, most)
        self._block = code.unset_variable()
        """The place that it last moved to. A loop that makes it again and again uses the same one."""

    @property
    def words(self) -> Array:
        """They follow it when it moves."""
        return Array(self._code, I32, 0, self._address, self._span)

    def grow_past(self, index: Int, complaint: str) -> None:
        """Call only for an index that it lacks. The new words are 0. One beyond the most is a fault."""
        code, index = self._code, self._code.let(index)
        code.fail_if(index >= self._most, complaint)
        top = code.overflow(_OVERFLOW_MEGABYTES * MEGABYTE)
        move = code.function("move a buffer", partial(_move, code, *top), 4, returns=True)
        longer = code.let(minimum(index * 2, self._most))
        self._block.set(code.result_of(move, self._block, self._address, self.length, longer))
        self._address.set(self._block)
        self.length.set(longer)


def _move(
    code: CodeGen, top: Variable, end: int, block: Value, old: Value, length: Value, longer: Value
) -> Value:
    """The word before a block is its length."""
    new = code.variable(block)
    with code.when(choose(block != 0, code.at(block - WORD).value, 0, lazily=True) < longer):
        new.set(top + WORD)
        top.set(new + longer * WORD)
        code.fail_if(
            top > end,
            f"the lists and regions in use at once are beyond the limit of {_OVERFLOW_MEGABYTES} MB",
        )
        code.at(new - WORD).set(longer)
    code.copy(new, old, length * WORD)
    with code.range(longer, length) as index:
        code.at(new)[index] = 0
    return new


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
    wanted = code.let(number)
    return code.total(row.each(), lambda item: item == wanted)
