"""Logs of the positions that a game has been through.

They are part of the state, so that a state is all there is to know. The long ones only grow, so a trial
restores their lengths and does not copy their entries.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from engine.machine import digests
from engine.machine.code import Code
from engine.machine.events import Event
from engine.machine.layout import Field, Shape, single
from engine.machine.setup import Setup
from engine.machine.turn import MOVE_LIMIT, TURNS_EACH
from engine.wasm import I32, Int, Value
from engine.wasm.wide import Long, load_long

_LONGEST_TURN = 1024
_CYCLE_REPEATS = 3


class Log:
    """A ring of digests, of which those from `start` to `end` count."""

    def __init__(self, name: str, capacity: Callable[[Setup], int], undone: bool) -> None:
        self._capacity = capacity
        self.entries = Field(name, lambda setup: Shape(I32, [0, 0] * capacity(setup)), undone=undone)
        self.start = single(f"start of {name}")
        self.end = Field(f"end of {name}", lambda _: Shape(I32, [0]), self.upkeep())

    def upkeep(self) -> dict[Event, Callable[..., None]]:
        raise NotImplementedError

    def bring_in(self, code: Code) -> None:
        """Call before any rule is written."""
        for field in (self.entries, self.start, self.end):
            code.layout.place(field)

    def entry(self, code: Code, number: Value) -> Long:
        return load_long(self._address(code, number))

    def append(self, code: Code, digest: Long) -> None:
        code.store_wide(self._address(code, code[self.end].value), 0, digest)
        code[self.end].set(code[self.end].value + 1)

    def _address(self, code: Code, number: Value) -> Int:
        place = number.assume(0, I32.high) % self._capacity(code.setup)
        return place * digests.SIZE + code[self.entries].offset


class Repeats(Log):
    """As in Ludii, the log of a whole game has only what follows the first move of each turn."""

    def __init__(self, situational: bool, in_turn: bool) -> None:
        self._situational, self._in_turn = situational, in_turn
        name = f"the {'situations' if situational else 'positions'} of this {'turn' if in_turn else 'game'}"
        super().__init__(name, self._room, undone=False)

    def upkeep(self) -> dict[Event, Callable[..., None]]:
        after_moves: dict[Event, Callable[..., None]] = {Event.JUDGED: self._record}
        return after_moves if self._situational else {**after_moves, Event.SET_UP: self._record}

    def has_present(self, code: Code) -> Value:
        present, found = digests.digest(code, self._situational), code.flag(1)
        with code.block() as done:
            with code.range(code[self.end].value, code[self.start].value) as number:
                done.go_if(self.entry(code, number).equals(present))
            found.set(0)
        return code.let(found)

    def _room(self, setup: Setup) -> int:
        if self._in_turn:
            return _LONGEST_TURN if setup.players > 1 else MOVE_LIMIT + 1
        return min(TURNS_EACH * setup.players, MOVE_LIMIT) + 2

    def _record(self, code: Code, *_: object) -> None:
        start, end, opens_turn = code[self.start], code[self.end].value, code.mover != code.prev
        if self._in_turn:
            with code.when(opens_turn):
                start.set(end)
        every_move = self._in_turn or (not self._situational and code.uses(CYCLE.end))
        with code.when(opens_turn | every_move):
            code.fail_if(
                end - start.value == self._room(code.setup), f"{self.entries.name} are too many to keep"
            )
            self.append(code, digests.digest(code, self._situational))


class Cycle(Log):
    """The last few positions."""

    def __init__(self) -> None:
        super().__init__("the latest positions", lambda setup: _CYCLE_REPEATS * setup.players**2, undone=True)

    def upkeep(self) -> dict[Event, Callable[..., None]]:
        return {Event.JUDGED: lambda code, _: self.append(code, digests.digest(code))}

    def is_complete(self, code: Code) -> Value:
        period, end = code.setup.players**2, code.let(code[self.end].value)
        complete = code.flag(0)
        with code.block() as broken:
            broken.go_if(end < _CYCLE_REPEATS * period)
            with code.range(end, end - (_CYCLE_REPEATS - 1) * period) as number:
                broken.go_unless(self.entry(code, number).equals(self.entry(code, number - period)))
            complete.set(1)
        return code.let(complete)


CYCLE = Cycle()
repeats = cache(Repeats)
