"""The lanes of a batch that one thread steps, in an instance of their own."""

from __future__ import annotations

import math
import threading
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.environment.encoding import Encoding
from engine.environment.planes import OVERRUN
from engine.environment.stepping import LANE, POSITION, STEP, Order
from engine.errors import PlayError
from engine.machine import WORD
from engine.wasm import VECTOR_BYTES, round_up

Row = tuple[np.dtype[Any], tuple[int, ...]]
OUTPUTS = (Order.REWARDS, Order.DONE, Order.TRUNCATED, Order.MOVERS, Order.LEGAL, Order.OBSERVATIONS)


def rows_of(encoding: Encoding) -> dict[Order, Row]:
    """What each array has for one lane."""
    plan = encoding._stepping
    rows: dict[Order, tuple[Any, tuple[int, ...]]] = {
        Order.LANES: ("i", (len(LANE),)),
        Order.PLACES: (plan.place.format, (encoding.actions,)),
        Order.ACTIONS: ("i", ()),
        Order.REWARDS: ("f", (plan.space.setup.players,)),
        Order.DONE: (bool, ()),
        Order.TRUNCATED: (bool, ()),
        Order.MOVERS: ("i", ()),
        Order.LEGAL: (bool, (encoding.actions,)),
        Order.OBSERVATIONS: (encoding.dtype, (len(encoding.features), len(plan.slots))),
    }
    return {array: (np.dtype(element), shape) for array, (element, shape) in rows.items()}


def size_of(row: Row) -> int:
    return row[0].itemsize * math.prod(row[1])


class Shard:
    def __init__(self, encoding: Encoding, lanes: range, seed: int, max_plies: int) -> None:
        self.lanes, self._space = slice(lanes.start, lanes.stop), encoding._stepping.space
        self._runner = encoding._extended.twin()
        self._lock = threading.Lock()
        """A step may outlive an interrupted caller, and its memory must not be freed under it."""
        self._at = self._runner.program.heap
        orders = {
            Order.SEED_LOW: seed & 0xFFFF_FFFF,
            Order.SEED_HIGH: seed >> 32 & 0xFFFF_FFFF,
            Order.FIRST_LANE: lanes.start,
            Order.LANE_COUNT: len(lanes),
            Order.PRESENT_LANE: 0,
            Order.MAX_PLIES: max_plies,
        }
        free, self._arrays = self._at + round_up(len(Order) * WORD, VECTOR_BYTES), {}
        for array, (element, shape) in rows_of(encoding).items():
            orders[array], self._arrays[array] = free, ((len(lanes), *shape), element, free)
            free += round_up(len(lanes) * size_of((element, shape)), VECTOR_BYTES)
        orders[Order.FREE] = free + OVERRUN
        self._session = self._runner.calls_to(STEP, orders[Order.FREE])
        self._session.write_bytes(self._at, np.array([orders[order] for order in Order], "<u4").tobytes())

    def close(self) -> None:
        with self._lock:
            self._runner.close()

    def step(self, actions: NDArray[np.integer], outputs: Mapping[Order, NDArray[Any]]) -> None:
        """Takes its part of the batch's actions, and fills in its part of each of the `OUTPUTS`."""
        with self._lock:
            self._step(actions, outputs)

    def _step(self, actions: NDArray[np.integer], outputs: Mapping[Order, NDArray[Any]]) -> None:
        self._view(self._session.memory(), Order.ACTIONS)[:] = actions[self.lanes]
        try:
            if overflow := self._session.call(self._at):
                raise self._space.overflow(overflow)
        except PlayError as error:
            (lane,) = self._session.read(self._at + Order.PRESENT_LANE * WORD, "<i4")
            raise type(error)(f"in game {self.lanes.start + lane} of the batch, {error}") from None
        memory = self._session.memory()
        for array, output in outputs.items():
            output[self.lanes] = self._view(memory, array)

    def position(self, lane: int) -> bytes:
        address = int(self._view(self._session.memory(), Order.LANES)[lane - self.lanes.start, POSITION])
        layout = self._runner.program.layout
        block = self._session.read(address, "u1", layout.block_size).tobytes()
        size = len(block) + sum(area.size_in(block) for area in layout.areas)
        return self._session.read(address, "u1", size).tobytes()

    def _view(self, memory: memoryview, array: Order) -> NDArray[Any]:
        shape, element, address = self._arrays[array]
        return np.ndarray(shape, element, memory, address)
