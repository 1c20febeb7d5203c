"""The agents' view of a game: the functions that they import and the fields that all games share."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from inspect import signature

import numpy as np
from numpy.typing import ArrayLike

from engine.machine import Field, memory_map, record
from engine.machine.core.chance import random_below, scramble
from engine.machine.program import Program
from engine.machine.state.fields import AGENT_FIELDS, ENDING, MOVER, MOVES, SEAT
from engine.wasm import VECTOR_BYTES, Array, Builder, Function, Int, Long, Value

IMPORTS = {
    "start": (0, False),
    "moves": (0, True),
    "play": (1, False),
    "playout": (1, False),
    "guided": (1, False),
    "reseed": (0, False),
    "adjourn": (0, False),
    "save": (1, False),
    "load": (1, False),
    "size": (0, True),
}
OUT_OF_MEMORY = -1
"""The fault number that agents leave."""
Entry = Callable[..., Value | None]
"""Writes the body of a function, given the builder and then the function's parameters."""


class AgentCode(Builder):
    """The builder that the agents' modules are written with."""

    def __init__(self) -> None:
        super().__init__(data_start=None)
        self._imported = {name: self.module.import_function(name, *shape) for name, shape in IMPORTS.items()}
        self.players, self.limit, self.state_size = self.new_global(), self.new_global(), self.new_global()
        """`state_size` is room for any position. Only as much as a position fills is ever touched."""
        self.has_chance = self.new_global()
        self.free = self.new_global()
        """The first address that nothing uses."""
        self._memory_end = self.new_global()

    def __getitem__(self, field: Field) -> Array:
        offset, element = AGENT_FIELDS[field]
        return self.at(0, memory_map.STATE + offset, element)

    def function_of(self, entry: Entry) -> Function:
        """Its signature says how many parameters it has, and whether it gives a result."""
        written = signature(entry)
        returns = written.return_annotation not in (None, "None")
        return self.function(entry, partial(entry, self), len(written.parameters) - 1, returns)

    def rules(self, name: str, *arguments: Int) -> None:
        self.call(self._imported[name], *arguments)

    def list_moves(self) -> Value:
        return self.result_of(self._imported["moves"], low=1)

    def position_bytes(self) -> Value:
        return self.result_of(self._imported["size"])

    def position_size(self) -> Value:
        """Room for the present position, in whole vectors."""
        return self.let(self.position_bytes() + (VECTOR_BYTES - 1) & -VECTOR_BYTES)

    def moves_size(self) -> Value:
        return self.let(self.at(memory_map.MOVES_END).value - memory_map.ARENA)

    def record_size(self, move: Value) -> Value:
        return self.at(move, record.SIZE).value

    def seed(self, number: Long) -> None:
        self.store_wide(memory_map.RANDOM, 0, scramble(self, number))

    def random_below(self, bound: Int) -> Value:
        return random_below(self, memory_map.RANDOM, bound)

    @property
    def stopped(self) -> Value:
        return (self[ENDING].value >= 0) | (self[MOVES].value >= self.limit)

    @property
    def seat_to_move(self) -> Value:
        return self[SEAT][self[MOVER].value]

    def start_call(self, free: Int, limit: Int) -> None:
        """Starts a call from Python. The fuel that `allocate` uses is then the same whatever came before."""
        self._memory_end.set(0)
        self.free.set(free)
        self.limit.set(limit)

    def describe_game(self, players: Value, state_size: Value, has_chance: Value) -> None:
        self.players.set(players)
        self.state_size.set(state_size)
        self.has_chance.set(has_chance)

    def allocate(self, size: Int) -> Value:
        address = self.let(self.free)
        self.free.add(size)
        with self.when(~self.free.indexes(self._memory_end)):
            with self.when((self.free < 0) | ~self.grow_memory_to(self.free)):
                self.run_out_of_memory()
            self._memory_end.set(self.free | 0xFFFF)
        return address

    def run_out_of_memory(self) -> None:
        self.at(memory_map.FAULT).set(OUT_OF_MEMORY)
        self.trap()


@cache
def module_of(entry: Entry) -> bytes:
    """A module that exports one function, so that no call waits for code that it does not need to compile."""
    code = AgentCode()
    code.module.exports = {entry.__name__: code.function_of(entry)}
    return code.assemble()


class HeapImage:
    """Bytes that are to be written at the start of a game's heap."""

    def __init__(self, program: Program) -> None:
        self.program, self.data = program, bytearray()

    @property
    def end(self) -> int:
        return self.program.heap + len(self.data)

    def add(self, numbers: ArrayLike, element: str = "<i4") -> int:
        """Gives their address."""
        address = self.end
        self.data += np.asarray(numbers).astype(element).tobytes()
        self.data += bytes(-len(self.data) % VECTOR_BYTES)
        return address
