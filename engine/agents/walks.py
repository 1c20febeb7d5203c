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

from engine.agents.table import Table
from engine.machine import memory_map, record
from engine.machine.fields import COUNT, ENDING, MOVER, RANK, WHAT
from engine.machine.program import Program
from engine.machine.random import scramble
from engine.machine.steps import WORD
from engine.results import Transcript
from engine.wasm import I16, U8, U16, Int, Value, Variable, choose, maximum
from engine.wasm.wide import Long

ENTRY = "walks"
ROW = np.dtype([("hash", "<u4"), ("plies", "<i4")])
"""A forced pass counts as a ply, but leaves the hash alone."""
_PLAYERS, _LIMIT, _STATE_SIZE, _WALKS, _SITES, _WHAT, _WHAT_SIZE, _COUNT, _OWNERS, _LABELS, _END = range(11)
_HEADER = 11
_NUMBER, _SCRIPT, _SCRIPT_LENGTH, _ENTRY_WORDS = range(4)
_STAMPS = 1 << 14
_OFF_SCRIPT = 1 << 30
_NO_PRIORITY = (1 << 31) - 1


@dataclass(frozen=True)
class Walk:
    number: int
    """It fixes the choices, and any chance."""
    script: Transcript | None = None
    """Moves to prefer, by their sites, for as long as it lasts."""


def order(program: Program, walks: Sequence[Walk], limit: int, labels: Sequence[int] | None) -> bytes:
    """What to write in memory before calling `ENTRY` with its address. The rows follow it.

    `labels` gives each site of the board the number by which it is hashed.
    """
    setup, sites = program.setup, len(program.setup.board)
    owners = [0, *(piece.owner + 1 for piece in setup.pieces[1:])]
    owners_at = _HEADER + _ENTRY_WORDS * len(walks)
    free, entries, scripts = owners_at + len(owners) + sites, [], []
    for walk in walks:
        script = walk.script
        scripts.append([] if script is None else (script.sources & 0xFFFF | script.targets << 16).tolist())
        entries += [walk.number, free, len(scripts[-1])]
        free += len(scripts[-1])
    header = [setup.players, limit, program.layout.most_size, len(walks), sites]
    header += [program.layout.address(WHAT), WHAT.shape(setup).element.size, program.layout.address(COUNT)]
    header += [owners_at, owners_at + len(owners), free]
    words = [*header, *entries, *owners, *(range(sites) if labels is None else labels)]
    return np.array(words + [move for script in scripts for move in script], "<i4").tobytes()


@cache
def binary() -> bytes:
    table = Table()
    table.module.exports = {ENTRY: table.function(ENTRY, partial(_walk_all, table), 1)}
    return table.assemble()


def _walk_all(table: Table, at: Value) -> None:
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
    def __init__(self, table: Table, at: Value) -> None:
        self._table, self._words = table, table.at(at)
        self._saved = table.allocate(self._words[_STATE_SIZE])
        self._stamps, self._round = table.at(table.allocate(_STAMPS * WORD)), table.variable(0)
        with table.range(_STAMPS) as index:
            self._stamps[index] = 0

    def walk(self, entry: Value) -> tuple[Value, Value]:
        table, about = self._table, self._table.at(entry)
        table.store_wide(memory_map.RANDOM, 0, scramble(table, Long.of(about[_NUMBER] + 1)))
        table.rules("start")
        seen, plies, turns = table.variable(self._position()), table.variable(0), table.variable(0)
        with table.loop() as done:
            done.go_if(table.stopped)
            salt, width = self._mix(about[_NUMBER], turns), table.list_moves()
            scripted = table.let(plies < about[_SCRIPT_LENGTH])
            wanted = table.let(self._words[about[_SCRIPT] + plies * scripted])
            mover, mark = table.let(table[MOVER].value), table.let(table.free)
            moves, tied, size, only_passes = self._survey(width, salt, scripted, wanted)
            successors = self._play_least(tied, size)
            table.free.set(mark)
            with table.when(~only_passes):
                seen.set(self._mix(self._mix(seen, mover), moves + successors))
                turns.add()
            plies.add()
        return self._mix(seen, self._result()), plies

    def _survey(self, width: Value, salt: Value, scripted: Value, wanted: Value) -> tuple[Value, ...]:
        """A hash of the legal moves, where the preferred are copied to, their size, and whether all pass."""
        table = self._table
        tied = table.allocate(table.moves_size())
        moves, size, least = table.variable(0), table.variable(0), table.variable(_NO_PRIORITY)
        move, only_passes = table.variable(memory_map.ARENA), table.flag(1)
        self._round.add()
        with table.range(width):
            flags = table.let(table.at(move, record.FLAGS).value & (record.PASS | record.SWAP))
            source, target = (self._label(move, end) for end in (record.SOURCE, record.TARGET))
            name = self._mix(salt + flags, source & 0xFFFF | target << 16)
            self._add_once(moves, name)
            with table.when(flags != record.PASS):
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
        table = self._table
        successors, chosen = table.variable(0), table.variable(tied)
        self._round.add()
        with table.when(table.record_size(tied) < size):
            least = table.variable(_NO_PRIORITY)
            table.rules("save", self._saved)
            with self._each_record(tied, size) as move:
                table.rules("play", move)
                successor = self._position()
                self._add_once(successors, successor)
                # Whose turn it is, and the result, break ties but are hashed only on the line taken.
                rank = self._mix(
                    successor, choose(table[ENDING].value >= 0, self._result(), table[MOVER].value)
                )
                with table.when(rank < least):
                    least.set(rank)
                    chosen.set(move)
                table.rules("load", self._saved)
        table.rules("play", chosen)
        position = self._position()
        self._add_once(successors, position)
        return self._mix(position, successors)

    @contextmanager
    def _each_record(self, start: Value, size: Value) -> Iterator[Value]:
        table = self._table
        move = table.variable(start)
        with table.loop() as done:
            done.go_if(move == start + size)
            yield move
            move.add(table.record_size(move))

    def _add_once(self, total: Variable, number: Value) -> None:
        """Sums a set. What is added depends on the stamp's place alone, so a collision cannot show the order."""
        table = self._table
        place = table.let(number & (_STAMPS - 1))
        with table.when(self._stamps[place] != self._round):
            self._stamps[place] = self._round
            total.add((place + 1) * (place * 0x3779B1 + 0x2545F491))

    def _position(self) -> Value:
        table, words = self._table, self._words
        total, what, counts = table.variable(0), table.let(words[_WHAT]), table.let(words[_COUNT])
        narrow = table.let(words[_WHAT_SIZE] == 1)
        with table.range(words[_SITES]) as site:
            piece = choose(narrow, table.at(what, 0, U8)[site], table.at(what, 0, U16)[site])
            piece = table.let(choose(what != 0, piece, 0))
            count = table.let(choose(counts != 0, table.at(counts, 0, I16)[site], 0))
            with table.when((piece | count) != 0):
                contents = words[words[_OWNERS] + piece] + (maximum(count, 1) << 8)
                total.add(self._mix(words[words[_LABELS] + site], contents))
        return total

    def _result(self) -> Value:
        table = self._table
        result = table.variable(0)
        with table.when(table[ENDING].value >= 0), table.range(self._words[_PLAYERS] + 1, 1) as player:
            result.set(self._mix(result + 1, table[RANK][player]))
        return result

    def _label(self, move: Value, end: int) -> Value:
        table, words = self._table, self._words
        site = table.variable(table.at(move, end, I16).value)
        with table.when(site.indexes(words[_SITES])):
            site.set(words[words[_LABELS] + site])
        return maximum(site, -1)

    def _mix(self, one: Int, other: Int) -> Value:
        return self._table.let(scramble(self._table, Long.of(one) << 32 | Long.of(other)).low_half())
