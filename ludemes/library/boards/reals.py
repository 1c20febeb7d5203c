"""Real numbers that are worked out before the board is built: angles, offsets and corners."""

from __future__ import annotations

import math
import struct
from collections.abc import Sequence

from engine.board import BoardError
from engine.board.plane import Point
from ludemes.catalogue.declaration import ludeme
from ludemes.english.narrator import Narrator, Worded
from ludemes.errors import LudemeError
from ludemes.library.literals import BARE


class Real(Worded):
    """A number that may have a fraction."""

    def value_of(self) -> float:
        """In single precision, as Ludii holds it."""
        try:
            (value,) = struct.unpack("<f", struct.pack("<f", float(self.compute())))
        except (ArithmeticError, ValueError):
            value = math.nan
        if not math.isfinite(value):
            remedy = "look for a division by zero, a root or logarithm of a negative, or a huge number"
            raise LudemeError("this number has no finite value", self.place, remedy)
        return float(value)

    def compute(self) -> float:
        raise NotImplementedError

    def in_english(self, say: Narrator) -> str:
        return f"{self.value_of():g}"


@ludeme(BARE)
class RealLiteral(Real):
    """A number."""

    value: float

    def compute(self) -> float:
        return self.value


@ludeme("+")
class RealAdd(Real):
    """The sum of two numbers."""

    a: Real
    b: Real

    def compute(self) -> float:
        return self.a.value_of() + self.b.value_of()


@ludeme("+")
class RealSum(Real):
    """The sum of a list of numbers."""

    numbers: tuple[Real, ...]

    def compute(self) -> float:
        return math.fsum(number.value_of() for number in self.numbers)


@ludeme("-")
class RealSubtract(Real):
    """One number less another."""

    a: Real
    b: Real

    def compute(self) -> float:
        return self.a.value_of() - self.b.value_of()


@ludeme("*")
class RealMultiply(Real):
    """The product of two numbers."""

    a: Real
    b: Real

    def compute(self) -> float:
        return self.a.value_of() * self.b.value_of()


@ludeme("*")
class RealProduct(Real):
    """The product of a list of numbers."""

    numbers: tuple[Real, ...]

    def compute(self) -> float:
        return math.prod(number.value_of() for number in self.numbers)


@ludeme("/")
class RealDivide(Real):
    """One number divided by another."""

    a: Real
    b: Real

    def compute(self) -> float:
        return self.a.value_of() / self.b.value_of()


@ludeme("^")
class RealPower(Real):
    """One number to the power of another."""

    a: Real
    b: Real

    def compute(self) -> float:
        return math.pow(self.a.value_of(), self.b.value_of())


@ludeme("min")
class RealMin(Real):
    """The smaller of two numbers."""

    a: Real
    b: Real

    def compute(self) -> float:
        return min(self.a.value_of(), self.b.value_of())


@ludeme("min")
class RealLeast(Real):
    """The smallest of a list of numbers."""

    numbers: tuple[Real, ...]

    def compute(self) -> float:
        return min(number.value_of() for number in self.numbers)


@ludeme("max")
class RealMax(Real):
    """The larger of two numbers."""

    a: Real
    b: Real

    def compute(self) -> float:
        return max(self.a.value_of(), self.b.value_of())


@ludeme("max")
class RealGreatest(Real):
    """The largest of a list of numbers."""

    numbers: tuple[Real, ...]

    def compute(self) -> float:
        return max(number.value_of() for number in self.numbers)


@ludeme("abs")
class RealAbs(Real):
    """A number without its sign."""

    a: Real

    def compute(self) -> float:
        return abs(self.a.value_of())


@ludeme("sqrt")
class RealSqrt(Real):
    """The square root."""

    a: Real

    def compute(self) -> float:
        return math.sqrt(self.a.value_of())


@ludeme("exp")
class RealExp(Real):
    """e to a power."""

    a: Real

    def compute(self) -> float:
        return math.exp(self.a.value_of())


@ludeme("log")
class RealLog(Real):
    """The natural logarithm."""

    a: Real

    def compute(self) -> float:
        return math.log(self.a.value_of())


@ludeme("log10")
class RealLog10(Real):
    """The logarithm to base 10."""

    a: Real

    def compute(self) -> float:
        return math.log10(self.a.value_of())


@ludeme("sin")
class RealSin(Real):
    """The sine of an angle in radians."""

    a: Real

    def compute(self) -> float:
        return math.sin(self.a.value_of())


@ludeme("cos")
class RealCos(Real):
    """The cosine of an angle in radians."""

    a: Real

    def compute(self) -> float:
        return math.cos(self.a.value_of())


@ludeme("tan")
class RealTan(Real):
    """The tangent of an angle in radians."""

    a: Real

    def compute(self) -> float:
        return math.tan(self.a.value_of())


def point_at(numbers: Sequence[Real]) -> Point:
    if len(numbers) not in (2, 3):
        raise BoardError("a point needs two or three numbers", "write each as {x y} or {x y z}")
    x, y, *z = (number.value_of() for number in numbers)
    return x, y, z[0] if z else 0.0
