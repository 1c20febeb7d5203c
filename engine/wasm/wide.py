"""Formulas over 64-bit integers and over floats, for random numbers, hashes, bitboards and search."""

from __future__ import annotations

import struct
from dataclasses import dataclass
from functools import lru_cache

from engine.wasm import encoding as op
from engine.wasm.value import Int, Value, as_value


class Long:
    """An unsigned 64-bit formula that wraps around."""

    __slots__ = ("code",)

    def __init__(self, code: bytes) -> None:
        self.code = code

    @staticmethod
    def of(number: Long | Int) -> Long:
        if isinstance(number, Long):
            return number
        if isinstance(number, Value):
            return Long(number.code + b"\xad")
        return _long_constant(number)

    def __add__(self, other: Long | Int) -> Long:
        return Long(self.code + Long.of(other).code + b"\x7c")

    def __sub__(self, other: Long | Int) -> Long:
        return Long(self.code + Long.of(other).code + b"\x7d")

    def __and__(self, other: Long | Int) -> Long:
        return Long(self.code + Long.of(other).code + b"\x83")

    def __or__(self, other: Long | Int) -> Long:
        return Long(self.code + Long.of(other).code + b"\x84")

    def __lshift__(self, other: Int) -> Long:
        """Shifts count modulo 64."""
        return Long(self.code + Long.of(other).code + b"\x86")

    def __mul__(self, other: Long | Int) -> Long:
        return Long(self.code + Long.of(other).code + b"\x7e")

    def __xor__(self, other: Long | Int) -> Long:
        return Long(self.code + Long.of(other).code + b"\x85")

    def __rshift__(self, other: Int) -> Long:
        return Long(self.code + Long.of(other).code + b"\x88")

    def equals(self, other: Long) -> Value:
        return Value(self.code + other.code + b"\x51", 0, 1)

    def rotated_right(self, places: Int) -> Long:
        return Long(self.code + Long.of(places).code + b"\x8a")

    def is_zero(self) -> Value:
        return Value(self.code + b"\x50", 0, 1)

    def bit_count(self) -> Value:
        return Value(self.code + b"\x7b\xa7", 0, 64)

    def lowest_bit(self) -> Value:
        """The index of the lowest bit that is set, or 64 if none is."""
        return Value(self.code + b"\x7a\xa7", 0, 64)

    def leading_zeros(self) -> Value:
        return Value(self.code + b"\x79\xa7", 0, 64)

    def if_else(self, condition: Value, otherwise: Long | Int) -> Long:
        """Works out both, with no branch."""
        return Long(self.code + Long.of(otherwise).code + condition.code + op.SELECT)

    def low_half(self) -> Value:
        return Value(self.code + b"\xa7")


@lru_cache(maxsize=8192)
def _long_constant(number: int) -> Long:
    return Long(op.CONST_I64 + op.signed((number + (1 << 63)) % (1 << 64) - (1 << 63)))


@dataclass(frozen=True, eq=False)
class Float:
    """A single-precision formula."""

    code: bytes

    @staticmethod
    def of(number: Float | Value | float) -> Float:
        if isinstance(number, Float):
            return number
        if isinstance(number, Value):
            return Float(number.code + b"\xb2")
        return Float(op.CONST_F32 + struct.pack("<f", number))

    def __add__(self, other: Float | Value | float) -> Float:
        return Float(self.code + Float.of(other).code + b"\x92")

    def __sub__(self, other: Float | Value | float) -> Float:
        return Float(self.code + Float.of(other).code + b"\x93")

    def __mul__(self, other: Float | Value | float) -> Float:
        return Float(self.code + Float.of(other).code + b"\x94")

    def __truediv__(self, other: Float | Value | float) -> Float:
        return Float(self.code + Float.of(other).code + b"\x95")

    def __gt__(self, other: Float | float) -> Value:
        return Value(self.code + Float.of(other).code + b"\x5e", 0, 1)

    def sqrt(self) -> Float:
        return Float(self.code + b"\x91")

    def bits(self) -> Value:
        return Value(self.code + b"\xbc")


def load_long(address: Int, offset: int = 0) -> Long:
    return Long(as_value(address).code + op.access(b"\x29", offset))


def load_float(address: Int, offset: int = 0) -> Float:
    return Float(as_value(address).code + op.access(b"\x2a", offset))


def store_instruction(address: Int, offset: int, number: Long | Float) -> bytes:
    opcode = b"\x37" if isinstance(number, Long) else b"\x38"
    return as_value(address).code + number.code + op.access(opcode, offset)
