"""The order in which the proof search tries moves: the table's best move, then killers, then by history."""

from __future__ import annotations

from engine.agents.agent_code import AgentCode
from engine.agents.proof_frames import HISTORY_AT, KILLERS, KILLERS_AT, LISTED, SLOT_BITS, Part, Words
from engine.machine import record
from engine.wasm import LOWEST, Array, Long, Value, choose

NO_SLOT = 0xFFFF
_SCALE = 1 << 20
"""No history is this far from 0."""
_KILLER = _SCALE // 8


class MoveOrder:
    def __init__(self, code: AgentCode, task: Words, frame: Words) -> None:
        self._code, self._task, self._frame = code, task, frame

    def slot_of(self, move: Value) -> Value:
        """Moves with the same ends share one."""
        return self._code.at(move, record.SOURCE).value * -0x61C8864F >> 32 - SLOT_BITS & (1 << SLOT_BITS) - 1

    def bring_forward(self) -> None:
        """Puts the most promising of the frame's untried moves next."""
        code, frame = self._code, self._frame
        first, end, hint = (
            code.let(frame[Part.NEXT]),
            code.let(frame[Part.LIST_END]),
            code.let(frame[Part.HINT]),
        )
        killer, reply = code.let(self._killer(0).value), code.let(self._killer(1).value)
        history = self._history()
        listed, best, most = code.variable(first), code.variable(first), code.variable(LOWEST)
        with code.loop() as done:
            slot = code.let(code.at(listed).value)
            merit = code.let(
                history[slot] + (slot == hint) * 4 * _SCALE + ((slot == killer) + (slot == reply)) * _KILLER
            )
            best.set(choose(merit > most, listed, best))
            most.set(choose(merit > most, merit, most))
            listed.add(LISTED)
            done.go_unless(listed < end)
        chosen = code.let_wide(Long.load(best))
        code.store_wide(best, 0, Long.load(first))
        code.store_wide(first, 0, chosen)

    def reward(self, slot: Value, work: Value) -> None:
        self._killer(0).set(slot)
        self._nudge(slot, work, _SCALE)

    def punish(self, slot: Value, work: Value) -> None:
        self._nudge(slot, work, -_SCALE)

    def _nudge(self, slot: Value, work: Value, goal: int) -> None:
        history = self._history()
        history[slot] += (goal - history[slot] >> 9) * work

    def _history(self) -> Array:
        return self._code.at(self._task.address, HISTORY_AT).shifted(self._frame[Part.ATTACKING] << SLOT_BITS)

    def _killer(self, plies_on: int) -> Array:
        return self._code.at(self._task.address, KILLERS_AT).shifted(
            self._frame[Part.PLY] + plies_on & KILLERS - 1
        )
