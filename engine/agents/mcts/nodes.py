"""A node is a block that can be moved whole: a header, an edge for each legal move, their records, and the position."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from engine.agents.agent_code import AgentCode
from engine.agents.mcts import history
from engine.agents.mcts.valuation import SURE, squashed
from engine.machine import WORD, memory_map
from engine.machine.play import guide
from engine.machine.state.fields import MOVER
from engine.wasm import VECTOR_BYTES, Float, Value
from engine.wasm.vectors import LANES, ArgMax, Floats, Quad

_TOTAL, _VISITS, _AMAF_TOTAL, _AMAF_VISITS, _MINIMAX, _ENTRY, _MOVE, _CHILD, _PROVEN, _GROUP = range(
    0, 10 * VECTOR_BYTES, VECTOR_BYTES
)
"""Where an edge's parts are. Edges lie in groups of four, part by part, so that one vector holds four totals."""
_HEADER = _BLOCK = 4 * VECTOR_BYTES
WIN, FORBIDDEN = 1000.0, -1e6
"""The minimax value of a move that wins at once, and of one that must not be chosen. A rating is at most `SURE`."""
_PRIOR_VISITS, _PRIOR_GAIN, _PRIOR_PLAYS, _NOISE = 8.0, 1.2, 8.0, 0.02
"""An edge starts with this many AMAF visits, worth its move's mean gain. Noise breaks ties."""


def outcome(minimax: Float) -> Float:
    """The reward that a minimax value stands for."""
    return minimax.minimum(1.0).maximum(-1.0).if_else(abs(minimax) > SURE, squashed(minimax))


def size_of(code: AgentCode, width: Value, listed: Value) -> Value:
    """Of a node for the present position, whose moves fill `listed` bytes."""
    return (
        _HEADER + (width + LANES - 1 >> 2) * _GROUP + (listed + (_BLOCK - 1) & -_BLOCK) + code.position_size()
    )


class Edge:
    """A move, and how it has fared for the seat that chooses it."""

    def __init__(self, code: AgentCode, address: Value) -> None:
        self.address = address = code.let(address)
        self.total, self.visits, self.minimax = (code.real(address, at) for at in (_TOTAL, _VISITS, _MINIMAX))
        self.amaf = Float.load(address, _AMAF_TOTAL) / Float.load(address, _AMAF_VISITS)
        self.entry, self.proven = code.at(address, _ENTRY), code.at(address, _PROVEN)
        self.move = code.at(address, _MOVE)
        """How far into the list of legal moves its record is."""
        self.child = code.at(address, _CHILD)
        """Its first node, or 0. It has one for each list of moves that chance has dealt after it."""


class Node:
    def __init__(self, code: AgentCode, address: Value) -> None:
        self._code, self.address = code, code.let(address)
        words = [code.at(self.address, index * WORD) for index in range(11)]
        self.size, self.width, self.seat, self.colour, self.key, self.next, self.examined = words[:7]
        self.copy, self._unproven, self._moves, self._position = words[7:]
        self.total, self.visits, self.best = (code.real(self.address, index * WORD) for index in (11, 12, 13))

    @property
    def position(self) -> Value:
        return self.address + self._position.value

    @property
    def records(self) -> Value:
        return self.address + self._moves.value

    @property
    def solved(self) -> Value:
        return (self.best.value > SURE) | (self._unproven.value == 0)

    @property
    def value(self) -> Float:
        """The proven outcome, or else the mean reward."""
        return outcome(self.best.value).if_else(
            self.solved, self.total.value / self.visits.value.maximum(1.0)
        )

    @contextmanager
    def each_edge(self) -> Iterator[Edge]:
        code = self._code
        with code.range(self.width.value) as index:
            yield Edge(code, self.address + _HEADER + (index >> 2) * _GROUP + (index & LANES - 1) * WORD)

    @contextmanager
    def each_suspect(self, least: Float) -> Iterator[Edge]:
        """The edges whose moves have lately ended games at least this often."""
        code, bar = self._code, self._code.let_wide(Floats.of(least))
        with self._each_group() as group:
            lanes = code.variable(Floats.gather(code.at(group, _ENTRY), history.DECISIVE).lanes_from(bar))
            with code.loop() as done:
                done.go_unless(lanes)
                edge = Edge(code, group + lanes.lowest_bit() * WORD)
                lanes.set(lanes & lanes - 1)
                with code.when(~edge.proven.value):
                    yield edge

    @contextmanager
    def _each_group(self) -> Iterator[Value]:
        code = self._code
        group, end = code.variable(self.address + _HEADER), code.let(self.records)
        with code.loop() as done:
            yield group
            group.add(_GROUP)
            done.go_if(group == end)

    def fill(self, width: Value, listed: Value, expected: Float) -> None:
        """For the present position and its listed moves. Each move's AMAF mean starts from its history."""
        code = self._code
        code.zero(self.address, _HEADER)
        self.size.set(size_of(code, width, listed))
        self._moves.set(_HEADER + (width + LANES - 1 >> 2) * _GROUP)
        self._position.set(self._moves.value + (listed + (_BLOCK - 1) & -_BLOCK))
        self.width.set(width)
        self._unproven.set(width)
        self.seat.set(code.seat_to_move)
        self.colour.set(code[MOVER].value)
        with code.range(listed + (_BLOCK - 1) >> 6) as block:
            code.copy(self.records + block * _BLOCK, memory_map.ARENA + block * _BLOCK, _BLOCK)
        code.rules("save", self.position)
        move, salt = code.variable(0), code.let(code.random_below(1 << 30) * 2 + 1)
        with self._each_group() as group:
            code.zero(group, _GROUP)
            for lane in range(LANES):
                edge = Edge(code, group + lane * WORD)
                with code.when(move < listed):
                    record = code.let(move + memory_map.ARENA)
                    edge.move.set(move)
                    edge.entry.set(history.entry_of(code, record))
                    move.add(code.record_size(record))
                with code.otherwise():
                    edge.entry.set(code.at(group, _ENTRY).value)
                    edge.minimax.set(FORBIDDEN)
                    edge.proven.set(1)
            entries = code.at(group, _ENTRY)
            gain = Floats.gather(entries, guide.GAIN) / (Floats.gather(entries, guide.PLAYED) + _PRIOR_PLAYS)
            noise = Floats.noise(Quad.at(code.at(group, _MOVE)), salt) * _NOISE
            prior = gain * _PRIOR_GAIN + Floats.of(expected) + noise
            code.store_wide(group, _AMAF_TOTAL, prior * _PRIOR_VISITS)
            code.store_wide(group, _AMAF_VISITS, Floats.of(_PRIOR_VISITS))

    def choose(self, exploration: Float, bias: Float, trust: Float) -> Edge:
        """By a blend of an edge's own mean and its AMAF mean (RAVE), plus its minimax value and a bonus."""
        code = self._code
        bonus, biases, trusts = (code.let_wide(Floats.of(number)) for number in (exploration, bias, trust))
        best, one = ArgMax(code), code.let_wide(Floats.of(1.0))
        with self._each_group() as group:
            visits, others = (code.let_wide(Floats.load(group, part)) for part in (_VISITS, _AMAF_VISITS))
            discount = code.let_wide(others * biases + one)
            total = Floats.load(group, _TOTAL) * discount + Floats.load(group, _AMAF_TOTAL)
            mean = total / (visits * discount + others)
            best.offer(mean + Floats.load(group, _MINIMAX) * trusts + bonus / (visits + one).sqrt(), group)
        return Edge(code, best.address())

    def credit_all_moves(self, stamp: Value, reward: Float) -> None:
        """Credits each move that was played later on as if it had been first (AMAF)."""
        code = self._code
        stamps, rewards = code.let_wide(Floats.of(Float.of(stamp))), code.let_wide(Floats.of(reward))
        with self._each_group() as group:
            played = code.let_wide(
                (Floats.gather(code.at(group, _ENTRY), history.STAMP) - stamps).maximum(0.0)
            )
            code.store_wide(group, _AMAF_VISITS, Floats.load(group, _AMAF_VISITS) + played)
            code.store_wide(group, _AMAF_TOTAL, Floats.load(group, _AMAF_TOTAL) + played * rewards)

    def find_best(self) -> None:
        """Call when the minimax value of an edge has changed."""
        code = self._code
        most = code.let_wide(Floats.of(FORBIDDEN))
        with self._each_group() as group:
            code.set_wide(most, most.maximum(Floats.load(group, _MINIMAX)))
        self.best.set(most.lane(0).maximum(most.lane(1)).maximum(most.lane(2)).maximum(most.lane(3)))

    def settle(self, edge: Edge, value: Float | float) -> None:
        edge.minimax.set(value)
        self._unproven.add(edge.proven.value - 1)
        edge.proven.set(1)
