"""Hashes of what players can see of a game, which ignore how its rules are written."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from engine.agents.agent_code import AgentCode
from engine.machine import WORD, record
from engine.machine.core.chance import scramble
from engine.machine.program import Program
from engine.machine.state.fields import COUNT, ENDING, MOVER, RANK, WHAT
from engine.wasm import I16, U8, U16, Int, Long, Value, Variable, choose, maximum

_PLAYERS, _SITES, _WHAT, _WHAT_SIZE, _COUNT, _LABELS = range(6)
_STAMPS = 1 << 14


def observation_words(program: Program, labels: Sequence[int] | None = None) -> list[int]:
    """What an `Observation` must find at its address. `labels` gives each site the number by which it is hashed."""
    setup, layout, sites = program.setup, program.layout, len(program.setup.board)
    header = [
        setup.players,
        sites,
        layout.address(WHAT),
        WHAT.shape(setup).element.size,
        layout.address(COUNT),
    ]
    owners = [0, *(piece.owner + 1 for piece in setup.pieces[1:])]
    return [*header, *(range(sites) if labels is None else labels), *owners]


class Observation:
    def __init__(self, code: AgentCode, at: Value) -> None:
        self._code, self._words = code, code.at(at)
        self._labels = code.at(at, _LABELS * WORD)
        self._owners = code.at(code.let(at + self._words[_SITES] * WORD), _LABELS * WORD)
        self._stamps, self._round = code.at(code.allocate(_STAMPS * WORD)), code.variable(0)
        with code.range(_STAMPS) as index:
            self._stamps[index] = 0

    def position(self) -> Value:
        """Whose piece stands on each site of the board, and how many."""
        total = self._code.variable(0)
        with self._each_piece() as (site, owner, count):
            total.add(self.mix(self._labels[site], owner + (count << 8)))
        return total

    def pieces_of_others(self, player: Value) -> Value:
        """How many on the board are not the player's."""
        total = self._code.variable(0)
        with self._each_piece() as (_, owner, count), self._code.when(owner != player + 1):
            total.add(count)
        return total

    @contextmanager
    def _each_piece(self) -> Iterator[tuple[Value, Value, Value]]:
        """Its site, one more than its owner, and its count."""
        code, words = self._code, self._words
        what, counts = code.let(words[_WHAT]), code.let(words[_COUNT])
        narrow = code.let(words[_WHAT_SIZE] == 1)
        with code.range(words[_SITES]) as site:
            piece = choose(narrow, code.at(what, 0, U8)[site], code.at(what, 0, U16)[site])
            piece = code.let(choose(what != 0, piece, 0))
            count = code.let(choose(counts != 0, code.at(counts, 0, I16)[site], 0))
            with code.when((piece | count) != 0):
                yield site, self._owners[piece], maximum(count, 1)

    def result(self) -> Value:
        code = self._code
        result = code.variable(0)
        with code.when(code[ENDING].value >= 0), code.range(self._words[_PLAYERS] + 1, 1) as player:
            result.set(self.mix(result + 1, code[RANK][player]))
        return result

    def outcome(self) -> Value:
        """The result, or else whose turn it is."""
        code = self._code
        return code.let(choose(code[ENDING].value >= 0, self.result(), code[MOVER].value))

    def flags(self, move: Value) -> Value:
        return self._code.let(self._code.at(move, record.FLAGS).value & (record.PASS | record.SWAP))

    def name(self, move: Value, salt: Value) -> Value:
        """Of a move's sites, and whether it passes or swaps."""
        source, target = (self._label(move, end) for end in (record.SOURCE, record.TARGET))
        return self.mix(salt + self.flags(move), source & 0xFFFF | target << 16)

    def start_set(self) -> None:
        self._round.add()

    def add_once(self, total: Variable, number: Value, size: Variable | None = None) -> None:
        """Sums and counts a set. What is added depends on the stamp's place alone, so a collision shows no order."""
        code = self._code
        place = code.let(number & (_STAMPS - 1))
        with code.when(self._stamps[place] != self._round):
            self._stamps[place] = self._round
            total.add((place + 1) * (place * 0x3779B1 + 0x2545F491))
            if size is not None:
                size.add()

    def mix(self, one: Int, other: Int) -> Value:
        return self._code.let(scramble(self._code, Long.of(one) << 32 | Long.of(other)).low_half())

    def _label(self, move: Value, end: int) -> Value:
        code = self._code
        site = code.variable(code.at(move, end, I16).value)
        with code.when(site.indexes(self._words[_SITES])):
            site.set(self._labels[site])
        return maximum(site, -1)
