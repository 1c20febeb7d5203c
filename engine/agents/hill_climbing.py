"""A search in which all the players work together towards a goal, and put off the end of the game.

A climb plays greedily by the game's gauge, then goes back a few plies from its nearest approach and tries again,
until that stops helping. Like a walk, it is steered only by what players can see, and is boiled down to a hash of
all that it saw. Two games that play alike therefore make the same climb.
"""

from __future__ import annotations

import struct
from dataclasses import astuple, dataclass, fields
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from engine.agents import goal_distance
from engine.agents.agent_code import AgentCode
from engine.agents.observation import Observation, observation_words
from engine.machine import WORD, memory_map
from engine.machine.core.chance import scramble
from engine.machine.play.turn import MOVE_LIMIT
from engine.machine.program import Program
from engine.machine.state.fields import ENDING
from engine.wasm import HIGHEST, Array, Int, Long, Value, choose, maximum, minimum

ENTRY = "climb"
_PATIENCE = 24
"""A try ends after this many plies that come no nearer."""
_KEPT = 64
"""How many positions of a line are kept to go back to. It is a power of two, and exceeds `_PATIENCE`."""
_SETBACKS = 6
"""A try goes back by up to 2, 4, 8 ... plies, and starts again from 2 after this many."""
_NAMES = 1 << 30


@dataclass(frozen=True)
class HillClimb:
    number: int
    """It fixes the choices, and any chance."""
    goal: int
    player: int
    """Who the mover is, as far as the goal is concerned."""
    breadth: int
    """Each ply takes the best of this many moves after which the game goes on."""
    tries: int
    """The climb ends after this many in a row that come no nearer."""


class ClimbResult(NamedTuple):
    seen: int
    """A hash of all that the climb saw."""
    first_gap: int
    least_gap: int


RESULT = struct.Struct("<3i")
"""A `Climbed`. It overwrites the start of the order."""
_NUMBER, _GOAL, _PLAYER, _BREADTH, _TRIES, _GAUGE, _END, _VIEW = range(len(fields(HillClimb)) + 3)


def order(program: Program, climb: HillClimb) -> bytes:
    """What to write in memory before calling `ENTRY` with its address."""
    view = observation_words(program)
    words = [*astuple(climb), program.layout.address(goal_distance.GAUGE), _VIEW + len(view), *view]
    return np.array(words, "<i4").tobytes()


@cache
def binary() -> bytes:
    table = AgentCode()
    table.module.exports = {ENTRY: table.function(ENTRY, partial(_climb, table), 1)}
    return table.assemble()


def _climb(table: AgentCode, at: Value) -> None:
    table.forget_memory()
    table.limit.set(MOVE_LIMIT)
    table.free.set(at + table.at(at)[_END] * WORD)
    for index, word in enumerate(_Climber(table, at).climb()):
        table.at(at)[index] = word


class _Line:
    """The positions at the latest plies of a line of play."""

    def __init__(self, table: AgentCode) -> None:
        self._table = table
        self._addresses, self._rooms = (table.at(table.allocate(_KEPT * WORD)) for _ in range(2))
        with table.range(_KEPT) as place:
            self._rooms[place] = 0

    def save(self, ply: Int) -> None:
        table = self._table
        place, size = table.let(ply & _KEPT - 1), table.position_size()
        with table.when(self._rooms[place] < size):
            self._addresses[place], self._rooms[place] = table.allocate(2 * size), 2 * size
        table.rules("save", self._addresses[place])

    def load(self, ply: Int) -> None:
        self._table.rules("load", self._addresses[ply & _KEPT - 1])

    def exchange(self, other: _Line, ply: Value) -> None:
        table = self._table
        place = table.let(ply & _KEPT - 1)
        for mine, theirs in ((self._addresses, other._addresses), (self._rooms, other._rooms)):
            mine[place], theirs[place] = table.let(theirs[place]), table.let(mine[place])


class _Moves(NamedTuple):
    """The legal moves, out of the arena's way. A move's name is a hash of its sites."""

    width: Value
    names: Array
    records: Array


class _Climber:
    def __init__(self, table: AgentCode, at: Value) -> None:
        self._table, self._about = table, table.at(at)
        self._view = Observation(table, table.let(at + _VIEW * WORD))
        self._gauge = table.at(table.let(self._about[_GAUGE]))
        self._best_line, self._trial_line = _Line(table), _Line(table)
        self._here = table.variable(0)
        """Where the position is kept whose moves are being tried."""
        self._seen, self._first_gap = table.variable(0), table.variable(-1)

    def climb(self) -> tuple[Value, Value, Value]:
        table, view = self._table, self._view
        self._seed(self._about[_NUMBER])
        table.rules("start")
        self._best_line.save(0)
        self._seen.set(view.position())
        nearest, oldest, peak = table.variable(HIGHEST), table.variable(0), table.variable(0)
        tries, in_vain = table.variable(0), table.variable(0)
        with table.loop() as done:
            salt = view.mix(self._about[_NUMBER], tries)
            start = table.let(maximum(peak - (salt & ((2 << tries % _SETBACKS) - 1)), oldest))
            self._best_line.load(start)
            self._seed(salt)
            table.rules("reseed")
            gap, reached, end = self._try(start, salt)
            in_vain.set(choose(gap < nearest, 0, in_vain + 1))
            with table.when(gap <= nearest):
                first = table.let(maximum(start, end - _KEPT + 1))
                with table.range(reached + 1, first) as ply:
                    self._best_line.exchange(self._trial_line, ply)
                oldest.set(choose(first > start, first, maximum(oldest, reached - _KEPT + 1)))
                peak.set(reached)
                nearest.set(gap)
            tries.add()
            done.go_if(in_vain >= self._about[_TRIES])
        return self._seen, self._first_gap, nearest

    def _try(self, start: Value, salt: Value) -> tuple[Value, Value, Value]:
        """Plays on. Gives the least gap that it saw, the last ply from which it saw that, and its last ply."""
        table = self._table
        ply, reached = table.variable(start), table.variable(start)
        nearest, in_vain = table.variable(HIGHEST), table.variable(0)
        with table.loop() as done:
            self._trial_line.save(ply)
            gap = self._play_best(self._view.mix(salt, ply))
            self._first_gap.set(choose(self._first_gap < 0, gap, self._first_gap))
            in_vain.set(choose(gap < nearest, 0, in_vain + 1))
            with table.when(gap <= nearest):
                nearest.set(gap)
                reached.set(ply)
            done.go_if(table.stopped | (in_vain >= _PATIENCE))
            ply.add()
        return nearest, reached, ply

    def _play_best(self, salt: Value) -> Value:
        """Gives the least gap after any move that it tried. A move that ends the game is played only if all do."""
        table, view = self._table, self._view
        mark = table.let(table.free)
        moves = self._list_moves(salt)
        self._here.set(table.allocate(table.position_size()))
        table.rules("save", self._here)
        nearest, best, chosen = table.variable(HIGHEST), table.variable(HIGHEST), table.variable(0)
        last, going_on = table.variable(-1), table.variable(0)
        with table.loop() as done:
            done.go_if(going_on >= self._about[_BREADTH])
            name, move = self._next_move(moves, last)
            done.go_unless(move)
            last.set(name)
            self._play(move, self._about[_GOAL])
            gap, over = table.let(self._gauge[goal_distance.READING]), table.let(table[ENDING].value >= 0)
            self._note(view.mix(name + gap, view.outcome()))
            nearest.set(minimum(nearest, gap))
            going_on.add(~over)
            cost = table.let(choose(over, HIGHEST - 1, minimum(gap, HIGHEST - 2)))
            with table.when(cost < best):
                best.set(cost)
                chosen.set(move)
        self._play(chosen, goal_distance.SURVEY)
        self._note(view.mix(self._gauge[goal_distance.READING], view.position()))
        table.free.set(mark)
        return nearest

    def _list_moves(self, salt: Value) -> _Moves:
        table, view = self._table, self._view
        count = table.list_moves()
        size = table.moves_size()
        move, legal = table.variable(table.allocate(size)), table.variable(0)
        table.copy(move, memory_map.ARENA, size)
        moves = _Moves(count, *(table.at(table.allocate(count * WORD)) for _ in range(2)))
        view.start_set()
        with table.range(count) as index:
            name = table.let(view.name(move, salt) & _NAMES - 1)
            view.add_once(legal, name)
            moves.names[index], moves.records[index] = name, move
            move.add(table.record_size(move))
        self._note(legal)
        return moves

    def _next_move(self, moves: _Moves, last: Value) -> tuple[Value, Value]:
        """The least name above the last, and a move that has it, or else 0."""
        table, view = self._table, self._view
        name, chosen, tied = table.variable(_NAMES), table.variable(0), table.flag(0)
        with table.range(moves.width) as index:
            other = table.let(moves.names[index])
            with table.when((other <= name) & (other > last)):
                tied.set(other == name)
                name.set(other)
                chosen.set(moves.records[index])
        with table.when(tied):
            # Their order in the list must not choose between moves with the same sites.
            least = table.variable(HIGHEST)
            with table.range(moves.width) as index, table.when(moves.names[index] == name):
                self._play(moves.records[index], goal_distance.SURVEY)
                rank = view.mix(name + view.position(), self._gauge[goal_distance.READING] + view.outcome())
                with table.when(rank <= least):
                    least.set(rank)
                    chosen.set(moves.records[index])
        return name, chosen

    def _play(self, move: Value, goal: Int) -> None:
        self._table.rules("load", self._here)
        self._gauge[goal_distance.GOAL], self._gauge[goal_distance.PLAYER] = goal, self._about[_PLAYER]
        self._table.rules("play", move)

    def _note(self, sight: Value) -> None:
        self._seen.set(self._view.mix(self._seen, sight))

    def _seed(self, number: Value) -> None:
        self._table.store_wide(memory_map.RANDOM, 0, scramble(self._table, Long.of(number)))
