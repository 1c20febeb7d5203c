"""What is drawn from a list: its size, items, sum and extremes, `(all Values)`, `(is In)` and `(sites)`."""

from __future__ import annotations

from collections.abc import Callable

from engine.machine import OFF, Sites, SiteSet, row_contains, row_count
from engine.wasm import Row, Value, choose, maximum, minimum
from ludemes.catalogue.declaration import Fixed, Named, ludeme
from ludemes.catalogue.tags import WinTag
from ludemes.english.narrator import Narrator
from ludemes.library.arguments import as_tuple, emit_all, values_of
from ludemes.library.base import Condition, Number, Numbers, NumbersGiven, Region
from ludemes.library.code import Code
from ludemes.library.numbers.registers import ToSite


@ludeme("size Array")
class ListLength(Number):
    """How many numbers the list has."""

    numbers: NumbersGiven

    weight = 0
    english = "the length of the list of {numbers}"

    def emit(self, code: Code) -> Value:
        return values_of(code, self.numbers).length


@ludeme("arrayValue")
class ListItem(Number):
    """The number at this place in the list, counting from 0; -1 if there is none."""

    numbers: NumbersGiven
    index: Named[Number]

    weight = 0
    english = "item {index} (counting from 0) of {numbers}"

    def emit(self, code: Code) -> Value:
        numbers, index = values_of(code, self.numbers), code.let(self.index.emit(code))
        return code.let(choose(index.indexes(numbers.length), numbers[index], OFF, lazily=True))


@ludeme("count Value")
class CountValue(Number):
    """How often the number occurs in the list."""

    number: Number
    in_: Named[NumbersGiven]

    weight = 0
    english = "the number of times that {number} occurs among {in_}"

    def emit(self, code: Code) -> Value:
        wanted = code.let(self.number.emit(code))
        return row_count(code, values_of(code, self.in_), wanted)


@ludeme("+")
class ListSum(Number):
    """The sum of a list."""

    numbers: Numbers

    weight = 0
    english = "the sum of {numbers}"

    def emit(self, code: Code) -> Value:
        return _fold(code, self.numbers.values(code), Value.__add__, if_empty=0)


@ludeme("*")
class ListProduct(Number):
    """The product of a list; 0 if it is empty."""

    numbers: Numbers

    weight = 0
    english = "the product of {numbers}"

    def emit(self, code: Code) -> Value:
        return _fold(code, self.numbers.values(code), Value.__mul__, if_empty=0)


@ludeme("min")
class Smallest(Number):
    """The smallest number of a list; -1 if it is empty."""

    numbers: NumbersGiven

    weight = 0
    english = "the smallest of {numbers}"

    def emit(self, code: Code) -> Value:
        return _fold(code, values_of(code, self.numbers), minimum, if_empty=OFF)


@ludeme("max")
class Largest(Number):
    """The largest number of a list; -1 if it is empty."""

    numbers: NumbersGiven

    weight = 0
    english = "the largest of {numbers}"

    def emit(self, code: Code) -> Value:
        return _fold(code, values_of(code, self.numbers), maximum, if_empty=OFF)


@ludeme("all Values")
class AllValues(Condition):
    """The condition holds for each `(value)` of the list."""

    numbers: NumbersGiven
    if_: Named[Condition]

    binds = {"if_": ("value",)}
    weight = 0
    english = "<for/not for> every number N among {numbers}, {if_}"

    def emit(self, code: Code) -> Value:
        all_hold = code.flag(0)
        with code.block() as failed:
            with values_of(code, self.numbers).each() as number, code.bind(value=number):
                failed.go_unless(self.if_.emit(code))
            all_hold.set(1)
        return code.let(all_hold)


@ludeme("is In", WinTag.REACH)
class IsInList(Condition):
    """The number, or each of them, is in the list. With no number, `(to)`."""

    number: Fixed[Number | tuple[Number, ...] | None] = None
    numbers: NumbersGiven

    weight = 0

    def needs(self) -> tuple[str, ...]:
        return ("to",) if self.number is None else ()

    def emit(self, code: Code) -> Value:
        wanted = emit_all(code, *as_tuple(ToSite() if self.number is None else self.number))
        numbers, found = values_of(code, self.numbers), code.flag(1)
        for number in wanted:
            found.set(row_contains(code, numbers, number) & found)
        return code.let(found)

    def in_english(self, say: Narrator) -> str:
        number = say.register("to") if self.number is None else say(self.number)
        several = isinstance(self.number, tuple) and len(self.number) > 1
        groups = say(self.numbers).split("the sizes of the groups of ")
        if number.isdigit() and len(groups) == 2 and not groups[0]:
            return f"{say.yes('some', 'no')} group of {groups[1]} is of size {number}"
        verb = say.yes("are all", "are not all") if several else say.yes("is", "is not")
        return f"{number} {verb} among {say(self.numbers)}"


@ludeme("sites")
class SitesOfList(Region):
    """The sites with the numbers in a list. Negative ones are left out."""

    numbers: Numbers

    weight = 0
    english = "@ listed in {numbers}"

    def sites(self, code: Code) -> Sites:
        members = SiteSet(code)
        with self.numbers.values(code).each() as number:
            members.add(number)
        return members


def _fold(code: Code, numbers: Row, combine: Callable[[Value, Value], Value], if_empty: int) -> Value:
    result = code.variable(choose(numbers.length > 0, numbers[0], if_empty, lazily=True))
    with code.range(numbers.length, 1) as index:
        result.set(combine(result, code.let(numbers[index])))
    return code.let(result)
