"""A search in which all the players work together towards a goal, and put off the end of the game.

A climb greedily lowers the distance to the goal, then goes back a few plies from its nearest approach and tries
again, until that stops helping. Like a random walk, it is steered only by what players can see, and gives a hash of
all that it saw. Two games that play alike therefore make the same climb.
"""

from __future__ import annotations

from dataclasses import astuple, dataclass, fields
from typing import NamedTuple

import numpy as np

from engine.agents import goal_distance
from engine.agents.agent_code import AgentCode
from engine.agents.observation import Observation, observation_words
from engine.machine import WORD, memory_map
from engine.machine.play.turn import MOVE_LIMIT
from engine.machine.program import Program
from engine.machine.state.fields import ENDING
from engine.wasm import HIGHEST, Array, Int, Long, Value, choose, maximum, minimum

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
    """Its words overwrite the start of the request."""

    seen: int
    """A hash of all that the climb saw."""
    first_gap: int
    least_gap: int


_NUMBER, _GOAL, _PLAYER, _BREADTH, _TRIES, _QUERY, _END, _OBSERVATION = range(len(fields(HillClimb)) + 3)


def request(program: Program, settings: HillClimb) -> bytes:
    """What to write in memory before calling `climb` with its address."""
    observation = observation_words(program)
    words = [
        *astuple(settings),
        program.layout.address(goal_distance.QUERY),
        _OBSERVATION + len(observation),
        *observation,
    ]
    return np.array(words, "<i4").tobytes()


def climb(code: AgentCode, at: Value) -> None:
    code.start_call(at + code.at(at)[_END] * WORD, MOVE_LIMIT)
    for index, word in enumerate(_Climber(code, at).climb()):
        code.at(at)[index] = word


class _Line:
    """The positions at the latest plies of a line of play."""

    def __init__(self, code: AgentCode) -> None:
        self._code = code
        self._addresses, self._rooms = (code.at(code.allocate(_KEPT * WORD)) for _ in range(2))
        with code.range(_KEPT) as place:
            self._rooms[place] = 0

    def save(self, ply: Int) -> None:
        code = self._code
        place, size = code.let(ply & _KEPT - 1), code.position_size()
        with code.when(self._rooms[place] < size):
            self._addresses[place], self._rooms[place] = code.allocate(2 * size), 2 * size
        code.rules("save", self._addresses[place])

    def load(self, ply: Int) -> None:
        self._code.rules("load", self._addresses[ply & _KEPT - 1])

    def exchange(self, other: _Line, ply: Value) -> None:
        code = self._code
        place = code.let(ply & _KEPT - 1)
        for mine, theirs in ((self._addresses, other._addresses), (self._rooms, other._rooms)):
            mine[place], theirs[place] = code.let(theirs[place]), code.let(mine[place])


class _Moves(NamedTuple):
    """The legal moves, out of the arena's way. A move's name is a hash of its sites."""

    width: Value
    names: Array
    records: Array


class _Climber:
    def __init__(self, code: AgentCode, at: Value) -> None:
        self._code, self._about = code, code.at(at)
        self._observation = Observation(code, code.let(at + _OBSERVATION * WORD))
        self._query = code.at(code.let(self._about[_QUERY]))
        self._best_line, self._trial_line = _Line(code), _Line(code)
        self._here = code.variable(0)
        """Where the position is kept whose moves are being tried."""
        self._seen, self._first_gap = code.variable(0), code.variable(-1)

    def climb(self) -> tuple[Value, Value, Value]:
        code, observation = self._code, self._observation
        code.seed(Long.of(self._about[_NUMBER]))
        code.rules("start")
        self._best_line.save(0)
        self._seen.set(observation.position())
        nearest, oldest, peak = code.variable(HIGHEST), code.variable(0), code.variable(0)
        tries, in_vain = code.variable(0), code.variable(0)
        with code.loop() as done:
            salt = observation.mix(self._about[_NUMBER], tries)
            start = code.let(maximum(peak - (salt & ((2 << tries % _SETBACKS) - 1)), oldest))
            self._best_line.load(start)
            code.seed(Long.of(salt))
            code.rules("reseed")
            gap, reached, end = self._try(start, salt)
            in_vain.set(choose(gap < nearest, 0, in_vain + 1))
            with code.when(gap <= nearest):
                first = code.let(maximum(start, end - _KEPT + 1))
                with code.range(reached + 1, first) as ply:
                    self._best_line.exchange(self._trial_line, ply)
                oldest.set(choose(first > start, first, maximum(oldest, reached - _KEPT + 1)))
                peak.set(reached)
                nearest.set(gap)
            tries.add()
            done.go_if(in_vain >= self._about[_TRIES])
        return self._seen, self._first_gap, nearest

    def _try(self, start: Value, salt: Value) -> tuple[Value, Value, Value]:
        """Plays on. Gives the least gap that it saw, the last ply from which it saw that, and its last ply."""
        code = self._code
        ply, reached = code.variable(start), code.variable(start)
        nearest, in_vain = code.variable(HIGHEST), code.variable(0)
        with code.loop() as done:
            self._trial_line.save(ply)
            gap = self._play_best(self._observation.mix(salt, ply))
            self._first_gap.set(choose(self._first_gap < 0, gap, self._first_gap))
            in_vain.set(choose(gap < nearest, 0, in_vain + 1))
            with code.when(gap <= nearest):
                nearest.set(gap)
                reached.set(ply)
            done.go_if(code.stopped | (in_vain >= _PATIENCE))
            ply.add()
        return nearest, reached, ply

    def _play_best(self, salt: Value) -> Value:
        """Gives the least gap after any move that it tried. A move that ends the game is played only if all do."""
        code, observation = self._code, self._observation
        mark = code.let(code.free)
        moves = self._list_moves(salt)
        self._here.set(code.allocate(code.position_size()))
        code.rules("save", self._here)
        nearest, best, chosen = code.variable(HIGHEST), code.variable(HIGHEST), code.variable(0)
        last, going_on = code.variable(-1), code.variable(0)
        with code.loop() as done:
            done.go_if(going_on >= self._about[_BREADTH])
            name, move = self._next_move(moves, last)
            done.go_unless(move)
            last.set(name)
            self._play(move, self._about[_GOAL])
            gap, over = code.let(self._query[goal_distance.ANSWER]), code.let(code[ENDING].value >= 0)
            self._note(observation.mix(name + gap, observation.outcome()))
            nearest.set(minimum(nearest, gap))
            going_on.add(~over)
            cost = code.let(choose(over, HIGHEST - 1, minimum(gap, HIGHEST - 2)))
            with code.when(cost < best):
                best.set(cost)
                chosen.set(move)
        self._play(chosen, goal_distance.SURVEY)
        self._note(observation.mix(self._query[goal_distance.ANSWER], observation.position()))
        code.free.set(mark)
        return nearest

    def _list_moves(self, salt: Value) -> _Moves:
        code, observation = self._code, self._observation
        count = code.list_moves()
        size = code.moves_size()
        move, legal = code.variable(code.allocate(size)), code.variable(0)
        code.copy(move, memory_map.ARENA, size)
        moves = _Moves(count, *(code.at(code.allocate(count * WORD)) for _ in range(2)))
        observation.start_set()
        with code.range(count) as index:
            name = code.let(observation.name(move, salt) & _NAMES - 1)
            observation.add_once(legal, name)
            moves.names[index], moves.records[index] = name, move
            move.add(code.record_size(move))
        self._note(legal)
        return moves

    def _next_move(self, moves: _Moves, last: Value) -> tuple[Value, Value]:
        """The least name above the last, and a move that has it, or else 0."""
        code, observation = self._code, self._observation
        name, chosen, tied = code.variable(_NAMES), code.variable(0), code.flag(0)
        with code.range(moves.width) as index:
            other = code.let(moves.names[index])
            with code.when((other <= name) & (other > last)):
                tied.set(other == name)
                name.set(other)
                chosen.set(moves.records[index])
        with code.when(tied):
            # Their order in the list must not choose between moves with the same sites.
            least = code.variable(HIGHEST)
            with code.range(moves.width) as index, code.when(moves.names[index] == name):
                self._play(moves.records[index], goal_distance.SURVEY)
                rank = observation.mix(
                    name + observation.position(), self._query[goal_distance.ANSWER] + observation.outcome()
                )
                with code.when(rank <= least):
                    least.set(rank)
                    chosen.set(moves.records[index])
        return name, chosen

    def _play(self, move: Value, goal: Int) -> None:
        self._code.rules("load", self._here)
        self._query[goal_distance.GOAL], self._query[goal_distance.PLAYER] = goal, self._about[_PLAYER]
        self._code.rules("play", move)

    def _note(self, observed: Value) -> None:
        self._seen.set(self._observation.mix(self._seen, observed))
