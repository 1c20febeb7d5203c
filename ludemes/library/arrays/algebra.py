"""Lists made of other lists. Unlike regions, lists keep their order and may repeat a number."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial, reduce

from engine.machine.lists import NumberList, row_contains
from engine.wasm import Row, Value
from ludemes.catalogue.declaration import ludeme
from ludemes.library.code import Code
from ludemes.library.kinds import Condition, Number, Numbers, NumbersGiven, values_of


@ludeme("union")
class ListUnion(Numbers):
    """The first list, then whatever is new in the second."""

    first: NumbersGiven
    second: NumbersGiven

    weight = 0

    def values(self, code: Code) -> Row:
        return _merged(code, (self.first, self.second))


@ludeme("union")
class ListUnionOfAll(Numbers):
    """The first list, then whatever is new in each of the others."""

    lists: tuple[NumbersGiven, ...]

    weight = 0

    def values(self, code: Code) -> Row:
        return _merged(code, self.lists)


@ludeme("intersection")
class ListIntersection(Numbers):
    """The numbers of the second list that are in the first."""

    first: NumbersGiven
    second: NumbersGiven

    weight = 0

    def values(self, code: Code) -> Row:
        first = values_of(code, self.first)
        return _shared(code, values_of(code, self.second), first)


@ludeme("intersection")
class ListIntersectionOfAll(Numbers):
    """The numbers of the first list that are in all the others."""

    lists: tuple[NumbersGiven, ...]

    weight = 0

    def values(self, code: Code) -> Row:
        return reduce(partial(_shared, code), [values_of(code, given) for given in self.lists or ((),)])


@ludeme("difference")
class ListDifference(Numbers):
    """The first list without any number of the second, or without the first occurrence of one number."""

    numbers: NumbersGiven
    without: NumbersGiven | Number

    weight = 0

    def values(self, code: Code) -> Row:
        numbers = values_of(code, self.numbers)
        if not isinstance(self.without, Number):
            dropped = values_of(code, self.without)
            return _filtered(code, numbers, lambda number: ~row_contains(code, dropped, number))
        unwanted, met = code.let(self.without.emit(code)), code.flag(0)

        def stays(number: Value) -> Value:
            kept = code.let(met | (number != unwanted))
            met.set(met | ~kept)
            return kept

        return _filtered(code, numbers, stays)


@ludeme("if")
class IfList(Numbers):
    """The first list if the condition holds; otherwise the second, or an empty one."""

    condition: Condition
    then: NumbersGiven
    otherwise: NumbersGiven | None = None

    weight = 0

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
    return _filtered(code, numbers, partial(row_contains, code, other))


def _filtered(code: Code, numbers: Row, test: Callable[[Value], Value]) -> Row:
    kept = NumberList(code, numbers.length.high)
    with numbers.each() as number, code.when(test(number)):
        kept.append(number)
    return kept.row
