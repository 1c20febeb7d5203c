"""Formulas over 32-bit integers. Each knows its range, so constants fold and needless guards vanish."""

from __future__ import annotations

from functools import lru_cache
from typing import NoReturn, TypeAlias

from engine.wasm import encoding as op

LOWEST, HIGHEST = -(1 << 31), (1 << 31) - 1

_EQZ, _EQ, _NE, _LT, _LT_UNSIGNED, _LE = b"\x45", b"\x46", b"\x47", b"\x48", b"\x49", b"\x4c"
_CTZ, _POPCOUNT, _ADD, _SUB, _MUL, _DIV, _REM = b"\x68", b"\x69", b"\x6a", b"\x6b", b"\x6c", b"\x6d", b"\x6f"
_DIV_UNSIGNED, _REM_UNSIGNED = b"\x6e", b"\x70"
_AND, _OR, _XOR, _SHL, _SHR = b"\x71", b"\x72", b"\x73", b"\x74", b"\x75"


class Value:
    """A formula with no side effects, worked out wherever it is used; `Builder.let` freezes one.

    Conditions are values that are 0 or 1: combine them with `&`, `|` and `~`.
    """

    __slots__ = ("code", "constant", "high", "low", "settled")

    def __init__(self, code: bytes, low: int = LOWEST, high: int = HIGHEST, settled: bool = False) -> None:
        self.code, self.low, self.high = code, low, high
        self.constant = low if low == high else None
        self.settled = settled
        """Cheap to repeat, and the same each time."""

    def assume(self, low: int, high: int) -> Value:
        """This value, where the caller has made sure that it lies in the range, ends included."""
        low = low if low > self.low else self.low
        high = high if high < self.high else self.high
        if low >= high:
            return constant(max(high, 0) if low > high else low)
        return Value(self.code, low, high, self.settled)

    def __bool__(self) -> NoReturn:
        raise TypeError("a Value is not known until the game runs: use `with code.when(...)` or `.constant`")

    def __add__(self, other: Int) -> Value:
        other = as_value(other)
        if other.constant == 0:
            return self
        if self.constant == 0:
            return other
        return _ranged(self.code + other.code + _ADD, self.low + other.low, self.high + other.high)

    def __sub__(self, other: Int) -> Value:
        other = as_value(other)
        if other.constant == 0:
            return self
        return _ranged(self.code + other.code + _SUB, self.low - other.high, self.high - other.low)

    def __mul__(self, other: Int) -> Value:
        other = as_value(other)
        if other.constant == 1:
            return self
        ends = self.low * other.low, self.low * other.high, self.high * other.low, self.high * other.high
        return _ranged(self.code + other.code + _MUL, min(ends), max(ends))

    __radd__, __rmul__ = __add__, __mul__

    def __rsub__(self, other: int) -> Value:
        return constant(other) - self

    def __neg__(self) -> Value:
        return 0 - self

    def __floordiv__(self, other: Int) -> Value:
        """Truncates toward zero. The divisor must not be zero."""
        other = as_value(other)
        if self.low >= 0 and other.low > 0:
            code = self.code + other.code + _DIV_UNSIGNED
            return _ranged(code, self.low // other.high, self.high // other.low)
        if self.constant is not None and other.constant:
            return constant(int(self.constant / other.constant))
        return Value(self.code + other.code + _DIV)

    def __mod__(self, other: Int) -> Value:
        """Takes the sign of the dividend. The divisor must not be zero."""
        other = as_value(other)
        if self.constant is not None and other.constant:
            return self - self // other * other
        if self.low >= 0 and other.low > 0:
            return _ranged(self.code + other.code + _REM_UNSIGNED, 0, min(self.high, other.high - 1))
        return Value(self.code + other.code + _REM)

    def __and__(self, other: Int) -> Value:
        other = as_value(other)
        if self.constant is not None and other.constant is not None:
            return constant(self.constant & other.constant)
        if self._is_flag and other._is_flag and 1 in (self.low, other.low):
            return other if self.low else self
        bounds = [value.high for value in (self, other) if value.low >= 0]
        code = self.code + other.code + _AND
        return _ranged(code, 0, min(bounds)) if bounds else Value(code)

    def __or__(self, other: Int) -> Value:
        other = as_value(other)
        if self._is_flag and other._is_flag and 1 in (self.low, other.low):
            return TRUE
        if self.constant is not None and other.constant is not None:
            return constant(self.constant | other.constant)
        return self._merge_bits(other, _OR)

    def __xor__(self, other: Int) -> Value:
        other = as_value(other)
        if self.constant is not None and other.constant is not None:
            return constant(self.constant ^ other.constant)
        return self._merge_bits(other, _XOR)

    def __invert__(self) -> Value:
        """Logical, not bitwise: 1 for zero, and 0 for anything else."""
        return _test(self.code + _EQZ, self.constant == 0, self.low > 0 or self.high < 0)

    def __lshift__(self, other: Int) -> Value:
        other = as_value(other)
        code = self.code + other.code + _SHL
        if self.low >= 0 and other.low >= 0 and other.high < 32:
            return _ranged(code, self.low << other.low, self.high << other.high)
        return Value(code)

    def __rlshift__(self, other: int) -> Value:
        return constant(other) << self

    def __rshift__(self, other: Int) -> Value:
        other = as_value(other)
        code = self.code + other.code + _SHR
        if other.constant is not None and 0 <= other.constant < 32:
            return _ranged(code, self.low >> other.constant, self.high >> other.constant)
        return Value(code)

    def __eq__(self, other: Int) -> Value:  # type: ignore[override]
        other = as_value(other)
        same = self.constant is not None and self.constant == other.constant
        return _test(self.code + other.code + _EQ, same, self.high < other.low or self.low > other.high)

    def __ne__(self, other: Int) -> Value:  # type: ignore[override]
        other = as_value(other)
        same = self.constant is not None and self.constant == other.constant
        return _test(self.code + other.code + _NE, self.high < other.low or self.low > other.high, same)

    def __lt__(self, other: Int) -> Value:
        other = as_value(other)
        return _test(self.code + other.code + _LT, self.high < other.low, self.low >= other.high)

    def __le__(self, other: Int) -> Value:
        other = as_value(other)
        return _test(self.code + other.code + _LE, self.high <= other.low, self.low > other.high)

    def __gt__(self, other: Int) -> Value:
        return as_value(other).__lt__(self)

    def __ge__(self, other: Int) -> Value:
        return as_value(other).__le__(self)

    def indexes(self, length: Int) -> Value:
        """Whether `0 <= self < length`, for a length that is not negative."""
        length = as_value(length)
        always = self.low >= 0 and self.high < length.low
        never = self.high < 0 or max(self.low, 0) >= length.high
        return _test(self.code + length.code + _LT_UNSIGNED, always, never)

    def bit(self, index: Int) -> Value:
        return self >> index & 1

    def bit_count(self) -> Value:
        if self.constant is not None:
            return constant((self.constant & 0xFFFFFFFF).bit_count())
        return Value(self.code + _POPCOUNT, 0, 32)

    def lowest_bit(self) -> Value:
        """The index of the lowest bit that is set, for a value that is not zero."""
        return Value(self.code + _CTZ, 0, 31)

    @property
    def _is_flag(self) -> bool:
        return self.low >= 0 and self.high <= 1

    def _merge_bits(self, other: Value, opcode: bytes) -> Value:
        if self.constant == 0 or other.constant == 0:
            return other if self.constant == 0 else self
        code = self.code + other.code + opcode
        if self.low < 0 or other.low < 0:
            return Value(code)
        return Value(code, 0, (1 << max(self.high, other.high).bit_length()) - 1)


Int: TypeAlias = Value | int


@lru_cache(maxsize=8192)
def constant(number: int) -> Value:
    number = (number - LOWEST) % (1 << 32) + LOWEST
    return Value(op.CONST_I32 + op.signed(number), number, number, settled=True)


FALSE, TRUE = constant(0), constant(1)


def as_value(number: Int) -> Value:
    return number if isinstance(number, Value) else constant(number)


def choose(condition: Value, chosen: Int, otherwise: Int, lazily: bool = False) -> Value:
    """Works out both sides, with no branch, unless `lazily`: for a side that is costly or could trap."""
    a, b = as_value(chosen), as_value(otherwise)
    if condition.constant is not None:
        return a if condition.constant else b
    test = condition.code
    code = test + op.either(a.code, b.code) if lazily else a.code + b.code + test + op.SELECT
    return _ranged(code, min(a.low, b.low), max(a.high, b.high))


def minimum(first: Int, second: Int) -> Value:
    a, b = as_value(first), as_value(second)
    return choose(a < b, a, b).assume(LOWEST, min(a.high, b.high))


def maximum(first: Int, second: Int) -> Value:
    a, b = as_value(first), as_value(second)
    return choose(a < b, b, a).assume(max(a.low, b.low), HIGHEST)


def _ranged(code: bytes, low: int, high: int) -> Value:
    if low == high:
        return constant(low)
    return Value(code) if low < LOWEST or high > HIGHEST else Value(code, low, high)


def _test(code: bytes, always: bool, never: bool) -> Value:
    return TRUE if always else FALSE if never else Value(code, 0, 1)
