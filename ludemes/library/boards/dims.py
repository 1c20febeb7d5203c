"""Whole numbers that are worked out before the board is built."""

from __future__ import annotations

import math
import operator
from functools import partial

from ludemes.catalogue.declaration import BARE, ludeme
from ludemes.errors import LudemeError
from ludemes.library.boards.constants import Constant, operator_ludeme

LARGEST = 2**31 - 1


class Dim(Constant):
    """A size."""

    def value_of(self) -> int:
        value = self.compute()
        if abs(value) > LARGEST:
            raise LudemeError(f"this size is over the limit of {LARGEST:,}", self.place, "make it smaller")
        return value

    def compute(self) -> int:
        raise NotImplementedError


@ludeme(BARE)
class DimLiteral(Dim):
    """A whole number."""

    value: int

    def compute(self) -> int:
        return self.value


_operator = partial(operator_ludeme, Dim)
_TWO, _LIST = {"a": Dim, "b": Dim}, tuple[Dim, ...]

DimAdd = _operator("DimAdd", "+", _TWO, operator.add, "The sum of two sizes.")
DimSum = _operator("DimSum", "+", {"terms": _LIST}, sum, "The sum of a list of sizes.")
DimSubtract = _operator("DimSubtract", "-", _TWO, operator.sub, "One size less another.")
DimMultiply = _operator("DimMultiply", "*", _TWO, operator.mul, "The product of two sizes.")
DimProduct = _operator("DimProduct", "*", {"factors": _LIST}, math.prod, "The product of a list of sizes.")
DimAbs = _operator("DimAbs", "abs", {"a": Dim}, abs, "A size without its sign.")
DimMin = _operator("DimMin", "min", _TWO, min, "The smaller of two sizes.")
DimMax = _operator("DimMax", "max", _TWO, max, "The larger of two sizes.")


@ludeme("/")
class DimDivide(Dim):
    """One size divided by another, rounded towards zero."""

    a: Dim
    b: Dim

    def compute(self) -> int:
        divisor = self.b.value_of()
        if divisor == 0:
            raise LudemeError("this size divides by zero", self.place, "divide by another number")
        return int(self.a.value_of() / divisor)


@ludeme("^")
class DimPower(Dim):
    """One size to the power of another, rounded towards zero."""

    a: Dim
    b: Dim

    def compute(self) -> int:
        base, exponent = self.a.value_of(), self.b.value_of()
        try:
            return int(math.pow(base, exponent))
        except (OverflowError, ValueError):
            raise LudemeError(
                f"{base} to the power {exponent} is no size", self.place, "change one"
            ) from None
