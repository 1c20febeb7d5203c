"""The order in which the proof search tries moves.

The table's best move comes first. The rest go by whether they last settled a position at this ply and depth, by
their history, and by how near the middle of the board they end.
"""

from __future__ import annotations

import numpy as np

from engine.agents.agent_code import AgentCode, HeapImage
from engine.agents.proof_frames import HISTORY_AT, KILLERS, KILLERS_AT, LISTED, SLOT_BITS, Part, Task, Words
from engine.machine import record
from engine.wasm import LOWEST, U8, U16, Array, Long, Value, choose

NO_SLOT = U16.high
_SCALE = 1 << 20
"""No history is this far from 0."""
_MEMORY = 9
"""A history moves towards either end by the work that a move took, over two to this power."""
_HINT, _ATTACKING_KILLER, _DEFENDING_KILLER = 8 * _SCALE, 2 * _SCALE, _SCALE // 2
"""Killers help only a search that deepens."""
_CENTRE, _CENTRE_IF_DEEPENING, _CENTRE_AT_ROOT = (share * _SCALE // 2048 for share in (1, 4, 32))
"""The merit of each of the 255 degrees of centrality."""
_GOLDEN = -0x61C8864F


def lay_out(image: HeapImage) -> int:
    """The address of a byte for each number that a move's target may be: the higher, the more central."""
    board, centrality = image.program.setup.board, np.zeros(U16.high + 1)
    places = np.array([board.position(site) for site in range(len(board))])
    distances = np.linalg.norm(places - places.mean(axis=0), axis=1)
    centrality[: len(board)] = np.rint(U8.high * (1 - distances / (distances.max() or 1)))
    return image.add(centrality, "u1")


class MoveOrder:
    def __init__(self, code: AgentCode, task: Words, frame: Words) -> None:
        self._code, self._task, self._frame = code, task, frame

    def slot_of(self, move: Value) -> Value:
        """Moves with the same ends share one."""
        return self._code.at(move, record.SOURCE).value * _GOLDEN >> 32 - SLOT_BITS & (1 << SLOT_BITS) - 1

    def rate(self) -> None:
        """Gives each of the frame's moves its merit."""
        code, frame = self._code, self._frame
        hint, killer, history = code.let(frame[Part.HINT]), code.let(self._killer().value), self._history()
        centrality = code.at(code.let(self._task[Task.CENTRALITY]), element=U8)
        deepens, attacking = self._task[Task.DEPTH] != 0, frame[Part.ATTACKING]
        weight = code.let(
            choose(deepens, choose(frame[Part.PLY], _CENTRE_IF_DEEPENING, _CENTRE_AT_ROOT), _CENTRE)
        )
        bonus = code.let(deepens * choose(attacking, _ATTACKING_KILLER, _DEFENDING_KILLER))
        listed, end = code.variable(frame[Part.LIST]), code.let(frame[Part.LIST_END])
        with code.loop() as done:
            done.go_unless(listed < end)
            move = code.let(code.at(listed)[1])
            slot, target = code.let(self.slot_of(move)), code.at(move, record.TARGET, U16).value
            learnt = history[slot] + (slot == killer) * bonus + (slot == hint) * _HINT
            code.at(listed).set(learnt + centrality[target] * weight)
            listed.add(LISTED)

    def bring_forward(self) -> None:
        """Puts the best of the frame's untried moves next."""
        code, frame = self._code, self._frame
        first, end = code.let(frame[Part.NEXT]), code.let(frame[Part.LIST_END])
        listed, best, most = code.variable(first), code.variable(first), code.variable(LOWEST)
        with code.loop() as done:
            with code.when(code.at(listed).value > most):
                best.set(listed)
                most.set(code.at(listed).value)
            listed.add(LISTED)
            done.go_unless(listed < end)
        chosen = code.let_wide(Long.load(best))
        code.store_wide(best, 0, Long.load(first))
        code.store_wide(first, 0, chosen)

    def reward(self, slot: Value, work: Value) -> None:
        self._killer().set(slot)
        self._nudge(slot, work, _SCALE)

    def punish(self, slot: Value, work: Value) -> None:
        self._nudge(slot, work, -_SCALE)

    def _nudge(self, slot: Value, work: Value, goal: int) -> None:
        history = self._history()
        history[slot] += (goal - history[slot] >> _MEMORY) * work

    def _history(self) -> Array:
        return self._code.at(self._task.address, HISTORY_AT).shifted(self._frame[Part.ATTACKING] << SLOT_BITS)

    def _killer(self) -> Array:
        place = self._frame[Part.PLY] * 16 + self._frame[Part.DEPTH] & KILLERS - 1
        return self._code.at(self._task.address, KILLERS_AT).shifted(place)
