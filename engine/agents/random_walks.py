"""Fixed lines of play, each boiled down to a hash that ignores how the rules are written.

A walk takes the move whose hash of walk, ply, source and target is least, so the order and the duplication of
listed moves do not steer it. It hashes the movers, the distinct legal moves, whose piece stands on each site of
the board, and the result.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.agents.agent_code import AgentCode
from engine.agents.observation import Observation, observation_words
from engine.machine import WORD, memory_map, record
from engine.machine.program import Program
from engine.machine.state.fields import ENDING, MOVER
from engine.records import Transcript
from engine.wasm import Long, Value, choose

ROW = np.dtype([("hash", "<u4"), ("plies", "<i4"), ("options", "<i4")])
"""A forced pass counts as a ply, but leaves the hash alone. `options` sums the distinct legal moves."""
_LIMIT, _STATE_SIZE, _WALKS, _OBSERVATION, _END, _CHOICES, _HEADER = range(7)
_NUMBER, _SCRIPT, _SCRIPT_LENGTH, _ENTRY_WORDS = range(4)
_OFF_SCRIPT = 1 << 30
_NO_PRIORITY = (1 << 31) - 1


@dataclass(frozen=True)
class RandomWalk:
    number: int
    """It fixes the choices, and any chance."""
    script: Transcript | None = None
    """Moves to prefer, by their sites, for as long as it lasts."""


def request(
    program: Program, walks: Sequence[RandomWalk], limit: int, labels: Sequence[int] | None, choices: bool
) -> bytes:
    """What to write in memory before calling `walk_all` with its address. The rows follow it.

    `labels` gives each site of the board the number by which it is hashed. Without `choices`, the moves that
    were not played count only by the threats among them.
    """
    observation, view_at = observation_words(program, labels), _HEADER + _ENTRY_WORDS * len(walks)
    free, entries, scripts = view_at + len(observation), [], []
    for walk in walks:
        script = walk.script
        scripts.append([] if script is None else (script.sources & 0xFFFF | script.targets << 16).tolist())
        entries += [walk.number, free, len(scripts[-1])]
        free += len(scripts[-1])
    words = [limit, program.layout.most_size, len(walks), view_at, free, choices, *entries, *observation]
    return np.array(words + [move for script in scripts for move in script], "<i4").tobytes()


def walk_all(code: AgentCode, at: Value) -> None:
    words = code.at(at)
    code.start_call(at + words[_END] * WORD, words[_LIMIT])
    rows = code.allocate(words[_WALKS] * ROW.itemsize)
    walker = _Walker(code, at)
    with code.range(words[_WALKS]) as index:
        row = code.at(code.let(rows + index * ROW.itemsize))
        row[0], row[1], row[2] = walker.walk(code.let(at + (_HEADER + index * _ENTRY_WORDS) * WORD))


class _Walker:
    def __init__(self, code: AgentCode, at: Value) -> None:
        self._code, self._words = code, code.at(at)
        self._saved = code.allocate(self._words[_STATE_SIZE])
        self._observation = Observation(code, code.let(at + self._words[_OBSERVATION] * WORD))

    def walk(self, entry: Value) -> tuple[Value, Value, Value]:
        code, observation, about = self._code, self._observation, self._code.at(entry)
        code.seed(Long.of(about[_NUMBER] + 1))
        code.rules("start")
        seen, plies, turns = code.variable(observation.position()), code.variable(0), code.variable(0)
        options = code.variable(0)
        with code.loop() as done:
            done.go_if(code.stopped)
            salt, width = observation.mix(about[_NUMBER], turns), code.list_moves()
            scripted = code.let(plies < about[_SCRIPT_LENGTH])
            wanted = code.let(self._words[about[_SCRIPT] + plies * scripted])
            mover, mark = code.let(code[MOVER].value), code.let(code.free)
            moves, distinct, tied, size, only_passes = self._survey(width, salt, scripted, wanted)
            threats = code.variable(0)
            with code.when(self._words[_CHOICES] == 0):
                threats.set(self._threats(mover))
            position, successors = self._play_least(tied, size)
            code.free.set(mark)
            with code.when(~only_passes):
                step = choose(self._words[_CHOICES] != 0, moves + successors, position + threats)
                seen.set(observation.mix(observation.mix(seen, mover), step))
                turns.add()
                options.add(distinct)
            plies.add()
        return observation.mix(seen, observation.result()), plies, options

    def _survey(self, width: Value, salt: Value, scripted: Value, wanted: Value) -> tuple[Value, ...]:
        """A hash of the legal moves, their count, where the preferred go, their size, and whether all pass."""
        code, observation = self._code, self._observation
        tied = code.allocate(code.moves_size())
        moves, size, least = code.variable(0), code.variable(0), code.variable(_NO_PRIORITY)
        move, only_passes, distinct = code.variable(memory_map.ARENA), code.flag(1), code.variable(0)
        observation.start_set()
        with code.range(width):
            name = observation.name(move, salt)
            observation.add_once(moves, name, distinct)
            with code.when(observation.flags(move) != record.PASS):
                only_passes.set(0)
            on_script = scripted & (code.at(move, record.SOURCE).value == wanted)
            priority = code.let((name & (_OFF_SCRIPT - 1)) + choose(on_script, 0, _OFF_SCRIPT))
            with code.when(priority <= least):
                size.set(choose(priority < least, 0, size))
                least.set(priority)
                code.copy(tied + size, move, code.record_size(move))
                size.add(code.record_size(move))
            move.add(code.record_size(move))
        return moves, distinct, tied, size, only_passes

    def _threats(self, mover: Value) -> Value:
        """A hash of the results that some move would bring at once, and of whether some move would capture."""
        code, observation = self._code, self._observation
        size, threats = code.let(code.moves_size()), code.variable(0)
        first = code.allocate(size)
        code.copy(first, memory_map.ARENA, size)
        before, move = observation.pieces_of_others(mover), code.variable(first)
        code.rules("save", self._saved)
        observation.start_set()
        with code.loop() as done:
            done.go_if(move == first + size)
            code.rules("play", move)
            with code.when(code[ENDING].value >= 0):
                observation.add_once(threats, observation.result())
            with code.when(observation.pieces_of_others(mover) < before):
                observation.add_once(threats, mover)
            code.rules("load", self._saved)
            move.add(code.record_size(move))
        return threats

    def _play_least(self, tied: Value, size: Value) -> tuple[Value, Value]:
        """Plays the move with the least successor, and gives its hash and one of all their distinct successors."""
        code, observation = self._code, self._observation
        successors, chosen = code.variable(0), code.variable(tied)
        observation.start_set()
        with code.when(code.record_size(tied) < size):
            least = code.variable(_NO_PRIORITY)
            code.rules("save", self._saved)
            move = code.variable(tied)
            with code.loop() as done:
                done.go_if(move == tied + size)
                code.rules("play", move)
                successor = observation.position()
                observation.add_once(successors, successor)
                # Whose turn it is, and the result, break ties but are hashed only on the line taken.
                rank = observation.mix(successor, observation.outcome())
                with code.when(rank < least):
                    least.set(rank)
                    chosen.set(move)
                code.rules("load", self._saved)
                move.add(code.record_size(move))
        code.rules("play", chosen)
        position = observation.position()
        observation.add_once(successors, position)
        return position, observation.mix(position, successors)
