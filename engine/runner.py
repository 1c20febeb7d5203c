"""Calls into a compiled game, turning its traps into errors."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

import numpy as np
from numpy.typing import NDArray

from engine import contest
from engine.agents import Agent, Uct, series, single_search
from engine.agents.agent_code import IMPORTS, OUT_OF_MEMORY
from engine.agents.log import PLY
from engine.errors import InvalidValue, OutOfFuel, PlayError, RuleFault
from engine.fuel import fuel_left
from engine.machine import memory_map
from engine.machine.play import tally
from engine.machine.program import Program
from engine.records import Transcript
from engine.wasm import I32
from engine.wasm.runtime import Sandbox, Trapped

_FUEL_FOR_A_MOVE = 50_000_000_000
"""Some seconds' worth: only a rule that never stops should meet it."""
_FUEL_FOR_A_SEARCH = 10 * _FUEL_FOR_A_MOVE
_FUEL_A_CALL, _MOST_GAMES_A_CALL = 200_000_000, 1 << 15
"""Calls are costly, but Python hears of Ctrl-C only between them."""


class Runner:
    """One instance serves all of a game's states, one call at a time."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._sandbox = Sandbox(program.binary)
        self._lock = threading.RLock()

    def close(self) -> None:
        with self._lock:
            self._sandbox.close()

    def start(self, seed: int) -> bytes:
        with self._open():
            self._sandbox.write(memory_map.RANDOM, (seed % (1 << 64)).to_bytes(8, "little"))
            self._call("start")
            return self._position()

    def list_moves(self, position: bytes) -> bytes:
        with self._open():
            self._put(position)
            self._call("moves")
            return self._sandbox.read(memory_map.ARENA, self._word(memory_map.MOVES_END) - memory_map.ARENA)

    def after_listing(self, position: bytes) -> bytes:
        """The position as listing its moves leaves it."""
        with self._open():
            self.list_moves(position)
            return self._position()

    def play(self, position: bytes, move: bytes) -> bytes:
        with self._open():
            self._put(position)
            self._call("play", self._put_on_heap(move))
            return self._position()

    def series(
        self,
        agents: Sequence[Agent],
        games: int,
        seed: int,
        limit: int,
        fuel: int | None,
        transcripts: list[Transcript] | None = None,
    ) -> tuple[NDArray[np.void], int]:
        """A row for each game, and the fuel used. With no agents, the games are quick random playouts.

        Given a list, it adds each game's transcript.
        """
        if contest.is_needed(agents):
            return contest.play_series(self, agents, games, seed, limit, fuel, transcripts)
        return self._series("match" if agents else "playouts", agents, games, seed, limit, fuel, transcripts)

    def search(self, agent: Uct, seed: int, limit: int) -> bytes:
        """For timing UCT: makes one search from the start, and gives the position after its move."""
        with self._open():
            self._series("search", [agent] * self.program.setup.players, 1, seed, limit, None)
            return self._position()

    def advise(self, position: bytes, iterations: int, limit: int, seed: int) -> int:
        """How far into a position's listed moves the one that UCT chooses is."""
        program, sandbox = self.program, self._sandbox
        with self._open():
            self._link(single_search.ENTRY, single_search.binary())
            self._put(position)
            sandbox.write(memory_map.RANDOM, seed.to_bytes(8, "little"))
            game = program.setup.players, program.layout.most_size, int(program.has_chance)
            return self._call(
                single_search.ENTRY, program.heap, *game, limit, iterations, fuel=_FUEL_FOR_A_SEARCH
            )

    def _series(
        self,
        entry: str,
        agents: Sequence[Agent],
        games: int,
        seed: int,
        limit: int,
        fuel: int | None,
        transcripts: list[Transcript] | None = None,
    ) -> tuple[NDArray[np.void], int]:
        program, sandbox = self.program, self._sandbox
        with self._open():
            at = self._prepare(entry, series.binary(entry), series.order(program, seed, limit, agents))
            before, rows, played, used = sandbox.fuel_used, bytearray(), 0, 0
            while played < games:
                affordable = _FUEL_A_CALL * played // max(used, 1)
                count = min(
                    max(affordable, 1), games - played, _MOST_GAMES_A_CALL if transcripts is None else 1
                )
                self._call(entry, at, played, count, fuel=fuel_left(fuel, used))
                rows += sandbox.read(at + series.ROWS, count * series.ROW.itemsize)
                if transcripts is not None:
                    transcripts.append(self.transcript(at + series.LOG))
                played, used = played + count, sandbox.fuel_used - before
            return np.frombuffer(rows, series.ROW), used

    @contextmanager
    def hosting(
        self, entry: str, binary: bytes, order: bytes
    ) -> Iterator[tuple[Sandbox, Callable[..., int]]]:
        """Puts an order on the heap, and gives the memory and a companion's entry. No other thread calls in."""
        with self._open():
            self._prepare(entry, binary, order)
            yield self._sandbox, partial(self._call, entry)

    def transcript(self, log: int) -> Transcript:
        plies = np.frombuffer(self._sandbox.read(log + I32.size, self._word(log) * PLY.itemsize), PLY)
        return Transcript(**{name: plies[name].copy() for name in PLY.names or ()})

    @contextmanager
    def carrying(self, earlier: Sequence[int]) -> Iterator[None]:
        """Games that the body starts belong to a match with this tally. No other thread calls in meanwhile."""
        with self._open():
            self._sandbox.write(memory_map.TALLY, I32.pack(earlier))
            yield

    def last_position(self) -> bytes:
        """Where the last game of a series stopped."""
        with self._open():
            return self._position()

    def settle(self, position: bytes, fuel: int | None = None) -> tuple[bytes, int, int]:
        """Scores a finished game of a match: the position then, the next subgame, and the fuel used."""
        with self._open():
            self._put(position)
            before = self._sandbox.fuel_used
            following = self._call(tally.SETTLE, fuel=_FUEL_FOR_A_MOVE if fuel is None else fuel_left(fuel))
            return self._position(), following, self._sandbox.fuel_used - before

    def quirks_met(self) -> tuple[str, ...]:
        with self._open():
            flags = self._sandbox.read(memory_map.QUIRKS, len(self.program.quirks))
        return tuple(quirk for quirk, met in zip(self.program.quirks, flags, strict=True) if met)

    def _open(self) -> threading.RLock:
        if self._sandbox.closed:
            raise InvalidValue(f"{self.program.setup.name} has been closed: load it again to play on")
        return self._lock

    def _link(self, entry: str, binary: bytes) -> None:
        if not self._sandbox.has(entry):
            self._sandbox.add_companion(binary, list(IMPORTS))

    def _prepare(self, entry: str, binary: bytes, order: bytes) -> int:
        """Readies a companion to start games of its own, and gives the address of its order."""
        self._link(entry, binary)
        # The first start sets the position up and later ones copy it: keep that out of the fuel count.
        self._call("start")
        return self._put_on_heap(order)

    def _word(self, address: int) -> int:
        return I32.unpack(self._sandbox.read(address, I32.size), 0, 1)[0]

    def _position(self) -> bytes:
        return self.program.layout.gather(self._sandbox.read)

    def _put(self, position: bytes) -> None:
        self.program.layout.scatter(position, self._sandbox.write)

    def _put_on_heap(self, data: bytes) -> int:
        self._sandbox.grow_to(self.program.heap + len(data))
        self._sandbox.write(self.program.heap, data)
        return self.program.heap

    def _call(self, name: str, *arguments: int, fuel: int = _FUEL_FOR_A_MOVE) -> int:
        try:
            return self._sandbox.call(name, *arguments, fuel=fuel)
        except Trapped as trap:
            self._sandbox.call("recover", fuel=_FUEL_FOR_A_MOVE)
            raise self._explain(trap) from None

    def _explain(self, trap: Trapped) -> PlayError:
        if trap.out_of_fuel:
            return OutOfFuel("the rules used up their fuel: they are too slow, or never stop")
        if trap.too_deep:
            return RuleFault("a rule depends on itself without end")
        if not trap.deliberate:
            return RuleFault(f"a rule stopped with {trap}")
        number = self._word(memory_map.FAULT)
        if number == OUT_OF_MEMORY:
            return RuleFault("the search tree outgrew 2 GB: use fewer iterations")
        return RuleFault(self.program.faults[number])
