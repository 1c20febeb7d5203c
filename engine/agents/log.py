"""The plies of the game being played, for its transcript."""

from __future__ import annotations

import numpy as np

from engine.agents.agent_code import AgentCode
from engine.machine import MAX_PLAYERS, WORD, record
from engine.machine.play.turn import MOVE_LIMIT
from engine.wasm import I16, Float, Value

PLY = np.dtype(
    [(name, "<i4") for name in ("seats", "choices", "options", "sources", "targets")] + [("values", "<f4")]
)
_SEAT, _CHOICE, _OPTIONS, _SOURCE, _TARGET, _VALUE = range(6)
MOST_PLIES = MOVE_LIMIT * MAX_PLAYERS
"""A round of simultaneous choices is one move, but a ply for each player."""


class Log:
    """A count of plies, and then an entry for each. Every game overwrites the last."""

    def __init__(self, table: AgentCode) -> None:
        self._table = table
        self._address = table.allocate(WORD + PLY.itemsize * MOST_PLIES)
        self._count = table.at(self._address)

    def clear(self) -> None:
        self._count.set(0)

    def note(self, moves: Value, chosen: Value, options: Value, value: Float) -> None:
        """Call before playing the record at `chosen`, one of those that start at `moves`."""
        table = self._table
        address = table.let(self._address + WORD + self._count.value * PLY.itemsize)
        self._count.set(self._count.value + 1)
        cursor, choice = table.variable(moves), table.variable(0)
        with table.loop() as done:
            done.go_if(cursor == chosen)
            cursor.add(table.record_size(cursor))
            choice.add()
        entry = table.at(address)
        entry[_SEAT], entry[_CHOICE], entry[_OPTIONS] = table.seat_to_move, choice, options
        entry[_SOURCE] = table.at(chosen, record.SOURCE, I16).value
        entry[_TARGET] = table.at(chosen, record.TARGET, I16).value
        table.store_wide(address, _VALUE * WORD, value)
