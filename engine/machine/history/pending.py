"""The pending values: a set of numbers that one move leaves for the choosing of the next."""

from __future__ import annotations

from engine.machine.core import CodeGen, action
from engine.machine.core.lists import row_contains
from engine.machine.play.moves import ChosenMove
from engine.machine.state import OFF, Event, Field, FieldShape, Setup, growing, single
from engine.wasm import I32, U16, Row, Value, choose

_MOST_OUTLIERS = 10_000


def _words(setup: Setup) -> int:
    return max(8, setup.nowhere // 32 + 1)


def _clear(code: CodeGen, _: ChosenMove) -> None:
    with code.when(code[_SIZE].value):
        for field in _FIELDS:
            for index in range(len(field.shape(code.setup).initial)):
                code[field][index] = 0
        code.length(OUTLIERS).set(0)


_SIZE = Field("pending values", lambda _: FieldShape(U16, [0]), {Event.PLY_STARTS: _clear})
_SUM = single("sum of the pending values")
BITS = Field("small pending values", lambda setup: FieldShape(I32, [0] * _words(setup)))
OUTLIERS = growing("pending values that are not sites", _MOST_OUTLIERS)
_FIELDS = (_SIZE, _SUM, BITS, OUTLIERS)


def bring_in(code: CodeGen) -> None:
    """Call before using any of the rest."""
    code.need(*_FIELDS)


def is_pending(code: CodeGen) -> Value:
    return code[_SIZE].value != 0


def only_value(code: CodeGen) -> Value:
    """0 unless there is exactly one."""
    return choose(code[_SIZE].value == 1, code[_SUM].value, 0)


def small_values(code: CodeGen) -> range:
    """The numbers that `holds` can be asked about. They cover every site."""
    return range(32 * _words(code.setup))


def outliers(code: CodeGen) -> Row:
    """The pending values that are not small."""
    return code.entries(OUTLIERS)


def holds(code: CodeGen, number: Value) -> Value:
    return code[BITS][number >> 5].bit(number)


@action
def add(code: CodeGen, number: Value) -> None:
    """As in Ludii, -1 is stored as 1."""
    number = code.let(choose(number == OFF, 1, number))
    code.quirk_if(number < 0, "a negative number is made pending, on which Ludii fails")
    with code.block() as known:
        with code.when(number.indexes(len(small_values(code)))):
            known.go_if(holds(code, number))
            code[BITS].set_bit(number)
        with code.otherwise():
            known.go_if(row_contains(code, outliers(code), number))
            code[OUTLIERS][code.lengthen(OUTLIERS)] = number
        code[_SIZE].add()
        code[_SUM].add(number)
