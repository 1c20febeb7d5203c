"""Whole numbers that are worked out before the board is built."""

from __future__ import annotations

import math

from ludemes.catalogue.declaration import ludeme
from ludemes.english.narrator import Narrator, Worded
from ludemes.errors import LudemeError
from ludemes.library.literals import BARE

LARGEST = 2**31 - 1


class Dim(Worded):
    """A size."""

    def value_of(self) -> int:
        value = self.compute()
        if abs(value) > LARGEST:
            raise LudemeError(f"this size is over the limit of {LARGEST:,}", self.place, "make it smaller")
        return value

    def compute(self) -> int:
        raise NotImplementedError

    def in_english(self, say: Narrator) -> str:
        return f"{self.value_of():g}"


@ludeme(BARE)
class DimLiteral(Dim):
    """A whole number."""

    value: int

    def compute(self) -> int:
        return self.value


@ludeme("+")
class DimAdd(Dim):
    """The sum of two sizes."""

    a: Dim
    b: Dim

    def compute(self) -> int:
        return self.a.value_of() + self.b.value_of()


@ludeme("+")
class DimSum(Dim):
    """The sum of a list of sizes."""

    terms: tuple[Dim, ...]

    def compute(self) -> int:
        return sum(term.value_of() for term in self.terms)


@ludeme("-")
class DimSubtract(Dim):
    """One size less another."""

    a: Dim
    b: Dim

    def compute(self) -> int:
        return self.a.value_of() - self.b.value_of()


@ludeme("*")
class DimMultiply(Dim):
    """The product of two sizes."""

    a: Dim
    b: Dim

    def compute(self) -> int:
        return self.a.value_of() * self.b.value_of()


@ludeme("*")
class DimProduct(Dim):
    """The product of a list of sizes."""

    factors: tuple[Dim, ...]

    def compute(self) -> int:
        return math.prod(factor.value_of() for factor in self.factors)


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


@ludeme("abs")
class DimAbs(Dim):
    """A size without its sign."""

    a: Dim

    def compute(self) -> int:
        return abs(self.a.value_of())


@ludeme("min")
class DimMin(Dim):
    """The smaller of two sizes."""

    a: Dim
    b: Dim

    def compute(self) -> int:
        return min(self.a.value_of(), self.b.value_of())


@ludeme("max")
class DimMax(Dim):
    """The larger of two sizes."""

    a: Dim
    b: Dim

    def compute(self) -> int:
        return max(self.a.value_of(), self.b.value_of())
