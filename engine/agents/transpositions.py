"""What alpha-beta remembers of positions: those of one search, and those that the game has been in."""

from __future__ import annotations

from engine.agents.agent_code import AgentCode
from engine.agents.position_key import position_key
from engine.machine import WORD
from engine.machine.state.fields import MOVES
from engine.wasm import I16, U8, VECTOR_BYTES, Array, Long, Value, choose

AT_LEAST, AT_MOST = 1, 2
"""What a stored value says of the true one. An exact value has both bits."""
_NODES_AN_ENTRY, _MOST_ENTRIES = 3, 1 << 20
_VISIT_ENTRIES, _MOST_VISITS = 1 << 12, 0xFF


class Entry:
    """The place in the table for one position. It may hold another."""

    def __init__(self, code: AgentCode, address: Value, check: Value) -> None:
        self._check, self._stored_check = check, code.at(address)
        self.value, self.move, self.depth = (
            code.at(address, 4),
            code.at(address, 8),
            code.at(address, 12, I16),
        )
        self.bounds, self.guessed = code.at(address, 14, U8), code.at(address, 15, U8)

    @property
    def found(self) -> Value:
        return self._stored_check.value == self._check

    def claim(self) -> None:
        self._stored_check.set(self._check)


class TranspositionTable:
    """It is as large as one search needs, so clearing it is a small and fixed share of the cost."""

    def __init__(self, code: AgentCode) -> None:
        self._code = code
        self._entries, self._size, self.future = (code.new_global() for _ in range(3))
        """Under chance, each future that is tried has entries of its own."""

    def start(self, nodes: Value) -> None:
        code = self._code
        size = code.let(nodes // _NODES_AN_ENTRY + 1)
        self._size.set(choose(size < _MOST_ENTRIES, size, _MOST_ENTRIES))
        self._entries.set(code.allocate(self._size * VECTOR_BYTES))
        self.future.set(0)
        with code.range(self._size) as index:
            code.at(self._entries + index * VECTOR_BYTES).set(0)

    def entry(self) -> Entry:
        """For the present position. The ply is part of the key, since the game may be cut short at any ply."""
        code = self._code
        key = code.let_wide(
            position_key(code) + Long.of(code[MOVES].value * 64 + self.future) * 0x9E3779B97F4A7C15
        )
        index = ((key >> 32) * self._size >> 32).low_half()
        return Entry(code, code.let(self._entries + index * VECTOR_BYTES), code.let(key.low_half() | 1))


class Visits:
    """How often the game has been in each position. A new position may push an old one out."""

    def __init__(self, code: AgentCode) -> None:
        self._code, self._entries = code, code.allocate(_VISIT_ENTRIES * WORD)

    def clear(self) -> None:
        self._code.zero(self._entries, _VISIT_ENTRIES * WORD)

    def count(self) -> Value:
        return self._look_up()[2]

    def add(self) -> None:
        entry, check, count = self._look_up()
        entry.set(check | count + (count < _MOST_VISITS))

    def _look_up(self) -> tuple[Array, Value, Value]:
        code = self._code
        key = position_key(code)
        entry = code.at(self._entries).shifted((key >> 32).low_half() & _VISIT_ENTRIES - 1)
        check = code.let(key.low_half() & -_MOST_VISITS - 1)
        count = code.let(entry.value ^ check)
        return entry, check, code.let(choose(count.indexes(_MOST_VISITS + 1), count, 0))
