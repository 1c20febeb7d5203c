"""Logs of the positions that a game has been through.

They are part of the state, so that a state is all there is to know. The long ones only grow, so a trial
restores their lengths and does not copy their entries.
"""

from __future__ import annotations

from dataclasses import replace
from functools import cache

from engine.machine.core import CodeGen
from engine.machine.history import position_hash
from engine.machine.play.turn import MOVE_LIMIT
from engine.machine.state import Event, Field, FieldShape, Liveness, growing, single
from engine.wasm import I32, U8, U16, Long, Value

_MOST_LOGGED = 2 * MOVE_LIMIT
"""A move logs at most one, and a rule may look past the last move of a game."""
_CYCLE_REPEATS = 3
_MARKS = 1 << 14
_NO_MARKS = FieldShape(U8, [0] * (_MARKS // 8))


class Repeats:
    """A list of hashes, of which those from `start` on count.

    As in Ludii, the log of a whole game has only what follows the first move of each turn.
    """

    def __init__(self, situational: bool, in_turn: bool) -> None:
        self._situational, self._in_turn = situational, in_turn
        name = f"{'situations' if situational else 'positions'} of this {'turn' if in_turn else 'game'}"
        upkeep = dict.fromkeys((Event.JUDGED,) if situational else (Event.JUDGED, Event.SET_UP), self._record)
        self._entries = replace(growing(name, _MOST_LOGGED, width=2, undone=False), upkeep=upkeep)
        self._marks = Field(
            f"marks of the {name}", lambda _: _NO_MARKS, undone=False, liveness=Liveness.NEVER
        )
        """A bit for some of the digits of each hash ever logged, so that most new ones need no search."""
        self._start = single(f"start of the {name}")

    def bring_in(self, code: CodeGen) -> None:
        """Call before any rule is written."""
        code.need(self._entries, *[self._marks] * self._is_marked(code), self._start)

    def has_present(self, code: CodeGen) -> Value:
        present, found = position_hash.hash_position(code, self._situational), code.flag(0)
        with code.block() as done:
            if self._is_marked(code):
                mark = _mark(code, present)
                done.go_unless(code[self._marks][mark >> 3].bit(mark & 7))
            with code.range(code.length(self._entries).value, code[self._start].value) as number:
                found.set(Long.load(self._address(code, number)).equals(present))
                done.go_if(found)
        return code.let(found)

    def _is_marked(self, code: CodeGen) -> bool:
        return code.optimise and not self._in_turn

    def _address(self, code: CodeGen, number: Value) -> Value:
        return number * position_hash.SIZE + code[self._entries].offset

    def _record(self, code: CodeGen, *_: object) -> None:
        opens_turn = code.mover != code.prev
        if self._in_turn:
            with code.when(opens_turn):
                code[self._start].set(code.length(self._entries).value)
        every_move = self._in_turn or (not self._situational and code.uses(CYCLE))
        with code.when(opens_turn | every_move):
            present = position_hash.hash_in_place(code, self._situational)
            code.store_wide(self._address(code, code.lengthen(self._entries)), 0, present)
            if self._is_marked(code):
                mark = _mark(code, present)
                code[self._marks][mark >> 3] |= 1 << (mark & 7)


repeats = cache(Repeats)


def _mark(code: CodeGen, hashed: Long) -> Value:
    return code.let(hashed.low_half() & _MARKS - 1)


def _follow_cycle(code: CodeGen, _: object) -> None:
    period, present = code.setup.players**2, position_hash.hash_in_place(code)
    oldest, run = code.let(code[CYCLE][0]), code.let(code[CYCLE][1])
    address = code.let(oldest * position_hash.SIZE + code[_LATEST].offset)
    code[CYCLE][1] = (run + 1) * Long.load(address).equals(present)
    code[CYCLE][0] = (oldest + 1) * (oldest + 1 < period)
    code.store_wide(address, 0, present)


_LATEST = Field("the latest positions", lambda setup: FieldShape(I32, [0, 0] * setup.players**2))
CYCLE = Field("cycle", lambda _: FieldShape(U16, [0, 0]), {Event.JUDGED: _follow_cycle})
"""Which of the latest positions is oldest, and how many in a row have been the same as the oldest."""


def watch_for_cycles(code: CodeGen) -> None:
    """Call before any rule is written."""
    code.need(_LATEST, CYCLE)


def is_cycle(code: CodeGen) -> Value:
    return code[CYCLE][1] >= (_CYCLE_REPEATS - 1) * code.setup.players**2
