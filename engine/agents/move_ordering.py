"""The order in which alpha-beta tries moves: the table's move, the killers, and then by history."""

from __future__ import annotations

from engine.agents.agent_code import AgentCode
from engine.machine import WORD, memory_map, record
from engine.machine.state.fields import MOVER, MOVES
from engine.wasm import U16, VECTOR_BYTES, Array, Int, Value, choose

NO_MOVE = 0x7FFF7FFF
"""Moves are known by their two sites, and no move has these."""
_HISTORY_BITS, _KILLER_PLIES = 11, 32
_FIRST = 1 << 30


class SearchFrame:
    """A position, a copy of its listed moves, and their addresses in the order in which to try them."""

    def __init__(self, code: AgentCode) -> None:
        self._code, self._mark = code, code.let(code.free)
        self.position = code.allocate(code.position_size())
        code.rules("save", self.position)
        listed = code.moves_size()
        self.records = code.allocate(listed)
        code.copy(self.records, memory_map.ARENA, listed)
        self.order = code.at(code.allocate(listed // record.HEADER * WORD))
        self.width, move = code.variable(0), code.variable(self.records)
        with code.loop() as done:
            self.order[self.width] = move
            self.width.add()
            move.add(code.record_size(move))
            done.go_if(move == self.records + listed)

    def exchange(self, first: Int, second: Int) -> None:
        held = self._code.let(self.order[first])
        self.order[first] = self.order[second]
        self.order[second] = held

    def free(self) -> None:
        self._code.free.set(self._mark)


def sites_of(code: AgentCode, move: Value) -> Value:
    """Its source and target, in one word."""
    return code.at(move, record.SOURCE).value


class MoveOrdering:
    """What one search has seen of which moves are good."""

    def __init__(self, code: AgentCode) -> None:
        self._code, self._tables = code, code.new_global()

    def start(self) -> None:
        size = (2 * _KILLER_PLIES + (2 << _HISTORY_BITS)) * WORD
        assert size % VECTOR_BYTES == 0
        self._tables.set(self._code.allocate(size))
        self._code.zero(self._tables, size)

    def at_node(self, ahead: int = 0) -> NodeOrdering:
        """For the present position, with the killers of so many plies later."""
        code = self._code
        killers = code.at(self._tables).shifted((code[MOVES].value + ahead & _KILLER_PLIES - 1) * 2)
        history = code.at(self._tables).shifted(
            2 * _KILLER_PLIES + ((code[MOVER].value & 1) << _HISTORY_BITS)
        )
        return NodeOrdering(code, killers, history)


class NodeOrdering:
    def __init__(self, code: AgentCode, killers: Array, history: Array) -> None:
        self._code, self._killers, self._history = code, killers, history

    def bring_forward(self, frame: SearchFrame, place: Value, favourite: Value) -> None:
        """Puts the most promising of the untried moves in this place."""
        code = self._code
        best, most = code.variable(place), code.variable(0)
        first, second = code.let(self._killers[0]), code.let(self._killers[1])
        with code.block() as found, code.range(frame.width, place) as index:
            sites = code.let(sites_of(code, frame.order[index]))
            with code.when(sites == favourite):
                best.set(index)
                found.go()
            promise = choose(sites == second, _FIRST - 1, self._history[self._place(sites)])
            promise = code.let(choose(sites == first, _FIRST, promise))
            with code.when(promise > most):
                best.set(index)
                most.set(promise)
        frame.exchange(place, best)

    def bring_parries_forward(self, frame: SearchFrame, place: Value) -> None:
        """Brings forward, from this place on, the moves that land on either end of the latest killer."""
        code, place = self._code, self._code.variable(place)
        ends = code.let(self._killers[0] & 0xFFFF), code.let(self._killers[0] >> 16 & 0xFFFF)
        with code.range(frame.width, code.let(place)) as index:
            target = code.let(code.at(frame.order[index], record.TARGET, U16).value)
            with code.when((target == ends[0]) | (target == ends[1])):
                frame.exchange(place, index)
                place.add()

    def reward(self, sites: Value, depth: Value) -> None:
        self._history[self._code.let(self._place(sites))] += depth * depth + 1
        with self._code.when(self._killers[0] != sites):
            self._killers[1] = self._killers[0]
            self._killers[0] = sites

    def _place(self, sites: Value) -> Value:
        return sites * 0x2545F491 >> 32 - _HISTORY_BITS & (1 << _HISTORY_BITS) - 1
