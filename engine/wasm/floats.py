"""Formulas over four floats at once, for finding the greatest of many."""

from __future__ import annotations

from dataclasses import dataclass

from engine.wasm import encoding as op
from engine.wasm.control import Control
from engine.wasm.value import Int, Value, as_value
from engine.wasm.wide import Float

LANES = 4
_SHUFFLE, _SPLAT_INTEGER, _SPLAT_FLOAT, _FIRST_INTEGER = b"\xfd\x0d", b"\xfd\x11", b"\xfd\x13", b"\xfd\x1b\0"
_GREATER, _SELECT, _ADD_INTEGERS = b"\xfd\x44", b"\xfd\x52", b"\xfd\xae\x01"
_ADD, _MULTIPLY, _MAXIMUM = b"\xfd\xe4\x01", b"\xfd\xe6\x01", b"\xfd\xeb\x01"


@dataclass(frozen=True, eq=False)
class Floats:
    code: bytes

    @staticmethod
    def of(number: Float | float) -> Floats:
        return Floats(Float.of(number).code + _SPLAT_FLOAT)

    @staticmethod
    def load(address: Int, offset: int = 0) -> Floats:
        return Floats(as_value(address).code + op.access(op.LOAD_VECTOR, offset))

    def __add__(self, other: Floats) -> Floats:
        return Floats(self.code + other.code + _ADD)

    def __mul__(self, other: Floats) -> Floats:
        return Floats(self.code + other.code + _MULTIPLY)

    def settled(self, code: Control) -> Floats:
        """Worked out here, once."""
        return Floats(op.LOCAL_GET + _local(code, self.code))


class ArgMax:
    """Finds where the greatest of the floats offered lies, with no branch to mispredict."""

    def __init__(self, code: Control) -> None:
        self._code = code
        self._values = _local(code, Floats.of(float("-inf")).code)
        self._places = _local(code, op.ZERO_VECTOR)

    def offer(self, values: Floats, address: Value) -> None:
        """The lanes stand for the four words from this address on."""
        self._keep(values.code, address.code + _SPLAT_INTEGER)

    def address(self) -> Value:
        """Ends the search."""
        code, lane_offsets = self._code, b"".join((4 * lane).to_bytes(4, "little") for lane in range(LANES))
        places = op.LOCAL_GET + self._places + op.CONST_VECTOR + lane_offsets + _ADD_INTEGERS
        code.emit(places + op.LOCAL_SET + self._places)
        for distance in (2, 1):
            turn = _SHUFFLE + bytes(
                (byte + 4 * distance) % op.VECTOR_BYTES for byte in range(op.VECTOR_BYTES)
            )
            self._keep(*((op.LOCAL_GET + local) * 2 + turn for local in (self._values, self._places)))
        return code.let(Value(op.LOCAL_GET + self._places + _FIRST_INTEGER))

    def _keep(self, values: bytes, places: bytes) -> None:
        offered, held = op.LOCAL_GET + _local(self._code, values), op.LOCAL_GET + self._values
        better = places + op.LOCAL_GET + self._places + offered + held + _GREATER + _SELECT
        self._code.emit(better + op.LOCAL_SET + self._places)
        self._code.emit(held + offered + _MAXIMUM + op.LOCAL_SET + self._values)


def _local(code: Control, formula: bytes) -> bytes:
    local = code.new_local(op.TYPE_VECTOR)
    code.emit(formula + op.LOCAL_SET + local)
    return local
