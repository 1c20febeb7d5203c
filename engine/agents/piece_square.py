"""Piece-square tables: the worth of each slot by its piece and its amount, summed, and kept up as the board changes.

A slot's amount is its count or its stack's height. In a game that has neither, it is its piece's state.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from engine.agents.agent_code import AgentCode, HeapImage
from engine.machine import WORD
from engine.machine.program import Program
from engine.machine.state.fields import COUNT, PIECE_STATE, WHAT
from engine.wasm import I16, U16, Array, Int, Long, Value, choose

FLAT, EACH = range(2)
"""An entry has a worth, and another that is multiplied by the amount."""
_MOST_LEVELS, _ENTRIES = 14, 10_000
_CHUNK = 8
_WHAT, _SHIFT, _AMOUNTS, _SLOTS, _PIECES, _LEVELS, _TABLE, _WORTHS, _TOTAL, _SEEN, _AMOUNTS_SEEN = range(11)


def amounts_at(program: Program) -> int:
    """0 if the game has none."""
    return program.layout.address(COUNT) or program.layout.address(PIECE_STATE)


def shape_of(program: Program) -> tuple[int, int, int]:
    """Slots, pieces and levels. A level is an amount, and the last stands for all that are larger."""
    slots, pieces = program.setup.nowhere, len(program.setup.pieces)
    levels = min(max(_ENTRIES // max(slots * pieces, 1), 2), _MOST_LEVELS) if amounts_at(program) else 1
    return slots, pieces, levels


def lay_out(image: HeapImage, table: NDArray[np.int64]) -> int:
    """The address to give `total`. The table goes by slot, piece, level, and `FLAT` or `EACH`."""
    program, (slots, pieces, levels, _) = image.program, table.shape
    shift, empty = WHAT.shape(program.setup).element.size - 1, table[:, 0, 0, FLAT]
    sites = program.layout.address(WHAT), shift, amounts_at(program), slots, pieces, levels
    seen = [image.add(np.zeros(2 * slots + _CHUNK), "u1") for _ in range(2)]
    return image.add([*sites, image.add(table), image.add(empty), int(empty.sum()), *seen])


def total(code: AgentCode, address: Value) -> Value:
    """In the present position."""
    words = code.at(address)
    with changed_slots(code, words[_WHAT], words[_SEEN], words[_SLOTS], words[_SHIFT]) as slot:
        _look_again(code, words, slot)
    with (
        code.when(words[_AMOUNTS] != 0),
        changed_slots(code, words[_AMOUNTS], words[_AMOUNTS_SEEN], words[_SLOTS], 1) as slot,
    ):
        _look_again(code, words, slot)
    return words[_TOTAL]


def rewrite(
    code: AgentCode, address: Value, worth_of: Callable[[Value, Value], Value], counted: Value
) -> None:
    """Gives each piece on each slot a new worth, which is for each one there if they are `counted`."""
    words = code.at(address)
    with code.range(words[_SLOTS]) as slot:
        with code.range(words[_PIECES], 1) as piece:
            found, row = (
                code.let(worth_of(slot, piece)),
                code.let((slot * words[_PIECES] + piece) * words[_LEVELS]),
            )
            with code.range(words[_LEVELS]) as level:
                entry = code.at(words[_TABLE]).shifted((row + level) * 2)
                entry[EACH] = found * (counted & (level > 0))
                entry[FLAT] = found - entry[EACH]
        _look_again(code, words, slot)


def entry_of(code: AgentCode, words: Array, slot: Value) -> tuple[Array, Value]:
    """A slot's present entry and amount. `words` are those at the address that `lay_out` gave."""
    index = code.variable(slot * words[_PIECES] + piece_on(code, words[_WHAT], words[_SHIFT], slot))
    amount = code.variable(0)
    with code.when(words[_LEVELS] > 1):
        amount.set(code.at(words[_AMOUNTS], 0, I16)[slot])
        levels = code.let(words[_LEVELS])
        index.set(index * levels + choose(amount.indexes(levels), amount, levels - 1))
    return code.at(code.let(words[_TABLE] + index * (2 * WORD))), amount


def piece_on(code: AgentCode, what: Value, shift: Value, slot: Value) -> Value:
    """`shift` is 1 if a piece's number takes two bytes."""
    return code.at(what + (slot << shift), 0, U16).value & (256 << shift * 8) - 1


def _look_again(code: AgentCode, words: Array, slot: Value) -> None:
    entry, amount = entry_of(code, words, slot)
    new, old = code.let(entry[FLAT] + entry[EACH] * amount), code.at(words[_WORTHS]).shifted(slot)
    words[_TOTAL] += new - old.value
    old.set(new)


@contextmanager
def changed_slots(code: AgentCode, field: Value, seen: Value, slots: Value, shift: Int) -> Iterator[Value]:
    """Each slot in which a field differs from the copy that was last seen, which it brings up to date."""
    start, shift = code.let(field), code.let(shift)
    now, before, end = code.variable(start), code.variable(seen), code.let(start + (slots << shift))
    with code.loop() as done:
        changed = code.let_wide(Long.load(now) ^ Long.load(before))
        with code.loop() as same:
            same.go_if(changed.is_zero())
            code.store_wide(before, 0, Long.load(now))
            byte = code.let(changed.lowest_bit() >> 3)
            code.set_wide(changed, changed & (Long.of(-256) << byte * 8))
            done.go_if(now + byte >= end)
            yield code.let(now + byte - start >> shift)
        now.add(_CHUNK)
        before.add(_CHUNK)
        done.go_if(now >= end)
