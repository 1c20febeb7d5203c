"""Ludii's list of the pieces: each with a slot and a level, the latest arrival last.

Ludii keeps the list beside the board, and some changes reach only one of them. An entry may then outlast its
piece, and rules that go through the list still find it.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from engine.machine.core import CodeGen, CodeStage, subroutine
from engine.machine.core.stacks import MOST_PIECES, POOLED, node_at
from engine.machine.state import OFF, WHAT, Field, FieldShape, Growth, single
from engine.wasm import I16, Array, Element, Int, Value, choose

_WHAT, _SLOT, _LEVEL = _PARTS = range(3)
_ENTRIES = Field(
    "listed pieces",
    lambda setup: FieldShape(Element.holding(0, max(I16.high, setup.wall)), ()),
    growth=Growth(single("number of listed pieces", span=(0, MOST_PIECES)), MOST_PIECES, len(_PARTS)),
)


def _entry(code: CodeGen, index: Value) -> Array:
    return code[_ENTRIES].shifted(index * len(_PARTS))


@contextmanager
def each_entry(code: CodeGen, backwards: bool = False) -> Iterator[tuple[Value, Value, Value]]:
    """Its piece, slot and level."""
    code.need(_ENTRIES)
    length = code.let(code.length(_ENTRIES).value)
    with code.range(length) as index:
        entry = _entry(code, length - 1 - index if backwards else index)
        what, slot, level = (code.let(entry[part]) for part in _PARTS)
        yield what.assume(1, len(code.setup.pieces) - 1), slot.assume(0, code.setup.nowhere), level


def is_stale(code: CodeGen, what: Value, slot: Value, level: Value) -> Value:
    """Whether an entry's piece is not where it says."""
    return what != (code[POOLED[WHAT]][node_at(code, slot, level)] if code.setup.stacks else code[WHAT][slot])


def is_kept(code: CodeGen) -> bool:
    """Only code that is written after all the rules may ask."""
    return code.uses(_ENTRIES)


def enter(code: CodeGen, what: Value, slot: Value, level: Int) -> None:
    def body(*parts: Value) -> None:
        with code.when(parts[_WHAT]):
            entry = _entry(code, code.lengthen(_ENTRIES))
            for part in _PARTS:
                entry[part] = parts[part]

    if is_kept(code):
        code.outline("enter a piece", body, what, slot, level)


def strike(code: CodeGen, what: Value, slot: Value, level: Int = OFF, closing_gap: bool = True) -> None:
    """Drops the entries that match, at any level if none is given. Those above a given level then come down one."""
    if is_kept(code):
        _strike(code, what, slot, level, closing_gap=closing_gap)


@subroutine(CodeStage.MACHINE)
def strike_once(code: CodeGen, what: Value, slot: Value) -> None:
    """Drops the first entry that matches, and fills the gap with the last of that piece."""
    length, gap, last = code.length(_ENTRIES), code.variable(OFF), code.variable()
    with code.range(length.value) as index, code.when(_entry(code, index)[_WHAT] == what):
        gap.set(choose((gap < 0) & (_entry(code, index)[_SLOT] == slot), index, gap))
        last.set(index)
    with code.when(gap >= 0):
        _entry(code, gap)[_SLOT] = _entry(code, last)[_SLOT]
        length.set(length.value - 1)
        with code.range(length.value * len(_PARTS), last * len(_PARTS)) as index:
            code[_ENTRIES][index] = code[_ENTRIES][index + len(_PARTS)]


@subroutine(CodeStage.MACHINE)
def _strike(code: CodeGen, what: Value, slot: Value, level: Value, *, closing_gap: bool) -> None:
    length, kept = code.length(_ENTRIES), code.variable(0, low=0)
    with code.when(what):
        with code.range(length.value) as index, code.block() as dropped:
            entry = _entry(code, index)
            with code.when(entry[_SLOT] == slot):
                dropped.go_if((entry[_WHAT] == what) & ((level < 0) | (entry[_LEVEL] == level)))
                if closing_gap:
                    entry[_LEVEL] -= (level >= 0) & (entry[_LEVEL] > level)
            with code.when(kept != index):
                place = _entry(code, kept)
                for part in _PARTS:
                    place[part] = entry[part]
            kept.add()
        length.set(kept)
