"""Calls into a compiled game, turning its traps into errors."""

from __future__ import annotations

import threading
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from engine.agents import one_move
from engine.agents.agent_code import IMPORTS, OUT_OF_MEMORY, Entry, module_of
from engine.agents.seating import Request, entry_for
from engine.appearance import Appearance
from engine.errors import InvalidType, InvalidValue, OutOfFuel, PlayError, RuleFault
from engine.machine import memory_map
from engine.machine.play import tally
from engine.machine.program import Program
from engine.recipes import Recipe
from engine.wasm import I32
from engine.wasm.runtime import Sandbox, Trapped

UNLIMITED = 1 << 62
"""More fuel than any run could burn, and little enough for wasmtime's counter."""
_FUEL_FOR_A_MOVE = 50_000_000_000
"""Some seconds' worth: only a rule that never stops should meet it."""
_FUEL_FOR_A_SEARCH = 10 * _FUEL_FOR_A_MOVE


class AgentSession:
    """Calls to one of the agents' functions that share a budget of fuel."""

    def __init__(self, sandbox: Sandbox, call: Callable[..., int], fuel: int) -> None:
        self._sandbox, self._call = sandbox, call
        self._budget, self._used_before = min(max(fuel, 0), UNLIMITED), sandbox.fuel_used

    @property
    def fuel_used(self) -> int:
        """It leaves out the few instructions of recovering from a lack of fuel."""
        return min(self._sandbox.fuel_used - self._used_before, self._budget)

    @property
    def fuel_left(self) -> int:
        return self._budget - self.fuel_used

    def allow(self, fuel: int) -> None:
        """Sets what is left."""
        used = self.fuel_used
        self._budget, self._used_before = min(used + fuel, UNLIMITED), self._sandbox.fuel_used - used

    def call(self, *arguments: int) -> int:
        return self._call(*arguments, fuel=self.fuel_left)

    def read(self, address: int, element: DTypeLike, count: int = 1) -> NDArray[Any]:
        return np.frombuffer(self._sandbox.read(address, count * np.dtype(element).itemsize), element)

    def memory(self) -> memoryview:
        return self._sandbox.memory()

    def write(self, address: int, words: Sequence[int]) -> None:
        self.write_bytes(address, I32.pack(words))

    def write_bytes(self, address: int, data: bytes) -> None:
        self._sandbox.write(address, data)


class Runner:
    """One instance serves all of a game's states, one call at a time."""

    def __init__(
        self,
        program: Program,
        appearance: Callable[[], Appearance] = Appearance,
        sandbox: Sandbox | None = None,
    ) -> None:
        self.program, self.appearance = program, appearance
        self._sandbox = sandbox or Sandbox(program.binary)
        self._lock = threading.RLock()
        self._holder: int | None = None
        self.recipe: Recipe | None = None
        self.subgame = 0
        self.derived: dict[Hashable, Any] = {}
        """What has been worked out about the game. Its twins share this."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _runner_of, (self.checked_recipe(), self.subgame)

    def checked_recipe(self) -> Recipe:
        if self.recipe is None:
            raise InvalidType(f"{self.program.setup.name} cannot be pickled: it is not from ludemes.load")
        return self.recipe

    @property
    def fuel_used(self) -> int:
        return self._sandbox.fuel_used

    def twin(self) -> Runner:
        """Another instance of the same module."""
        with self._open():
            twin = Runner(self.program, self.appearance, Sandbox(self._sandbox))
        twin.recipe, twin.subgame, twin.derived = self.recipe, self.subgame, self.derived
        return twin

    def close(self) -> None:
        with self._lock:
            self._sandbox.close()

    def start(self, seed: int) -> bytes:
        with self._open():
            self._seed(seed)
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

    def reseeded(self, position: bytes, seed: int) -> bytes:
        """The position with all that its mover cannot know drawn afresh, and the coming roll too."""
        with self._open():
            self._put(position)
            self._seed(seed)
            self._call("reseed")
            return self._position()

    def advise(self, position: bytes, request: Request, fuel: int = _FUEL_FOR_A_SEARCH) -> tuple[int, int]:
        """The place of an agent's choice among the moves, and the fuel used. The request is one of `one_move`."""
        entry = entry_for(one_move.advise, request.searches)
        with self.session(entry, request.data, fuel) as session:
            self._put(position)
            return session.call(request.at), session.fuel_used

    @contextmanager
    def held(self) -> Iterator[None]:
        """Refuses calls from the body, which would overwrite a series that is under way."""
        self._holder = threading.get_ident()
        try:
            yield
        finally:
            self._holder = None

    @contextmanager
    def session(self, entry: Entry, request: bytes, fuel: int = UNLIMITED) -> Iterator[AgentSession]:
        """Links an agent's function, and puts its request on the heap. No other thread calls in meanwhile."""
        with self._open():
            if not self._sandbox.has(entry.__name__):
                self._sandbox.add_companion(module_of(entry), list(IMPORTS))
            # The first start sets the position up and later ones copy it: keep that out of the fuel count.
            self._call("start")
            self._put_on_heap(request)
            yield AgentSession(self._sandbox, partial(self._call, entry.__name__), fuel)

    @contextmanager
    def session_apart(self, entry: Entry, heap_end: int, fuel: int = UNLIMITED) -> Iterator[AgentSession]:
        """A session of short calls in an instance of its own, whose heap starts as zeros and is freed afterwards."""
        apart = self.twin()

        with closing(apart):
            session = apart.calls_to(entry.__name__, heap_end, fuel)
            apart._sandbox.add_companion(module_of(entry), list(IMPORTS))
            yield session

    def calls_to(self, export: str, heap_end: int, fuel: int = UNLIMITED) -> AgentSession:
        """A session of short calls, for a caller who has this runner to itself."""
        self._sandbox.grow_to(heap_end)

        def call(*arguments: int, fuel: int) -> int:
            return self._call(export, *arguments, fuel=min(fuel, _FUEL_FOR_A_MOVE))

        return AgentSession(self._sandbox, call, fuel)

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

    def settle(self, position: bytes, fuel: int = UNLIMITED) -> tuple[bytes, int, int]:
        """Scores a finished game of a match: the position then, the next subgame, and the fuel used."""
        with self._open():
            self._put(position)
            before = self._sandbox.fuel_used
            following = self._call(tally.SETTLE, fuel=min(fuel, _FUEL_FOR_A_MOVE))
            return self._position(), following, self._sandbox.fuel_used - before

    def quirks_met(self) -> tuple[str, ...]:
        with self._open():
            flags = self._sandbox.read(memory_map.QUIRKS, len(self.program.quirks))
        return tuple(quirk for quirk, met in zip(self.program.quirks, flags, strict=True) if met)

    def _open(self) -> threading.RLock:
        if self._sandbox.closed:
            raise InvalidValue(f"{self.program.setup.name} has been closed: load it again to play on")
        if self._holder == threading.get_ident():
            raise InvalidValue(f"{self.program.setup.name} cannot be played from its own progress callback")
        return self._lock

    def _seed(self, seed: int) -> None:
        self._sandbox.write(memory_map.RANDOM, (seed % (1 << 64)).to_bytes(8, "little"))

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


def _runner_of(game: Any, subgame: int) -> Runner:
    runner: Runner = game._runners[subgame]
    return runner
