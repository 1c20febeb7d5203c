"""Whole series of games, played without returning to Python."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from functools import cache

import numpy as np

from engine.agents import uct
from engine.agents.kinds import Agent, Uct
from engine.agents.table import Table
from engine.machine import memory_map
from engine.machine.fields import ENDING, MOVES, RANK, SEAT
from engine.machine.program import Program
from engine.machine.random import scramble
from engine.machine.setup import MAX_PLAYERS
from engine.machine.steps import WORD
from engine.wasm import U8, Value
from engine.wasm.wide import Long, load_long

_SEATS = MAX_PLAYERS + 2
_ORDER = struct.Struct(f"<Q4i{_SEATS}i")
_SEED, _PLAYERS, _LIMIT, _STATE_SIZE, _HAS_CHANCE, _BUDGETS = 0, 2, 3, 4, 5, 6
ROWS = 128
"""How far after the order the rows start."""
ROW = np.dtype(
    [(name, "<i4") for name in ("plies", "ending", "decisions", "options")]
    + [(name, "u1", _SEATS) for name in ("ranks", "seats")]
)
_PLIES, _ENDING, _DECISIONS, _OPTIONS = range(4)


def order(program: Program, seed: int, limit: int, agents: Sequence[Agent]) -> bytes:
    """What to write in memory before calling `playouts` or `match` with its address, a first game and a count."""
    budgets = [0, *(agent.iterations if isinstance(agent, Uct) else 0 for agent in agents)]
    game = program.setup.players, limit, program.layout.size, program.has_chance
    return _ORDER.pack(seed % (1 << 64), *game, *budgets, *[0] * (_SEATS - len(budgets)))


@cache
def binary() -> bytes:
    table = Table()

    def playouts(at: Value, first: Value, count: Value) -> None:
        _series(table, at, first, count, with_agents=False)

    def match(at: Value, first: Value, count: Value) -> None:
        _series(table, at, first, count, with_agents=True)

    table.module.exports = {body.__name__: table.function(body, body, 3) for body in (playouts, match)}
    return table.assemble()


def _series(table: Table, at: Value, first: Value, count: Value, with_agents: bool) -> None:
    words = table.at(at)
    table.forget_memory()
    table.players.set(words[_PLAYERS])
    table.limit.set(words[_LIMIT])
    table.state_size.set(words[_STATE_SIZE])
    table.has_chance.set(words[_HAS_CHANCE])
    table.free.set(at + ROWS)
    rows = table.allocate(count * ROW.itemsize)
    seed = scramble(table, load_long(at, _SEED * WORD))
    with table.range(count) as index:
        row = table.let(rows + index * ROW.itemsize)
        # Each game has a generator of its own, so it is the same however the series is cut up.
        table.store_wide(memory_map.RANDOM, 0, scramble(table, seed + Long.of(first + index + 1)))
        table.rules("start")
        table.at(row)[_DECISIONS] = table.at(row)[_OPTIONS] = 0
        if with_agents:
            _play_out(table, at, row)
        else:
            table.rules("playout", table.limit)
        _write_row(table, row)


def _play_out(table: Table, at: Value, row: Value) -> None:
    with table.loop() as done:
        done.go_if(table.stopped)
        width = table.list_moves()
        table.at(row)[_DECISIONS] += width > 1
        table.at(row)[_OPTIONS] += width
        budget = table.let(table.at(at)[table.seat_to_move + _BUDGETS])
        move = table.variable(memory_map.ARENA)
        with table.when((budget > 0) & (width > 1)):
            move.set(uct.search(table, budget))
        with table.otherwise(), table.range(table.random_below(width)):
            move.add(table.record_size(move))
        table.rules("play", move)


def _write_row(table: Table, row: Value) -> None:
    table.rules("adjourn")
    table.at(row)[_PLIES], table.at(row)[_ENDING] = table[MOVES].value, table[ENDING].value
    assert ROW.fields is not None
    with table.range(table.players + 1, 1) as player:
        for name, field in (("ranks", RANK), ("seats", SEAT)):
            table.at(row, ROW.fields[name][1], U8)[player] = table[field][player]
