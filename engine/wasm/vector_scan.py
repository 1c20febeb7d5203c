"""Comparing sixteen elements of an array at a time, with vector instructions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_

from engine.wasm import encoding as op
from engine.wasm.arrays import Array
from engine.wasm.bits import WORD_BITS, Bits, Word, split
from engine.wasm.builder import Builder
from engine.wasm.value import Value
from engine.wasm.wide import Long

SCAN_WIDTH = 16
_NARROW, _BITMASK = b"\xfd\x65", b"\xfd\x64"
_NOT, _AND, _AND_NOT, _OR = b"\xfd\x4d", b"\xfd\x4e", b"\xfd\x4f", b"\xfd\x50"
_SPLAT, _EQUAL = {1: b"\xfd\x0f", 2: b"\xfd\x10"}, {1: b"\xfd\x23", 2: b"\xfd\x2d"}


@dataclass(frozen=True, eq=False)
class Comparison:
    """Whether an element of one or two bytes is any of the values, which are settled."""

    array: Array
    values: Sequence[Value]
    negated: bool = False
    through: bytes | None = None
    """A table of at most sixteen bytes, in which to look up an element of one byte first."""

    def lanes(self, start: int) -> bytes:
        """A vector with a byte for each of the sixteen elements from `start` on, before any negation."""
        array, size = self.array, self.array.element.size

        def vector(offset: int) -> bytes:
            loaded = array.base.code + op.access(op.LOAD_VECTOR, array.offset + start * size + offset)
            if self.through is not None:
                loaded = op.CONST_VECTOR + self.through.ljust(SCAN_WIDTH, b"\0") + loaded + op.SWIZZLE
            tests = [loaded + equality for equality in self._equalities]
            return b"".join(tests) + _OR * (len(tests) - 1) if tests else op.ZERO_VECTOR

        return vector(0) if size == 1 else vector(0) + vector(op.VECTOR_BYTES) + _NARROW

    @cached_property
    def _equalities(self) -> list[bytes]:
        """For each value, the code that compares the vector before it with that value."""
        element = self.array.element
        splat = _SPLAT[element.size]

        def equals(value: Value) -> bytes:
            test = value.code + splat + _EQUAL[element.size]
            fits = (value >= element.low) & (value <= element.high)
            return test if fits.constant else test + (-fits).code + splat + _AND

        return [*map(equals, self.values)]


def indices_passing(builder: Builder, comparisons: Sequence[Comparison], among: int) -> Bits:
    """Those of a fixed set of indices at which all the comparisons hold."""
    first, *rest = sorted(comparisons, key=lambda comparison: comparison.negated)

    def block(start: int) -> Long:
        vector = first.lanes(start) + _NOT * first.negated
        vector += b"".join(other.lanes(start) + (_AND_NOT if other.negated else _AND) for other in rest)
        found = Long.of(Value(vector + _BITMASK))
        return found << start % WORD_BITS if start % WORD_BITS else found

    def word(index: int, wanted: int) -> Word:
        starts = [at for at in range(0, WORD_BITS, SCAN_WIDTH) if wanted >> at & (1 << SCAN_WIDTH) - 1]
        return reduce(or_, (block(index * WORD_BITS + start) for start in starts)) if starts else 0

    words = [word(index, wanted) for index, wanted in enumerate(split(among))]
    return (Bits(builder, words, (1 << WORD_BITS * len(words)) - 1) & Bits.fixed(builder, among)).settled()
