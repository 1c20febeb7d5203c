"""Formulas over 64-bit integers and over floats, for random numbers, hashes, bitboards and search."""

from __future__ import annotations

import struct
from collections.abc import Callable
from functools import lru_cache
from typing import Any, ClassVar, Self, TypeVar

from engine.wasm import encoding as op
from engine.wasm.value import Int, Value, as_value

W = TypeVar("W", bound="Wide")


class Wide:
    """A formula of any type but `Value`'s. The builder's `let_wide`, `set_wide` and `store_wide` take one."""

    __slots__ = ("code",)
    TYPE: ClassVar[bytes]
    LOAD: ClassVar[bytes]
    STORE: ClassVar[bytes]

    def __init__(self, code: bytes) -> None:
        self.code = code

    @staticmethod
    def of(number: Any) -> Wide:
        """Converts an operand, if this type has a conversion for it."""
        assert isinstance(number, Wide)
        return number

    @classmethod
    def load(cls, address: Int, offset: int = 0) -> Self:
        return cls(as_value(address).code + op.access(cls.LOAD, offset))


def binary(opcode: bytes) -> Callable[[W, W | Value | float], W]:
    """The method for an instruction that takes two of a type and gives one."""

    def method(self: W, other: W | Value | float) -> W:
        return type(self)(self.code + self.of(other).code + opcode)

    return method


class Long(Wide):
    """An unsigned 64-bit formula that wraps around. Shifts count modulo 64."""

    __slots__ = ()
    TYPE, LOAD, STORE = op.TYPE_I64, b"\x29", b"\x37"

    @staticmethod
    def of(number: Long | Int) -> Long:
        if isinstance(number, Long):
            return number
        if isinstance(number, Value):
            return Long(number.code + b"\xad")
        return _long_constant(number)

    __add__ = binary(b"\x7c")
    __sub__ = binary(b"\x7d")
    __and__ = binary(b"\x83")
    __or__ = binary(b"\x84")
    __lshift__ = binary(b"\x86")
    __mul__ = binary(b"\x7e")
    __xor__ = binary(b"\x85")
    __rshift__ = binary(b"\x88")
    rotated_right = binary(b"\x8a")

    def equals(self, other: Long) -> Value:
        return Value(self.code + other.code + b"\x51", 0, 1)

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


class Float(Wide):
    """A single-precision formula."""

    TYPE, LOAD, STORE = op.TYPE_F32, b"\x2a", b"\x38"

    @staticmethod
    def of(number: Float | Value | float) -> Float:
        if isinstance(number, Float):
            return number
        if isinstance(number, Value):
            return Float(number.code + b"\xb2")
        return Float(op.CONST_F32 + struct.pack("<f", number))

    __add__ = binary(b"\x92")
    __sub__ = binary(b"\x93")
    __mul__ = binary(b"\x94")
    __truediv__ = binary(b"\x95")
    minimum = binary(b"\x96")
    maximum = binary(b"\x97")

    def __gt__(self, other: Float | float) -> Value:
        return Value(self.code + Float.of(other).code + b"\x5e", 0, 1)

    def if_else(self, condition: Value, otherwise: Float | float) -> Float:
        """Works out both, with no branch."""
        return Float(self.code + Float.of(otherwise).code + condition.code + op.SELECT)

    def __neg__(self) -> Float:
        return Float(self.code + b"\x8c")

    def __abs__(self) -> Float:
        return Float(self.code + b"\x8b")

    def sqrt(self) -> Float:
        return Float(self.code + b"\x91")

    def whole(self) -> Value:
        """Truncates toward zero."""
        return Value(self.code + b"\xfc\x00")

    @staticmethod
    def from_bits(bits: Value) -> Float:
        """Functions take and give only words."""
        return Float(bits.code + b"\xbe")

    def bits(self) -> Value:
        return Value(self.code + b"\xbc")
