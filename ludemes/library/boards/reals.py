"""Real numbers that are worked out before the board is built: angles, offsets and corners."""

from __future__ import annotations

import math
import operator
import struct
from collections.abc import Sequence
from functools import partial

from engine.board import BoardError
from engine.board.plane import Point
from ludemes.catalogue.declaration import BARE, ludeme
from ludemes.errors import LudemeError
from ludemes.library.boards.constants import Constant, operator_ludeme


class Real(Constant):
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


@ludeme(BARE)
class RealLiteral(Real):
    """A number."""

    value: float

    def compute(self) -> float:
        return self.value


_operator = partial(operator_ludeme, Real)
_ONE, _TWO, _LIST = {"a": Real}, {"a": Real, "b": Real}, {"numbers": tuple[Real, ...]}

RealAdd = _operator("RealAdd", "+", _TWO, operator.add, "The sum of two numbers.")
RealSum = _operator("RealSum", "+", _LIST, math.fsum, "The sum of a list of numbers.")
RealSubtract = _operator("RealSubtract", "-", _TWO, operator.sub, "One number less another.")
RealMultiply = _operator("RealMultiply", "*", _TWO, operator.mul, "The product of two numbers.")
RealProduct = _operator("RealProduct", "*", _LIST, math.prod, "The product of a list of numbers.")
RealDivide = _operator("RealDivide", "/", _TWO, operator.truediv, "One number divided by another.")
RealPower = _operator("RealPower", "^", _TWO, math.pow, "One number to the power of another.")
RealMin = _operator("RealMin", "min", _TWO, min, "The smaller of two numbers.")
RealLeast = _operator("RealLeast", "min", _LIST, min, "The smallest of a list of numbers.")
RealMax = _operator("RealMax", "max", _TWO, max, "The larger of two numbers.")
RealGreatest = _operator("RealGreatest", "max", _LIST, max, "The largest of a list of numbers.")
RealAbs = _operator("RealAbs", "abs", _ONE, abs, "A number without its sign.")
RealSqrt = _operator("RealSqrt", "sqrt", _ONE, math.sqrt, "The square root.")
RealExp = _operator("RealExp", "exp", _ONE, math.exp, "e to a power.")
RealLog = _operator("RealLog", "log", _ONE, math.log, "The natural logarithm.")
RealLog10 = _operator("RealLog10", "log10", _ONE, math.log10, "The logarithm to base 10.")
RealSin = _operator("RealSin", "sin", _ONE, math.sin, "The sine of an angle in radians.")
RealCos = _operator("RealCos", "cos", _ONE, math.cos, "The cosine of an angle in radians.")
RealTan = _operator("RealTan", "tan", _ONE, math.tan, "The tangent of an angle in radians.")


def point_at(numbers: Sequence[Real]) -> Point:
    if len(numbers) not in (2, 3):
        raise BoardError("a point needs two or three numbers", "write each as {x y} or {x y z}")
    x, y, *z = (number.value_of() for number in numbers)
    return x, y, z[0] if z else 0.0
