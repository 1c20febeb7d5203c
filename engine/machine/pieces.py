"""The actions that put pieces down, move them and take them off. Their operands are slots, not sites."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from engine.machine import rosters
from engine.machine.code import Code
from engine.machine.fields import COUNT, PIECE_STATE, WHAT, WHO
from engine.machine.layout import Field
from engine.machine.setup import OFF, Trait
from engine.machine.steps import action
from engine.machine.surface import count_in
from engine.wasm import Int, Value, choose

_ATTRIBUTES = (PIECE_STATE,)
"""What travels with a piece."""


def owner_of(code: Code, what: Int) -> Value:
    return code.table(piece.owner for piece in code.setup.pieces)[what]


@action
def add_piece(code: Code, slot: Value, what: Value, count: Value, state: Value) -> None:
    """An occupied slot keeps its piece. A state of `OFF` leaves the slot's state as it is."""
    with code.when(slot != code.setup.nowhere), _changing(code, slot):
        present = code.let(code[WHAT][slot])
        if _counts(code):
            _set_count(code, slot, choose(present, code[COUNT][slot] + count, count))
        _set_piece(code, slot, choose(present, present, what))
        if code.uses(PIECE_STATE):
            with code.when(state != OFF):
                code[PIECE_STATE][slot] = state


@action
def remove_piece(code: Code, slot: Value) -> None:
    """Takes everything, however many there are."""
    with _changing(code, slot):
        _clear(code, slot)


@action
def move_piece(code: Code, source: Value, target: Value, *, copy: bool = False) -> None:
    """Moves one piece. It joins others of its kind, and replaces any other."""
    with code.when((count_in(code, source) != 0) & (target != code.setup.nowhere)):
        what = code.let(code[WHAT][source])
        carried = {field: code.let(code[field][source]) for field in _attributes(code)}
        if not copy:
            _take(code, source, 1)
        with _changing(code, target):
            if _counts(code):
                _set_count(code, target, choose(code[WHAT][target] == what, code[COUNT][target] + 1, 1))
            _set_piece(code, target, what)
            for field, value in carried.items():
                code[field][target] = value


@contextmanager
def _changing(code: Code, slot: Value) -> Iterator[None]:
    rosters.strike_off(code, slot)
    yield
    rosters.enrol(code, slot)


def _counts(code: Code) -> bool:
    return Trait.COUNTS in code.setup.traits


def _attributes(code: Code) -> list[Field]:
    return [field for field in _ATTRIBUTES if code.uses(field)]


def _set_piece(code: Code, slot: Value, what: Int) -> None:
    what = code.let(what)
    code[WHAT][slot] = what
    code[WHO][slot] = owner_of(code, what)


def _set_count(code: Code, slot: Value, count: Int) -> None:
    most = code[COUNT].element.high
    code[COUNT][slot] = code.checked(count, most + 1, f"a site's count left the range 0 to {most:,}")


def _clear(code: Code, slot: Value) -> None:
    for field in (WHAT, WHO, *[COUNT] * _counts(code), *_attributes(code)):
        code[field][slot] = 0


def _take(code: Code, slot: Value, count: Int) -> None:
    with _changing(code, slot):
        left = code.let(count_in(code, slot) - count)
        with code.when(left <= 0):
            _clear(code, slot)
        if _counts(code):
            with code.otherwise():
                code[COUNT][slot] = left
