"""The lanes of a batch that one thread steps, in an instance of their own."""

from __future__ import annotations

from contextlib import ExitStack
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.agents.agent_code import HeapImage
from engine.environment.actions import first_slots
from engine.environment.encoding import Encoding
from engine.environment.positions import Positions
from engine.environment.stepping import LANE, Order, step_lanes
from engine.errors import PlayError
from engine.machine import WORD
from engine.machine.pieces.dice import PENDING_FACES
from engine.runner import Runner
from engine.wasm import VECTOR_BYTES, round_up


class Shard:
    def __init__(self, runner: Runner, encoding: Encoding, lanes: range, seed: int, max_plies: int) -> None:
        self.lanes, self._encoding, self._layout = (
            slice(lanes.start, lanes.stop),
            encoding,
            runner.program.layout,
        )
        setup, space, image = runner.program.setup, encoding._space, HeapImage(runner.program)
        blocks = [
            (start, space.sites**ends, start + space.sites**ends * space.layers[ends])
            for ends, start in enumerate(space.starts)
        ]
        orders = {
            Order.SEED_LOW: seed & 0xFFFF_FFFF,
            Order.SEED_HIGH: seed >> 32 & 0xFFFF_FFFF,
            Order.FIRST_LANE: lanes.start,
            Order.LANE_COUNT: len(lanes),
            Order.PRESENT_LANE: 0,
            Order.MAX_PLIES: max_plies,
            Order.PLAYERS: setup.players,
            Order.SITES: space.sites,
            Order.ACTIONS: space.size,
            Order.PASSING: space.passing,
            Order.DICE: len(setup.dice),
            Order.PENDING_FACES: self._layout.address(PENDING_FACES),
            Order.FACE_COUNTS: image.add([len(die.faces) for die in setup.dice]),
            Order.FIRST_SLOTS: image.add(first_slots(setup)),
            Order.BLOCKS: image.add(blocks),
        }
        self._count, self._lanes_at = len(lanes), image.end + round_up(len(Order) * WORD, VECTOR_BYTES)
        self._masks_at = self._lanes_at + round_up(len(lanes) * LANE.itemsize, VECTOR_BYTES)
        free = self._masks_at + len(lanes) * space.size
        orders |= {Order.LANES: self._lanes_at, Order.MASKS: self._masks_at, Order.FREE: free}
        self._at, self._opened = image.add([orders[order] for order in Order], "<u4"), ExitStack()
        self._session = self._opened.enter_context(runner.session_apart(step_lanes, free))
        self._session.write_bytes(runner.program.heap, bytes(image.data))

    def close(self) -> None:
        self._opened.close()

    def step(self, actions: NDArray[np.integer], rows: NDArray[np.void], legal: NDArray[np.bool_]) -> None:
        """Takes its part of the batch's actions, and fills in its part of the other two."""
        self._rows(self._session.memory())["action"] = actions[self.lanes]
        try:
            if overflow := self._session.call(self._at):
                raise self._encoding._space.overflow(overflow)
        except PlayError as error:
            (lane,) = self._session.read(self._at + Order.PRESENT_LANE * WORD, "<i4")
            raise type(error)(f"in game {self.lanes.start + lane} of the batch, {error}") from None
        memory = self._session.memory()
        rows[self.lanes].view(np.uint8)[:] = self._rows(memory).view(np.uint8)
        legal[self.lanes] = np.ndarray(legal[self.lanes].shape, bool, memory, self._masks_at)

    def observe(self, rows: NDArray[np.void], planes: NDArray[Any]) -> None:
        own = rows[self.lanes]
        positions = Positions(self._layout, self._session.memory(), own["position"])
        self._encoding._fill(planes[self.lanes], positions, own["colour"], own["rolled"].view(bool))

    def position(self, address: int) -> bytes:
        block = self._session.read(address, "u1", self._layout.block_size).tobytes()
        size = len(block) + sum(area.size_in(block) for area in self._layout.areas)
        return self._session.read(address, "u1", size).tobytes()

    def _rows(self, memory: NDArray[np.uint8]) -> NDArray[np.void]:
        return np.ndarray(self._count, LANE, memory, self._lanes_at)
