"""Formulas over sixteen bytes, four words or four floats at once."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from functools import reduce
from operator import or_

from engine.wasm import encoding as op
from engine.wasm.arrays import I32, Array
from engine.wasm.control import Control
from engine.wasm.value import Value, as_value
from engine.wasm.wide import Float, Wide, binary

LANES = 4
_SHUFFLE, _SPLAT_INTEGER, _SPLAT_FLOAT, _FIRST_INTEGER = b"\xfd\x0d", b"\xfd\x11", b"\xfd\x13", b"\xfd\x1b\0"
_GREATER, _SELECT = b"\xfd\x44", b"\xfd\x52"
_SET_FLOAT, _LOAD_LANE, _LOAD_FIRST = b"\xfd\x20", b"\xfd\x56", b"\xfd\x5c"
_MULTIPLY, _TO_FLOATS = b"\xfd\xb5\x01", b"\xfd\xfa\x01"


class Quad(Wide):
    """Four 32-bit words."""

    TYPE, LOAD, STORE = op.TYPE_VECTOR, op.LOAD_VECTOR, op.STORE_VECTOR

    @staticmethod
    def at(words: Array, first: int = 0) -> Quad:
        return Quad.load(words.base, words.offset + first * I32.size)

    @staticmethod
    def splat(word: Value) -> Quad:
        """It goes into every lane."""
        return Quad(word.code + _SPLAT_INTEGER)

    def store(self, words: Array, first: int) -> None:
        words.builder.store_wide(words.base, words.offset + first * I32.size, self)

    __add__ = binary(b"\xfd\xae\x01")
    __and__ = binary(b"\xfd\x4e")
    __or__ = binary(b"\xfd\x50")
    __xor__ = binary(b"\xfd\x51")

    def __lshift__(self, places: int) -> Quad:
        return Quad(self.code + as_value(places).code + b"\xfd\xab\x01")

    def __rshift__(self, places: int) -> Quad:
        return Quad(self.code + as_value(places).code + b"\xfd\xad\x01")

    def has_any_bit(self) -> Value:
        return Value(self.code + b"\xfd\x53", 0, 1)


class Bytes(Wide):
    """Sixteen of them."""

    TYPE, LOAD, STORE = op.TYPE_VECTOR, op.LOAD_VECTOR, op.STORE_VECTOR

    @staticmethod
    def splat(byte: Value) -> Bytes:
        return Bytes(byte.code + b"\xfd\x0f")

    @staticmethod
    def gather(array: Array, indices: Sequence[int]) -> Bytes:
        """Up to sixteen entries of an array of bytes. A negative index gives 0, and so does a missing one."""
        size = op.VECTOR_BYTES
        wanted, parts = [*indices, *[-1] * (size - len(indices))], []
        while left := [index for index in wanted if index >= 0]:
            window = range(min(left), min(left) + size)
            picks = bytes(index - window.start if index in window else 0x80 for index in wanted)
            part = Bytes.load(array.base, array.offset + window.start)
            parts.append(
                part
                if picks == bytes(range(size))
                else Bytes(part.code + op.CONST_VECTOR + picks + op.SWIZZLE)
            )
            wanted = [-1 if index in window else index for index in wanted]
        return reduce(or_, parts) if parts else Bytes(op.ZERO_VECTOR)

    __or__ = binary(b"\xfd\x50")

    def matches(self, other: Bytes) -> Bytes:
        """1 where they are equal, and otherwise 0."""
        return Bytes(self.code + other.code + b"\xfd\x23\xfd\x61")

    def widened(self) -> tuple[Bytes, Bytes]:
        """Its two halves, with two bytes for each."""
        return Bytes(self.code + b"\xfd\x89\x01"), Bytes(self.code + b"\xfd\x8a\x01")


class Floats(Wide):
    TYPE, LOAD, STORE = op.TYPE_VECTOR, op.LOAD_VECTOR, op.STORE_VECTOR

    @staticmethod
    def of(number: Floats | Float | float) -> Floats:
        """One number goes into every lane."""
        return number if isinstance(number, Floats) else Floats(Float.of(number).code + _SPLAT_FLOAT)

    @staticmethod
    def each(*numbers: Float | float) -> Floats:
        """A number for each lane."""
        fixed = struct.pack("<4f", *(0 if isinstance(number, Float) else number for number in numbers))
        others = (
            n.code + _SET_FLOAT + bytes([lane]) for lane, n in enumerate(numbers) if isinstance(n, Float)
        )
        return Floats(op.CONST_VECTOR + fixed + b"".join(others))

    @staticmethod
    def gather(addresses: Array, offset: int) -> Floats:
        """What lies this far beyond each of four addresses."""
        stacked = b"".join(addresses[lane].code for lane in reversed(range(LANES)))
        others = b"".join(op.access(_LOAD_LANE, offset) + bytes([lane]) for lane in range(1, LANES))
        return Floats(stacked + op.access(_LOAD_FIRST, offset) + others)

    @staticmethod
    def noise(words: Quad, salt: Value) -> Floats:
        """A hash of each word, from -1 to 1."""
        return Floats(words.code + salt.code + _SPLAT_INTEGER + _MULTIPLY + _TO_FLOATS) * 2.0**-31

    __add__ = binary(b"\xfd\xe4\x01")
    __sub__ = binary(b"\xfd\xe5\x01")
    __mul__ = binary(b"\xfd\xe6\x01")
    __truediv__ = binary(b"\xfd\xe7\x01")
    maximum = binary(b"\xfd\xeb\x01")

    def sqrt(self) -> Floats:
        return Floats(self.code + b"\xfd\xe3\x01")

    def lanes_from(self, least: Floats) -> Value:
        """A bit for each lane that is at least as large."""
        return Value(self.code + least.code + b"\xfd\x46\xfd\xa4\x01", 0, 15)

    def lane(self, index: int) -> Float:
        return Float(self.code + b"\xfd\x1f" + bytes([index]))

    def total(self) -> Float:
        return self.lane(0) + self.lane(1) + self.lane(2) + self.lane(3)


class ArgMax:
    """Finds where the greatest of the floats offered lies, with no branch to mispredict."""

    def __init__(self, code: Control) -> None:
        self._code = code
        self._values = code.let_wide(Floats.of(float("-inf")))
        self._places = code.let_wide(Quad(op.ZERO_VECTOR))

    def offer(self, values: Floats, address: Value) -> None:
        """The lanes stand for the four words from this address on."""
        self._keep(values, Quad.splat(address))

    def address(self) -> Value:
        """Ends the search."""
        lane_offsets = Quad(op.CONST_VECTOR + I32.pack(range(0, op.VECTOR_BYTES, I32.size)))
        self._code.set_wide(self._places, self._places + lane_offsets)
        for distance in (2 * I32.size, I32.size):
            turn = _SHUFFLE + bytes((byte + distance) % op.VECTOR_BYTES for byte in range(op.VECTOR_BYTES))
            self._keep(Floats(self._values.code * 2 + turn), Quad(self._places.code * 2 + turn))
        return self._code.let(Value(self._places.code + _FIRST_INTEGER))

    def _keep(self, values: Floats, places: Quad) -> None:
        code, offered = self._code, self._code.let_wide(values)
        is_greater = offered.code + self._values.code + _GREATER
        code.set_wide(self._places, Quad(places.code + self._places.code + is_greater + _SELECT))
        code.set_wide(self._values, self._values.maximum(offered))
