"""Whole series of games, played without returning to Python."""

from __future__ import annotations

import math
import struct
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial

import numpy as np

from engine.agents.agent_code import AgentCode
from engine.agents.kinds import Agent, AlphaBeta, PatternUct, RandomAgent, Uct
from engine.agents.log import Log
from engine.agents.tree import Forest
from engine.agents.uct import UctSearch
from engine.machine import MAX_PLAYERS, WORD, memory_map
from engine.machine.core.chance import scramble
from engine.machine.program import Program
from engine.machine.state.fields import ENDING, MOVES, RANK, SEAT
from engine.wasm import TRUE, U8, Array, Float, Long, Value, Variable

_SEATS = MAX_PLAYERS + 2
_ORDER = struct.Struct(f"<Q5i{_SEATS}i")
_SEED, _PLAYERS, _LIMIT, _STATE_SIZE, _HAS_CHANCE, _SOLVERS, _BUDGETS = 0, 2, 3, 4, 5, 6, 7
ROWS = 128
"""How far after the order the rows start."""
ROW = np.dtype(
    [(name, "<i4") for name in ("plies", "ending", "decisions")]
    + [("options", "<i8")]
    + [(name, "u1", _SEATS) for name in ("ranks", "seats")]
)
LOG = ROWS + ROW.itemsize
"""How far after the order the log starts, in a series of one game."""
_PLIES, _ENDING, _DECISIONS, _OPTIONS = range(4)
Thinker = Callable[[Value, Variable, Variable, Float], None]
"""Given a budget, it sets how far into the listed moves its choice is, a copy's address, and a rating."""


def order(program: Program, seed: int, limit: int, agents: Sequence[Agent]) -> bytes:
    """What to write in memory before calling an entry of `binary` with its address, a first game and a count."""
    budgets = [0, *map(_budget_of, agents)]
    game = program.setup.players, limit, program.layout.most_size, program.has_chance
    solvers = sum(2 << seat for seat, agent in enumerate(agents) if _has_solver(agent))
    return _ORDER.pack(seed % (1 << 64), *game, solvers, *budgets, *[0] * (_SEATS - len(budgets)))


def _budget_of(agent: Agent) -> int:
    if isinstance(agent, RandomAgent):
        return 0
    return agent.nodes if isinstance(agent, AlphaBeta) else agent.iterations


def _has_solver(agent: Agent) -> bool:
    return agent.solver if isinstance(agent, Uct) else isinstance(agent, PatternUct)


@cache
def binary(entry: str) -> bytes:
    """A module for each entry, so that random playouts do not wait for the search to compile."""
    table = AgentCode()
    body = {"playouts": _playouts, "match": _match, "search": _search}[entry]
    table.module.exports = {entry: table.function(entry, partial(body, table), 3)}
    return table.assemble()


def _playouts(table: AgentCode, at: Value, first: Value, count: Value) -> None:
    take_order(table, at, count)
    with _each_game(table, at, first, count):
        table.rules("playout", table.limit)


def _match(table: AgentCode, at: Value, first: Value, count: Value) -> None:
    take_order(table, at, count)
    log, search = Log(table), UctSearch(table)
    with _each_game(table, at, first, count) as row:
        log.clear()
        search.forest.clear()
        with table.loop() as done:
            done.go_if(table.stopped)
            take_turn(table, search.forest, log, at, row, partial(think, table, search, at))


def _search(table: AgentCode, at: Value, first: Value, count: Value) -> None:
    """Games of one move, whose search looks as far ahead as in a whole game."""
    take_order(table, at, count)
    search = UctSearch(table)
    with _each_game(table, at, first, count), table.when(~table.stopped):
        search.forest.clear()
        choices, best = search.run(_budget(table, at), _solves(table, at))
        table.rules("play", choices.record(best.move.value))


def take_order(table: AgentCode, at: Value, count: Value) -> None:
    words = table.at(at)
    table.forget_memory()
    table.players.set(words[_PLAYERS])
    table.limit.set(words[_LIMIT])
    table.state_size.set(words[_STATE_SIZE])
    table.has_chance.set(words[_HAS_CHANCE])
    table.free.set(at + ROWS)
    table.allocate(count * ROW.itemsize)


@contextmanager
def _each_game(table: AgentCode, at: Value, first: Value, count: Value) -> Iterator[Array]:
    """Starts each game for the body to play, and gives the words of its row."""
    seed = seed_of(table, at)
    with table.range(count) as index:
        row = table.let(at + ROWS + index * ROW.itemsize)
        start_game(table, seed, first + index, row)
        yield table.at(row)
        write_row(table, row)


def seed_of(table: AgentCode, at: Value) -> Long:
    return scramble(table, Long.load(at, _SEED * WORD))


def start_game(table: AgentCode, seed: Long, number: Value, row: Value) -> None:
    """Each game has a generator of its own, so it is the same however the series is cut up."""
    table.store_wide(memory_map.RANDOM, 0, scramble(table, seed + Long.of(number + 1)))
    table.rules("start")
    table.at(row)[_DECISIONS] = table.at(row)[_OPTIONS] = table.at(row)[_OPTIONS + 1] = 0


def _budget(table: AgentCode, at: Value) -> Value:
    return table.let(table.at(at)[table.seat_to_move + _BUDGETS])


def _solves(table: AgentCode, at: Value) -> Value:
    return table.at(at)[_SOLVERS].bit(table.seat_to_move)


def think(
    table: AgentCode,
    search: UctSearch,
    at: Value,
    budget: Value,
    move: Variable,
    record: Variable,
    value: Float,
) -> None:
    """UCT as a `Thinker`."""
    choices, best = search.run(budget, _solves(table, at))
    move.set(best.move.value)
    record.set(choices.record(move))
    table.set_wide(value, search.value_of(choices))


def take_turn(
    table: AgentCode, forest: Forest, log: Log, at: Value, row: Array, thinker: Thinker, awake: Value = TRUE
) -> None:
    """Plays one ply: at random for a seat that has no budget, or is not `awake`."""
    width = table.list_moves()
    row[_DECISIONS] += width > 1
    table.store_wide(row.base, _OPTIONS * WORD, Long.load(row.base, _OPTIONS * WORD) + Long.of(width))
    budget = _budget(table, at)
    move, record, value = table.variable(0), table.variable(), table.let_wide(Float.of(math.nan))
    with table.when((budget > 0) & (width > 1) & awake):
        thinker(budget, move, record, value)
    with table.otherwise():
        with table.range(table.random_below(width)):
            move.add(table.record_size(move + memory_map.ARENA))
        record.set(move + memory_map.ARENA)
    log.note(record - move, record, width, value)
    table.rules("play", record)
    forest.follow(move)


def write_row(table: AgentCode, row: Value) -> None:
    table.rules("adjourn")
    table.at(row)[_PLIES], table.at(row)[_ENDING] = table[MOVES].value, table[ENDING].value
    assert ROW.fields is not None
    with table.range(table.players + 1, 1) as player:
        for name, field in (("ranks", RANK), ("seats", SEAT)):
            table.at(row, ROW.fields[name][1], U8)[player] = table[field][player]
