"""Writes the code that steps many games. Each has a lane, which keeps its position between calls."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, auto

import numpy as np

from engine.environment.actions import ActionSpace
from engine.environment.features import Features
from engine.environment.marking import mark, spares_used
from engine.environment.planes import Planes
from engine.environment.rewards import rewards_for
from engine.machine import WORD, memory_map
from engine.machine.core import CodeGen, CodeStage
from engine.machine.core.chance import scramble
from engine.machine.pieces.dice import PENDING_FACES
from engine.machine.play.moves import MoveDraft, StoredMove, StoredMoves, write_record
from engine.machine.play.turn import TOO_LONG, Alternation, stopped
from engine.machine.state.fields import ENDING, RANK, SEAT
from engine.wasm import (
    I32,
    TRUE,
    U8,
    U16,
    VECTOR_BYTES,
    Array,
    Element,
    Int,
    Long,
    Value,
    choose,
    minimum,
    round_up,
)

STEP, OBSERVE = "step lanes", "observe positions"
RESTART = -1
"""In place of an action."""
LANE = POSITION, _, _RECORDS, _, _GAMES = range(5)
"""Its words. The position and the moves' records each have an address, and then the room there."""


class Order(IntEnum):
    """The words that Python writes for `STEP`. From `LANES` on they are the addresses of arrays by lane."""

    SEED_LOW = 0
    SEED_HIGH = auto()
    FIRST_LANE = auto()
    LANE_COUNT = auto()
    PRESENT_LANE = auto()
    """The call keeps this up, so that a fault can name its game."""
    MAX_PLIES = auto()
    FREE = auto()
    LANES = auto()
    PLACES = auto()
    """For each legal action, how to find its move."""
    ACTIONS = auto()
    REWARDS = auto()
    DONE = auto()
    TRUNCATED = auto()
    MOVERS = auto()
    LEGAL = auto()
    OBSERVATIONS = auto()


@dataclass(frozen=True)
class Stepping:
    """Extends a game with two exports:

    - `STEP(orders)` gives 0, or the number of moves of a position that had too many for the spare actions.
    - `OBSERVE(rows, count, observations)` takes three words a position: its address, a viewer, and `is_rolled`.
    """

    space: ActionSpace
    features: Sequence[Features]
    slots: Sequence[int]
    element: Element
    keeps_records: bool
    """Otherwise the chosen move is generated again, which is quicker where moves are many and cheap."""

    @property
    def place(self) -> Element:
        """The address of a move's record, or else its place among the moves."""
        return I32 if self.keeps_records else U16

    @property
    def observation_size(self) -> int:
        return sum(len(each.names) for each in self.features) * len(self.slots) * self.element.size

    def __call__(self, code: CodeGen, mode: Alternation) -> None:
        lanes = _Lanes(self, code, mode)
        code.module.exports[STEP] = code.function(STEP, lanes.step, 1, True, CodeStage.FINAL)
        code.module.exports[OBSERVE] = code.function(OBSERVE, lanes.observe_all, 3, stage=CodeStage.FINAL)


class _Lanes:
    def __init__(self, plan: Stepping, code: CodeGen, mode: Alternation) -> None:
        self._plan, self._code, self._mode = plan, code, mode
        self._observe = code.function("observe", self._write_observation, 3, stage=CodeStage.FINAL)
        if not plan.keeps_records:
            self._mark = code.function("mark", self._mark_offered, 2, True, CodeStage.MACHINE)
            self._find = code.function("find", self._record_at, 1, True, CodeStage.MACHINE)

    def step(self, at: Value) -> Value:
        code, plan = self._code, self._plan
        orders, overflow = code.at(at), code.variable(0)
        with code.block() as refused, code.range(orders[Order.LANE_COUNT]) as number:
            orders[Order.PRESENT_LANE] = number

            def own(array: Order, size: int, element: Element = I32) -> Array:
                return code.at(code.let(orders[array] + number * size * element.size), 0, element)

            lane, places = own(Order.LANES, len(LANE)), own(Order.PLACES, plan.space.size, plan.place)
            results = (
                own(Order.REWARDS, code.setup.players),
                own(Order.DONE, 1, U8),
                own(Order.TRUNCATED, 1, U8),
            )
            self._play(orders, lane, places, code.let(own(Order.ACTIONS, 1).value), *results)
            size = (
                code.result_of(code.module.exports["size"]) if code.layout.areas else code.layout.block_size
            )
            self._call("save", self._room(orders, lane, POSITION, size))
            mover, mask = code.let(code.mover), own(Order.LEGAL, plan.space.size, U8).base
            own(Order.MOVERS, 1).set(code[SEAT][mover])
            code.zero(mask, plan.space.size)
            spares_used(code).set(0)
            if plan.keeps_records:
                listed = self._mark_listed(orders, lane, mask, places)
                count, rolled = listed.count, self._is_rolled(lane, listed)
            else:
                count, rolled = code.result_of(self._mark, mask, places.base), TRUE
            with code.when(spares_used(code) > plan.space.size - plan.space.passing - 2):
                overflow.set(count)
                refused.go()
            code.call(self._observe, own(Order.OBSERVATIONS, plan.observation_size, U8).base, mover, rolled)
        return overflow

    def observe_all(self, rows: Value, count: Value, observations: Value) -> None:
        code = self._code
        with code.range(count) as number:
            row = code.at(code.let(rows + number * (3 * WORD)))
            self._call("load", row[0])
            code.call(self._observe, observations + number * self._plan.observation_size, row[1], row[2])

    def _write_observation(self, address: Value, viewer: Value, rolled: Value) -> None:
        code, plan = self._code, self._plan
        code.zero(address, round_up(plan.observation_size, VECTOR_BYTES))
        planes = Planes(code, address, plan.element, plan.slots, viewer, rolled)
        for features in plan.features:
            features.write(planes)
            planes = planes.after(len(features.names))

    def _play(
        self,
        orders: Array,
        lane: Array,
        places: Array,
        action: Value,
        rewards: Array,
        done: Array,
        truncated: Array,
    ) -> None:
        code = self._code
        for player in range(code.setup.players):
            rewards[player] = 0
        done[0] = truncated[0] = 0
        with code.block() as going_on:
            with code.when(action != RESTART):
                self._call("load", lane[POSITION])
                place = places[action]
                self._call("play", place if self._plan.keeps_records else code.result_of(self._find, place))
                going_on.go_unless(stopped(code, orders[Order.MAX_PLIES]))
                self._call("adjourn")
                done.set(1)
                truncated.set(~code.over | (code[ENDING].value == code.ending(TOO_LONG)))
                self._pay(rewards, truncated.value)
            # A game's chance depends on its lane and its place there, and so not on the threads.
            lane[_GAMES] += 1
            game = Long.of(orders[Order.FIRST_LANE] + orders[Order.PRESENT_LANE]) << 32 | Long.of(
                lane[_GAMES]
            )
            code.store_wide(
                memory_map.RANDOM, 0, scramble(code, scramble(code, Long.load(orders.base)) + game)
            )
            self._call("start")

    def _pay(self, rewards: Array, truncated: Value) -> None:
        code, players = self._code, self._code.setup.players
        ranks = np.repeat(np.arange(U8.high + 1) / 2, players).reshape(-1, players)
        by_rank = np.array([rewards_for(ranks, is_cut_short)[:, 0] for is_cut_short in (False, True)])
        table = code.table(by_rank.view(np.int32).ravel().tolist())
        for colour in range(1, players + 1):
            rewards[code[SEAT][colour] - 1] = table[truncated * len(ranks) + code[RANK][colour]]

    def _mark_listed(self, orders: Array, lane: Array, mask: Value, places: Array) -> StoredMoves:
        code = self._code
        count = code.result_of(code.module.exports["moves"], low=1)
        size = code.let(code.at(memory_map.MOVES_END).value - memory_map.ARENA)
        listed = StoredMoves(code, self._room(orders, lane, _RECORDS, size), count)
        code.copy(listed.address, memory_map.ARENA, size)
        with StoredMoves(code, code.let(memory_map.ARENA), count).each() as move:
            action = mark(code, self._plan.space, mask, move.draft)
            places[action] = move.address + (listed.address - memory_map.ARENA)
        return listed

    def _mark_offered(self, mask: Value, places: Value) -> Value:
        code, count = self._code, self._code.variable(0, low=0)

        def sink(draft: MoveDraft) -> None:
            code.at(places, 0, U16)[mark(code, self._plan.space, mask, draft)] = count
            count.add()

        code.steps.top.set(memory_map.ARENA)
        self._mode.offer_legal(sink, count)
        return count

    def _record_at(self, place: Value) -> Value:
        """The address of a record of the move at this place."""
        code = self._code
        count, address = code.variable(0, low=0), code.variable(0)
        code.steps.top.set(memory_map.ARENA)
        with code.block() as found:

            def sink(draft: MoveDraft) -> None:
                with code.when(count == place):
                    address.set(code.steps.top)
                    write_record(code, draft)
                    found.go()
                count.add()

            self._mode.offer_legal(sink, count)
        code.steps.top.set(address + StoredMove(code, address).size)
        return address

    def _is_rolled(self, lane: Array, listed: StoredMoves) -> Value:
        """As `unknowns.is_rolled` does, it tries whether other faces change every move."""
        code, rolled = self._code, self._code.flag(1)
        if not code.setup.dice:
            return rolled
        self._call("load", lane[POSITION])
        for number, die in enumerate(code.setup.dice):
            code[PENDING_FACES][number] = (code[PENDING_FACES][number] + 1) % len(die.faces)
        count, other = code.result_of(code.module.exports["moves"]), code.variable(memory_map.ARENA)
        with StoredMoves(code, listed.address, code.let(minimum(count, listed.count))).each() as move:
            with code.block() as differs:
                differs.go_if(move.is_swap)
                with code.range(move.size // WORD) as index:
                    differs.go_if(code.at(move.address)[index] != code.at(other)[index])
                rolled.set(0)
            other.add(StoredMove(code, other).size)
        self._call("load", lane[POSITION])
        return rolled

    def _room(self, orders: Array, lane: Array, buffer: int, size: Int) -> Value:
        """The address of one of a lane's buffers, which moves if it is too small."""
        code, size = self._code, self._code.let(size)
        with code.when(size > lane[buffer + 1]):
            lane[buffer + 1] = choose(lane[buffer + 1], 2 * size, size) + (VECTOR_BYTES - 1) & -VECTOR_BYTES
            lane[buffer] = orders[Order.FREE]
            orders[Order.FREE] += lane[buffer + 1]
            end = code.let(orders[Order.FREE])
            code.fail_if((end < 0) | ~code.grow_memory_to(end), "the batch outgrew 2 GB: use fewer games")
        return code.let(lane[buffer])

    def _call(self, export: str, *arguments: Int) -> None:
        self._code.call(self._code.module.exports[export], *arguments)
