"""Formulas over four 32-bit words at once."""

from __future__ import annotations

from dataclasses import dataclass

from engine.wasm import encoding as op
from engine.wasm.arrays import Array
from engine.wasm.control import Control
from engine.wasm.value import Value, as_value

WORDS = 4


@dataclass(frozen=True, eq=False)
class Quad:
    code: bytes

    @staticmethod
    def at(words: Array, first: int) -> Quad:
        return Quad(words.base.code + op.access(op.LOAD_VECTOR, words.offset + first * words.element.size))

    def store(self, words: Array, first: int) -> None:
        access = op.access(op.STORE_VECTOR, words.offset + first * words.element.size)
        words.builder.emit(words.base.code + self.code + access)

    def settled(self, control: Control) -> Quad:
        local = control.new_local(op.TYPE_VECTOR)
        control.emit(self.code + op.LOCAL_SET + local)
        return Quad(op.LOCAL_GET + local)

    def __and__(self, other: Quad) -> Quad:
        return Quad(self.code + other.code + b"\xfd\x4e")

    def __or__(self, other: Quad) -> Quad:
        return Quad(self.code + other.code + b"\xfd\x50")

    def __xor__(self, other: Quad) -> Quad:
        return Quad(self.code + other.code + b"\xfd\x51")

    def __lshift__(self, places: int) -> Quad:
        return Quad(self.code + as_value(places).code + b"\xfd\xab\x01")

    def __rshift__(self, places: int) -> Quad:
        return Quad(self.code + as_value(places).code + b"\xfd\xad\x01")

    def has_any_bit(self) -> Value:
        return Value(self.code + b"\xfd\x53", 0, 1)
