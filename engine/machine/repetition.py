"""Logs of the positions that a game has been through.

They are part of the state, so that a state is all there is to know. The long ones only grow, so a trial
restores their lengths and does not copy their entries.
"""

from __future__ import annotations

from functools import cache

from engine.machine import digests
from engine.machine.code import Code
from engine.machine.events import Event
from engine.machine.layout import Field, Shape, single
from engine.machine.setup import Setup
from engine.machine.turn import MOVE_LIMIT, TURNS_EACH
from engine.wasm import I32, U8, U16, Value
from engine.wasm.wide import Long, load_long

_LONGEST_TURN = 1024
_CYCLE_REPEATS = 3
_MARKS = 1 << 14


class Repeats:
    """A ring of digests, of which those from `start` to `end` count.

    As in Ludii, the log of a whole game has only what follows the first move of each turn.
    """

    def __init__(self, situational: bool, in_turn: bool) -> None:
        self._situational, self._in_turn = situational, in_turn
        name = f"the {'situations' if situational else 'positions'} of this {'turn' if in_turn else 'game'}"
        upkeep = dict.fromkeys((Event.JUDGED,) if situational else (Event.JUDGED, Event.SET_UP), self._record)
        self._entries = Field(name, lambda setup: Shape(I32, [0, 0] * self._room(setup)), undone=False)
        self._marks = Field(f"marks of {name}", lambda _: Shape(U8, [0] * (_MARKS // 8)), undone=False)
        """A bit for some of the digits of each digest ever logged, so that most new ones need no search."""
        self._start = single(f"start of {name}")
        self._end = Field(f"end of {name}", lambda _: Shape(I32, [0]), upkeep)

    def bring_in(self, code: Code) -> None:
        """Call before any rule is written."""
        for field in (self._entries, *[self._marks] * self._is_marked(code), self._start, self._end):
            code.layout.place(field)

    def has_present(self, code: Code) -> Value:
        present, found = digests.digest(code, self._situational), code.flag(0)
        with code.block() as done:
            if self._is_marked(code):
                mark = _mark(code, present)
                done.go_unless(code[self._marks][mark >> 3].bit(mark & 7))
            with code.range(code[self._end].value, code[self._start].value) as number:
                found.set(load_long(self._address(code, number)).equals(present))
                done.go_if(found)
        return code.let(found)

    def _is_marked(self, code: Code) -> bool:
        return code.optimise and not self._in_turn

    def _address(self, code: Code, number: Value) -> Value:
        place = number.assume(0, I32.high)
        if self._in_turn:
            place %= self._room(code.setup)
        return place * digests.SIZE + code[self._entries].offset

    def _room(self, setup: Setup) -> int:
        if self._in_turn:
            return _LONGEST_TURN if setup.players > 1 else MOVE_LIMIT + 1
        return min(TURNS_EACH * setup.players, MOVE_LIMIT) + 2

    def _record(self, code: Code, *_: object) -> None:
        start, end, opens_turn = code[self._start], code[self._end], code.mover != code.prev
        if self._in_turn:
            with code.when(opens_turn):
                start.set(end.value)
        every_move = self._in_turn or (not self._situational and code.uses(CYCLE))
        with code.when(opens_turn | every_move):
            full = end.value - start.value == self._room(code.setup)
            code.fail_if(full, f"{self._entries.name} are too many to keep")
            present = digests.digest_in_place(code, self._situational)
            code.store_wide(self._address(code, end.value), 0, present)
            end.set(end.value + 1)
            if self._is_marked(code):
                mark = _mark(code, present)
                code[self._marks][mark >> 3] |= 1 << (mark & 7)


repeats = cache(Repeats)


def _mark(code: Code, digest: Long) -> Value:
    return code.let(digest.low_half() & _MARKS - 1)


def _follow_cycle(code: Code, _: object) -> None:
    period, present = code.setup.players**2, digests.digest_in_place(code)
    oldest, run = code.let(code[CYCLE][0]), code.let(code[CYCLE][1])
    address = code.let(oldest * digests.SIZE + code[_LATEST].offset)
    code[CYCLE][1] = (run + 1) * load_long(address).equals(present)
    code[CYCLE][0] = (oldest + 1) * (oldest + 1 < period)
    code.store_wide(address, 0, present)


_LATEST = Field("the latest positions", lambda setup: Shape(I32, [0, 0] * setup.players**2))
CYCLE = Field("cycle", lambda _: Shape(U16, [0, 0]), {Event.JUDGED: _follow_cycle})
"""Which of the latest positions is oldest, and how many in a row have been the same as the oldest."""


def watch_for_cycles(code: Code) -> None:
    """Call before any rule is written."""
    for field in (_LATEST, CYCLE):
        code.layout.place(field)


def is_cycle(code: Code) -> Value:
    return code[CYCLE][1] >= (_CYCLE_REPEATS - 1) * code.setup.players**2
