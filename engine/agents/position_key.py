"""A 64-bit key for the present position, by which two orders of the same moves meet in a table.

Positions with one key have the same future, but for chance's next draws, the order in which moves are listed, and
the limits on a game's length. The last move and the counts of plies and turns are part of it only where a rule
will read them. In a game with a rule about repetition, so are the positions that the rule remembers.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from engine.agents.agent_code import AgentCode
from engine.machine import WORD, memory_map
from engine.machine.history import live_state
from engine.machine.history.position_hash import SIZE, mix_into
from engine.wasm import U8, Long, Value


def position_key(code: AgentCode) -> Long:
    """All its bits are well mixed. Take it before listing the moves, which can set flags in the state."""
    code.call(code.function_of(_work_out))
    return code.let_wide(Long.load(memory_map.KEY))


def _work_out(code: AgentCode) -> None:
    table, total = code.let(code.at(memory_map.LIVE_STATE).value), code.let_wide(Long.of(1))
    header = code.at(table)
    words_end, areas_end = (
        code.let(table + header[at]) for at in (live_state.WORDS_END, live_state.AREAS_END)
    )
    with _stepping(code, table + live_state.HEADER * WORD, words_end, live_state.WORD.size) as word:
        mix_into(code, total, Long.load(code.at(word).value) & Long.load(word, WORD))
    with _stepping(code, words_end, areas_end, live_state.AREA.size) as area:
        start, length_at, entry_size = (code.at(area)[at] for at in range(3))
        _mix_bytes(code, total, code.let(start), code.let(code.at(length_at).value * entry_size))
    with _stepping(code, header[live_state.TOPS], header[live_state.TOPS_END], WORD) as top:
        node = code.variable(code.at(top).value)
        with code.loop() as done:
            done.go_unless(node)
            with _stepping(
                code, areas_end, table + header[live_state.POOLS_END], live_state.AREA.size
            ) as pool:
                size = code.let(code.at(pool)[2])
                mix_into(code, total, Long.load(code.at(pool)[0] + node * size) << 64 - 8 * size >> 32)
            node.set(code.at(header[live_state.BELOW])[node])
    code.store_wide(memory_map.KEY, 0, total ^ total >> 32)


def _mix_bytes(code: AgentCode, total: Long, start: Value, size: Value) -> None:
    whole_end = code.let(start + (size & -SIZE))
    with _stepping(code, start, whole_end, SIZE) as address:
        mix_into(code, total, Long.load(address))
    with _stepping(code, whole_end, start + size, 1) as address:
        mix_into(code, total, code.at(address, element=U8).value)


@contextmanager
def _stepping(code: AgentCode, start: Value, end: Value, step: int) -> Iterator[Value]:
    address, end = code.variable(start), code.let(end)
    with code.loop() as done:
        done.go_unless(address < end)
        yield address
        address.add(step)
