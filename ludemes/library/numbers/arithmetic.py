"""Arithmetic on 32-bit integers, `(if ...)` and `(value Random)`."""

from __future__ import annotations

from functools import reduce

from engine import ir
from engine.machine import OFF, chance_below
from engine.wasm import HIGHEST, LOWEST, Value, as_value, choose, maximum, minimum
from ludemes.catalogue.declaration import Sort, ludeme, shared_fields
from ludemes.english.narrator import Narrator
from ludemes.english.prose import either
from ludemes.library.arguments import emit_all, number_or
from ludemes.library.base import Condition, Number
from ludemes.library.boards.reals import Real
from ludemes.library.code import Code
from ludemes.library.ranges import Range
from ludemes.library.sowing_words import opposite_pit

_BITS = 32


@shared_fields
class Operation(Number):
    """Works on two numbers."""

    left: Number
    right: Number

    weight = 0.1

    def operands(self, code: Code) -> list[Value]:
        return emit_all(code, self.left, self.right)


@ludeme("+")
class Plus(Operation):
    """The sum."""

    words_any_sort = True

    def emit(self, code: Code) -> Value:
        left, right = self.operands(code)
        return left + right

    def in_english(self, say: Narrator) -> str:
        return _sum_phrase(say, self.left, "plus", self.right)


@ludeme("+")
class Sum(Number):
    """The sum of them all."""

    numbers: tuple[Number, ...]

    weight = 0

    def emit(self, code: Code) -> Value:
        return sum(emit_all(code, *self.numbers), as_value(0))

    def in_english(self, say: Narrator) -> str:
        return " plus ".join(map(say.term, self.numbers)) or "0"


@ludeme("-")
class Minus(Number):
    """The first number less the second, or the negative of one number."""

    left: Number | None = None
    right: Number

    weight = 0.1
    words_any_sort = True

    def emit(self, code: Code) -> Value:
        return number_or(code, self.left, 0) - self.right.emit(code)

    def in_english(self, say: Narrator) -> str:
        return _sum_phrase(say, self.left, "minus", self.right)


@ludeme("*")
class Times(Operation):
    """The product."""

    english = "{left:term} times {right:term}"

    def emit(self, code: Code) -> Value:
        left, right = self.operands(code)
        return left * right


@ludeme("*")
class Product(Number):
    """The product of them all; 0 if there are none."""

    numbers: tuple[Number, ...]

    weight = 0

    def emit(self, code: Code) -> Value:
        return reduce(Value.__mul__, emit_all(code, *self.numbers) or [as_value(0)])

    def in_english(self, say: Narrator) -> str:
        return " times ".join(map(say.term, self.numbers)) or "0"


@ludeme("/")
class Quotient(Operation):
    """The first number divided by the second, rounded toward zero."""

    words_any_sort = True

    def emit(self, code: Code) -> Value:
        left, right = self.operands(code)
        code.fail_if(right == 0, "a rule divides by zero")
        return code.let(left // right)

    def in_english(self, say: Narrator) -> str:
        if say.wanted is Sort.SITE and say.reads(self, "(/ (+ (last From) (last To)) 2)"):
            return f"the {say.noun} midway along the move {'just' if say.afterwards else 'last'} made"
        return say.numbered(say.fill(self, "{left:term} divided by {right:term} (dropping any remainder)"))


@ludeme("%")
class Remainder(Operation):
    """What is left of the first number after division by the second. It has the sign of the first."""

    english = "the remainder when {left:term} is divided by {right:term}"

    def emit(self, code: Code) -> Value:
        left, right = self.operands(code)
        code.fail_if(right == 0, "a rule divides by zero")
        return code.let(left % right)


@ludeme("^")
class Power(Operation):
    """The first number to the power of the second, rounded toward zero. It stops at the limits of 32 bits."""

    weight = 0
    english = "{left:term} to the power of {right:term}"

    def emit(self, code: Code) -> Value:
        base, exponent = self.operands(code)
        if base.constant is not None and exponent.constant is not None and 0 <= exponent.constant < _BITS:
            return as_value(max(LOWEST, min(HIGHEST, base.constant**exponent.constant)))
        size, sign = code.let(choose(base < 0, -base, base)), code.let(1 - 2 * ((base < 0) & exponent & 1))
        result = code.variable(1)
        with code.block() as done:
            with code.when(exponent < 0):
                result.set(choose(size == 0, HIGHEST, sign * (size == 1)))
                done.go()
            with code.range(minimum(exponent, _BITS)):
                with code.when(result > as_value(HIGHEST) // maximum(size, 1)):
                    result.set(choose(sign < 0, LOWEST, HIGHEST))
                    done.go()
                result.set(result * size)
            result.set(result * sign)
        return code.let(result)


@ludeme("toInt")
class ToInteger(Number):
    """1 or 0 for a condition; a real number rounded toward zero."""

    given: Condition | Real

    weight = 0

    def emit(self, code: Code) -> Value:
        if isinstance(self.given, Condition):
            return self.given.emit(code)
        return as_value(max(LOWEST, min(HIGHEST, int(self.given.value_of()))))

    def in_english(self, say: Narrator) -> str:
        if isinstance(self.given, Condition):
            return either(say(self.given), "1", "0")
        return str(int(self.given.value_of()))


@ludeme("min")
class Smaller(Operation):
    """The smaller of the two."""

    english = "the smaller of {left:term} and {right:term}"

    def emit(self, code: Code) -> Value:
        return minimum(*self.operands(code))


@ludeme("max")
class Larger(Operation):
    """The larger of the two."""

    english = "the larger of {left:term} and {right:term}"

    def emit(self, code: Code) -> Value:
        return maximum(*self.operands(code))


@ludeme("abs")
class Magnitude(Number):
    """The number without its sign."""

    number: Number

    weight = 0
    english = "the size, ignoring its sign, of {number:term}"

    def emit(self, code: Code) -> Value:
        number = code.let(self.number.emit(code))
        return choose(number < 0, -number, number)


@ludeme("value Random")
class RandomValue(Number):
    """Any number of the range, drawn each time it is asked for; -1 if the range is empty."""

    range: Range

    by_chance = True
    weight = 0
    english = "a number drawn at random ({range})"

    def emit(self, code: Code) -> Value:
        least, most = self.range.bounds(code)
        return code.pick(least <= most, lambda: least + chance_below(code, most - least + 1), lambda: OFF)


@ludeme("if")
class IfNumber(Number):
    """The first number if the condition holds, and otherwise the second."""

    condition: Condition
    then: Number
    otherwise: Number

    sort = None
    weight = 0
    words_any_sort = True

    def lower(self, code: Code) -> ir.Expr:
        then, otherwise = self.then.lowered(code), self.otherwise.lowered(code)
        return ir.Choose(self.condition.lowered(code), then, otherwise, is_test=False)

    def in_english(self, say: Narrator) -> str:
        if say.wanted is Sort.SITE and (pit := self._opposite_pit(say)):
            return pit
        test, sort = say(self.condition), say.wanted
        then, otherwise = say.value(self.then, sort), say.value(self.otherwise, sort)
        special = test.removeprefix(f"{otherwise} is ")
        if special.isdigit() and then.isdigit():
            return f"{otherwise} ({special} counts as {then})"
        return either(test, then, otherwise)

    def _opposite_pit(self, say: Narrator) -> str | None:
        """Where each player adds or subtracts a number to cross the board."""
        if not say.reads(self.condition, "(is Mover P1)", "(is Mover P2)"):
            return None
        sites, offsets = set(), []
        for part in (self.then, self.otherwise)[:: 1 if say.reads(self.condition, "(is Mover P1)") else -1]:
            if not isinstance(part, Plus | Minus) or part.left is None:
                return None
            if (offset := say.facts.constant(part.right)) is None:
                return None
            sites.add(part.left)
            offsets.append(offset if isinstance(part, Plus) else -offset)
        if len(sites) > 1:
            return None
        return opposite_pit(say, sites.pop(), lambda player, pit: pit + offsets[player - 1])


def _sum_phrase(say: Narrator, left: Number | None, word: str, right: Number) -> str:
    """A sum or a difference. Where it is a site, it is counted on from another."""
    if left is None:
        return say.numbered(f"minus {say.term(right)}")
    steps = say.facts.constant(right)
    if say.wanted is Sort.SITE and left.sort is Sort.SITE and steps is not None:
        say.numbering()
        way = "after" if (steps >= 0) == (word == "plus") else "before"
        return f"the {say.noun} {abs(steps)} {way} {say.site(left)} in number order"
    return say.numbered(f"{say.term(left)} {word} {say.term(right)}")
