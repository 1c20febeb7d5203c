"""Lists made of other lists. Unlike regions, lists keep their order and may repeat a number."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial, reduce

from engine.machine import NumberList, row_contains, row_count
from engine.wasm import Row
from ludemes.catalogue.declaration import ludeme
from ludemes.library.arguments import values_of
from ludemes.library.base import Condition, Number, Numbers, NumbersGiven
from ludemes.library.code import Code


@ludeme("union")
class ListUnion(Numbers):
    """The first list, then whatever is new in the second."""

    first: NumbersGiven
    second: NumbersGiven

    english = "{first} together with {second}"

    def values(self, code: Code) -> Row:
        return _merged(code, (self.first, self.second))


@ludeme("union")
class ListUnionOfAll(Numbers):
    """The first list, then whatever is new in each of the others."""

    lists: tuple[NumbersGiven, ...]

    english = "all the numbers of these lists: {lists}"

    def values(self, code: Code) -> Row:
        return _merged(code, self.lists)


@ludeme("intersection")
class ListIntersection(Numbers):
    """The numbers of the second list that are in the first."""

    first: NumbersGiven
    second: NumbersGiven

    english = "the numbers common to {first} and {second}"

    def values(self, code: Code) -> Row:
        first = values_of(code, self.first)
        return _shared(code, values_of(code, self.second), first)


@ludeme("intersection")
class ListIntersectionOfAll(Numbers):
    """The numbers of the first list that are in all the others."""

    lists: tuple[NumbersGiven, ...]

    english = "the numbers common to these lists: {lists}"

    def values(self, code: Code) -> Row:
        return reduce(partial(_shared, code), [values_of(code, given) for given in self.lists or ((),)])


@ludeme("difference")
class ListDifference(Numbers):
    """The first list less one occurrence, the earliest, of a number or of each number of the second."""

    numbers: NumbersGiven
    without: NumbersGiven | Number

    english = "{numbers}, less {without}"

    def values(self, code: Code) -> Row:
        numbers = values_of(code, self.numbers)
        dropped = values_of(code, (self.without,) if isinstance(self.without, Number) else self.without)
        kept = NumberList(code, numbers.length.high)
        with code.range(numbers.length) as index:
            number = code.let(numbers[index])
            earlier = row_count(code, Row(numbers.items, index), number)
            with code.when(earlier >= row_count(code, dropped, number)):
                kept.append(number)
        return kept.row


@ludeme("if")
class IfList(Numbers):
    """The first list if the condition holds; otherwise the second, or an empty one."""

    condition: Condition
    then: NumbersGiven
    otherwise: NumbersGiven | None = None

    english = "({then} if {condition}, otherwise {otherwise|no numbers})"

    def values(self, code: Code) -> Row:
        numbers = NumberList(code)
        with code.when(self.condition.emit(code)):
            numbers.extend(values_of(code, self.then))
        with code.otherwise():
            numbers.extend(values_of(code, self.otherwise or ()))
        return numbers.row


def _merged(code: Code, lists: Sequence[NumbersGiven]) -> Row:
    first, *others = [values_of(code, given) for given in lists or ((),)]
    merged = NumberList(code, sum(row.length.high for row in (first, *others)))
    merged.extend(first)
    for other in others:
        with other.each() as number, code.when(~row_contains(code, merged.row, number)):
            merged.append(number)
    return merged.row


def _shared(code: Code, numbers: Row, other: Row) -> Row:
    kept = NumberList(code, numbers.length.high)
    with numbers.each() as number, code.when(row_contains(code, other, number)):
        kept.append(number)
    return kept.row
