"""Scratch arrays that can outgrow their place on the stack."""

from __future__ import annotations

from functools import partial

from engine.machine.core.codegen import CodeGen
from engine.machine.core.steps import WORD
from engine.machine.state.memory_map import MEGABYTE
from engine.wasm import I32, Array, Int, Value, Variable, choose, minimum

_OVERFLOW_MEGABYTES = 32


class Buffer:
    """Words that last until the function returns. They start in its frame, and move out when more are needed."""

    def __init__(self, code: CodeGen, home: Array, length: int, most: int) -> None:
        self._code, self._span, self._most = code, (home.low, home.high), most
        self._address = code.variable(home.base + home.offset)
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
