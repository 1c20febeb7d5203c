"""Whole series of games, played without returning to Python."""

from __future__ import annotations

import math
import struct
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

import numpy as np

from engine.agents.agent_code import AgentCode
from engine.agents.kinds import Agent, AlphaBeta, PatternUct, RandomAgent, Uct
from engine.agents.tree import Forest
from engine.agents.uct import UctSearch
from engine.machine import MAX_PLAYERS, WORD, memory_map, record
from engine.machine.core.chance import scramble
from engine.machine.play.turn import MOVE_LIMIT
from engine.machine.program import Program
from engine.machine.state.fields import ENDING, MOVES, RANK, SEAT
from engine.wasm import I16, TRUE, U8, Array, Float, Long, Value, Variable

_SEATS = MAX_PLAYERS + 2
_REQUEST = struct.Struct(f"<Q5i{_SEATS}i")
_SEED, _PLAYERS, _LIMIT, _STATE_SIZE, _HAS_CHANCE, _SOLVERS, _BUDGETS = 0, 2, 3, 4, 5, 6, 7
ROWS = 128
"""How far after the request the rows start."""
ROW = np.dtype(
    [(name, "<i4") for name in ("plies", "ending", "decisions")]
    + [("options", "<i8")]
    + [(name, "u1", _SEATS) for name in ("ranks", "seats")]
)
LOG = ROWS + ROW.itemsize
"""How far after the request the log starts, in a series of one game."""
_PLIES, _ENDING, _DECISIONS, _OPTIONS = range(4)
PLY = np.dtype(
    [(name, "<i4") for name in ("seats", "choices", "options", "sources", "targets")] + [("values", "<f4")]
)
_SEAT, _CHOICE, _WIDTH, _SOURCE, _TARGET, _VALUE = range(6)
MOST_PLIES = MOVE_LIMIT * MAX_PLAYERS
"""A round of simultaneous choices is one move, but a ply for each player."""
MoveChooser = Callable[[Value, Variable, Variable, Float], None]
"""Given a budget, it sets how far into the listed moves its choice is, a copy's address, and a rating."""


class PlyLog:
    """A count of plies, and then an entry for each. Every game overwrites the last."""

    def __init__(self, code: AgentCode) -> None:
        self._code = code
        self._address = code.allocate(WORD + PLY.itemsize * MOST_PLIES)
        self._count = code.at(self._address)

    def clear(self) -> None:
        self._count.set(0)

    def note(self, moves: Value, chosen: Value, options: Value, value: Float) -> None:
        """Call before playing the record at `chosen`, one of those that start at `moves`."""
        code = self._code
        address = code.let(self._address + WORD + self._count.value * PLY.itemsize)
        self._count.set(self._count.value + 1)
        cursor, choice = code.variable(moves), code.variable(0)
        with code.loop() as done:
            done.go_if(cursor == chosen)
            cursor.add(code.record_size(cursor))
            choice.add()
        entry = code.at(address)
        entry[_SEAT], entry[_CHOICE], entry[_WIDTH] = code.seat_to_move, choice, options
        entry[_SOURCE] = code.at(chosen, record.SOURCE, I16).value
        entry[_TARGET] = code.at(chosen, record.TARGET, I16).value
        code.store_wide(address, _VALUE * WORD, value)


def request(program: Program, seed: int, max_plies: int, agents: Sequence[Agent]) -> bytes:
    """What to write in memory before calling `playouts` or `agent_games` with its address, a first game and a count."""
    budgets = [0, *map(_budget_of, agents)]
    game = program.setup.players, min(max_plies, MOVE_LIMIT), program.layout.most_size, program.has_chance
    solvers = sum(2 << seat for seat, agent in enumerate(agents) if _has_solver(agent))
    return _REQUEST.pack(seed % (1 << 64), *game, solvers, *budgets, *[0] * (_SEATS - len(budgets)))


def _budget_of(agent: Agent) -> int:
    if isinstance(agent, RandomAgent):
        return 0
    return agent.nodes if isinstance(agent, AlphaBeta) else agent.iterations


def _has_solver(agent: Agent) -> bool:
    return agent.solver if isinstance(agent, Uct) else isinstance(agent, PatternUct)


def playouts(code: AgentCode, at: Value, first: Value, count: Value) -> None:
    read_request(code, at, count)
    with _each_game(code, at, first, count):
        code.rules("playout", code.limit)


def agent_games(code: AgentCode, at: Value, first: Value, count: Value) -> None:
    read_request(code, at, count)
    log, search = PlyLog(code), UctSearch(code)
    with _each_game(code, at, first, count) as row:
        log.clear()
        search.forest.clear()
        with code.loop() as done:
            done.go_if(code.stopped)
            take_turn(code, search.forest, log, at, row, partial(choose_move, code, search, at))


def read_request(code: AgentCode, at: Value, count: Value) -> None:
    words = code.at(at)
    code.start_call(at + ROWS, words[_LIMIT])
    code.describe_game(words[_PLAYERS], words[_STATE_SIZE], words[_HAS_CHANCE])
    code.allocate(count * ROW.itemsize)


@contextmanager
def _each_game(code: AgentCode, at: Value, first: Value, count: Value) -> Iterator[Array]:
    """Starts each game for the body to play, and gives the words of its row."""
    seed = seed_of(code, at)
    with code.range(count) as index:
        row = code.let(at + ROWS + index * ROW.itemsize)
        start_game(code, seed, first + index, row)
        yield code.at(row)
        write_row(code, row)


def seed_of(code: AgentCode, at: Value) -> Long:
    return scramble(code, Long.load(at, _SEED * WORD))


def start_game(code: AgentCode, seed: Long, number: Value, row: Value) -> None:
    """Each game has a generator of its own, so it is the same however the series is cut up."""
    code.seed(seed + Long.of(number + 1))
    code.rules("start")
    code.at(row)[_DECISIONS] = code.at(row)[_OPTIONS] = code.at(row)[_OPTIONS + 1] = 0


def _budget(code: AgentCode, at: Value) -> Value:
    return code.let(code.at(at)[code.seat_to_move + _BUDGETS])


def _solves(code: AgentCode, at: Value) -> Value:
    return code.at(at)[_SOLVERS].bit(code.seat_to_move)


def choose_move(
    code: AgentCode,
    search: UctSearch,
    at: Value,
    budget: Value,
    move: Variable,
    chosen: Variable,
    value: Float,
) -> None:
    """UCT as a `MoveChooser`."""
    choices, best = search.run(budget, _solves(code, at))
    move.set(best.move.value)
    chosen.set(choices.record(move))
    code.set_wide(value, search.value_of(choices))


def take_turn(
    code: AgentCode,
    forest: Forest,
    log: PlyLog,
    at: Value,
    row: Array,
    chooser: MoveChooser,
    searching: Value = TRUE,
) -> None:
    """Plays one ply: at random for a seat that has no budget, or is not `searching`."""
    width = code.list_moves()
    row[_DECISIONS] += width > 1
    code.store_wide(row.base, _OPTIONS * WORD, Long.load(row.base, _OPTIONS * WORD) + Long.of(width))
    budget = _budget(code, at)
    move, chosen, value = code.variable(0), code.variable(), code.let_wide(Float.of(math.nan))
    with code.when((budget > 0) & (width > 1) & searching):
        chooser(budget, move, chosen, value)
    with code.otherwise():
        with code.range(code.random_below(width)):
            move.add(code.record_size(move + memory_map.ARENA))
        chosen.set(move + memory_map.ARENA)
    log.note(chosen - move, chosen, width, value)
    code.rules("play", chosen)
    forest.follow(move)


def write_row(code: AgentCode, row: Value) -> None:
    code.rules("adjourn")
    code.at(row)[_PLIES], code.at(row)[_ENDING] = code[MOVES].value, code[ENDING].value
    assert ROW.fields is not None
    with code.range(code.players + 1, 1) as player:
        for name, field in (("ranks", RANK), ("seats", SEAT)):
            code.at(row, ROW.fields[name][1], U8)[player] = code[field][player]
