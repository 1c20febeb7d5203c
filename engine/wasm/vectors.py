"""Formulas over four words or four floats at once."""

from __future__ import annotations

from engine.wasm import encoding as op
from engine.wasm.arrays import I32, Array
from engine.wasm.control import Control
from engine.wasm.value import Value, as_value
from engine.wasm.wide import Float, Wide, binary

LANES = 4
_SHUFFLE, _SPLAT_INTEGER, _SPLAT_FLOAT, _FIRST_INTEGER = b"\xfd\x0d", b"\xfd\x11", b"\xfd\x13", b"\xfd\x1b\0"
_GREATER, _SELECT = b"\xfd\x44", b"\xfd\x52"


class Quad(Wide):
    """Four 32-bit words."""

    TYPE, LOAD, STORE = op.TYPE_VECTOR, op.LOAD_VECTOR, op.STORE_VECTOR

    @staticmethod
    def at(words: Array, first: int = 0) -> Quad:
        return Quad.load(words.base, words.offset + first * I32.size)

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


class Floats(Wide):
    TYPE, LOAD, STORE = op.TYPE_VECTOR, op.LOAD_VECTOR, op.STORE_VECTOR

    @staticmethod
    def of(number: Floats | Float | float) -> Floats:
        """One number goes into every lane."""
        return number if isinstance(number, Floats) else Floats(Float.of(number).code + _SPLAT_FLOAT)

    __add__ = binary(b"\xfd\xe4\x01")
    __mul__ = binary(b"\xfd\xe6\x01")
    maximum = binary(b"\xfd\xeb\x01")


class ArgMax:
    """Finds where the greatest of the floats offered lies, with no branch to mispredict."""

    def __init__(self, code: Control) -> None:
        self._code = code
        self._values = code.let_wide(Floats.of(float("-inf")))
        self._places = code.let_wide(Quad(op.ZERO_VECTOR))

    def offer(self, values: Floats, address: Value) -> None:
        """The lanes stand for the four words from this address on."""
        self._keep(values, Quad(address.code + _SPLAT_INTEGER))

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
