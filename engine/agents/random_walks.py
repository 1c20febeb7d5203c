"""Fixed lines of play, each boiled down to a hash that ignores how the rules are written.

A walk takes the move whose hash of walk, ply, source and target is least, so the order and the duplication of
listed moves do not steer it. It hashes the movers, the distinct legal moves, whose piece stands on each site of
the board, and the result.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from engine.agents.agent_code import AgentCode
from engine.agents.observation import Observation, observation_words
from engine.machine import WORD, memory_map, record
from engine.machine.core.chance import scramble
from engine.machine.program import Program
from engine.machine.state.fields import MOVER
from engine.records import Transcript
from engine.wasm import Long, Value, choose

ENTRY = "walks"
ROW = np.dtype([("hash", "<u4"), ("plies", "<i4")])
"""A forced pass counts as a ply, but leaves the hash alone."""
_LIMIT, _STATE_SIZE, _WALKS, _VIEW, _END, _HEADER = range(6)
_NUMBER, _SCRIPT, _SCRIPT_LENGTH, _ENTRY_WORDS = range(4)
_OFF_SCRIPT = 1 << 30
_NO_PRIORITY = (1 << 31) - 1


@dataclass(frozen=True)
class RandomWalk:
    number: int
    """It fixes the choices, and any chance."""
    script: Transcript | None = None
    """Moves to prefer, by their sites, for as long as it lasts."""


def order(program: Program, walks: Sequence[RandomWalk], limit: int, labels: Sequence[int] | None) -> bytes:
    """What to write in memory before calling `ENTRY` with its address. The rows follow it.

    `labels` gives each site of the board the number by which it is hashed.
    """
    view, view_at = observation_words(program, labels), _HEADER + _ENTRY_WORDS * len(walks)
    free, entries, scripts = view_at + len(view), [], []
    for walk in walks:
        script = walk.script
        scripts.append([] if script is None else (script.sources & 0xFFFF | script.targets << 16).tolist())
        entries += [walk.number, free, len(scripts[-1])]
        free += len(scripts[-1])
    words = [limit, program.layout.most_size, len(walks), view_at, free, *entries, *view]
    return np.array(words + [move for script in scripts for move in script], "<i4").tobytes()


@cache
def binary() -> bytes:
    table = AgentCode()
    table.module.exports = {ENTRY: table.function(ENTRY, partial(_walk_all, table), 1)}
    return table.assemble()


def _walk_all(table: AgentCode, at: Value) -> None:
    words = table.at(at)
    table.forget_memory()
    table.limit.set(words[_LIMIT])
    table.free.set(at + words[_END] * WORD)
    rows = table.allocate(words[_WALKS] * ROW.itemsize)
    walker = _Walker(table, at)
    with table.range(words[_WALKS]) as index:
        row = table.at(table.let(rows + index * ROW.itemsize))
        row[0], row[1] = walker.walk(table.let(at + (_HEADER + index * _ENTRY_WORDS) * WORD))


class _Walker:
    def __init__(self, table: AgentCode, at: Value) -> None:
        self._table, self._words = table, table.at(at)
        self._saved = table.allocate(self._words[_STATE_SIZE])
        self._view = Observation(table, table.let(at + self._words[_VIEW] * WORD))

    def walk(self, entry: Value) -> tuple[Value, Value]:
        table, view, about = self._table, self._view, self._table.at(entry)
        table.store_wide(memory_map.RANDOM, 0, scramble(table, Long.of(about[_NUMBER] + 1)))
        table.rules("start")
        seen, plies, turns = table.variable(view.position()), table.variable(0), table.variable(0)
        with table.loop() as done:
            done.go_if(table.stopped)
            salt, width = view.mix(about[_NUMBER], turns), table.list_moves()
            scripted = table.let(plies < about[_SCRIPT_LENGTH])
            wanted = table.let(self._words[about[_SCRIPT] + plies * scripted])
            mover, mark = table.let(table[MOVER].value), table.let(table.free)
            moves, tied, size, only_passes = self._survey(width, salt, scripted, wanted)
            successors = self._play_least(tied, size)
            table.free.set(mark)
            with table.when(~only_passes):
                seen.set(view.mix(view.mix(seen, mover), moves + successors))
                turns.add()
            plies.add()
        return view.mix(seen, view.result()), plies

    def _survey(self, width: Value, salt: Value, scripted: Value, wanted: Value) -> tuple[Value, ...]:
        """A hash of the legal moves, where the preferred are copied to, their size, and whether all pass."""
        table, view = self._table, self._view
        tied = table.allocate(table.moves_size())
        moves, size, least = table.variable(0), table.variable(0), table.variable(_NO_PRIORITY)
        move, only_passes = table.variable(memory_map.ARENA), table.flag(1)
        view.start_set()
        with table.range(width):
            name = view.name(move, salt)
            view.add_once(moves, name)
            with table.when(view.flags(move) != record.PASS):
                only_passes.set(0)
            on_script = scripted & (table.at(move, record.SOURCE).value == wanted)
            priority = table.let((name & (_OFF_SCRIPT - 1)) + choose(on_script, 0, _OFF_SCRIPT))
            with table.when(priority <= least):
                size.set(choose(priority < least, 0, size))
                least.set(priority)
                table.copy(tied + size, move, table.record_size(move))
                size.add(table.record_size(move))
            move.add(table.record_size(move))
        return moves, tied, size, only_passes

    def _play_least(self, tied: Value, size: Value) -> Value:
        """Plays the move with the least successor, and gives a hash of all their distinct successors."""
        table, view = self._table, self._view
        successors, chosen = table.variable(0), table.variable(tied)
        view.start_set()
        with table.when(table.record_size(tied) < size):
            least = table.variable(_NO_PRIORITY)
            table.rules("save", self._saved)
            with self._each_record(tied, size) as move:
                table.rules("play", move)
                successor = view.position()
                view.add_once(successors, successor)
                # Whose turn it is, and the result, break ties but are hashed only on the line taken.
                rank = view.mix(successor, view.outcome())
                with table.when(rank < least):
                    least.set(rank)
                    chosen.set(move)
                table.rules("load", self._saved)
        table.rules("play", chosen)
        position = view.position()
        view.add_once(successors, position)
        return view.mix(position, successors)

    @contextmanager
    def _each_record(self, start: Value, size: Value) -> Iterator[Value]:
        table = self._table
        move = table.variable(start)
        with table.loop() as done:
            done.go_if(move == start + size)
            yield move
            move.add(table.record_size(move))
