"""Shares fuel among the proof searches that settle a position: two for each seat that might win."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate, count

from engine.agents import proof_order, symmetric_key
from engine.agents.agent_code import HeapImage
from engine.agents.proof_frames import ROOT_AT, Part, Task
from engine.agents.proof_search import PAUSED, prove
from engine.agents.proof_table import ASSUMED, ENTRY_SIZE, HELD, WAYS, WON
from engine.errors import OutOfFuel
from engine.machine import WORD
from engine.machine.program import Program
from engine.machine.state.fields import SEAT
from engine.machine.state.memory_map import MEGABYTE
from engine.runner import AgentSession
from engine.solving import scope
from engine.solving.pacing import Pace
from engine.state import Move, State
from engine.wasm import U16, round_up

_BUCKET_SIZE = ENTRY_SIZE * WAYS
_FUEL_A_BUCKET, _MOST_BUCKETS = 10_000, 1 << 21
_TASK_SIZE = 64 * MEGABYTE
_DEEPEST = 1000
_SYMMETRIC_POSITIONS = 50_000
"""Symmetries are looked for in as many plies as have about this many lines. Further on they do not pay."""
_FULL_WIDTH = 4
_SHARE_OF_MOVERS_WIN = 8
"""The share of the fuel for finding a short win for the mover, where each other search has 1."""
_SHORT, _MOST_HALVINGS = 13, 5
"""Past this depth, a search for short wins has its share halved at each deepening, up to this many times."""


@dataclass(frozen=True)
class Answer:
    """Whether a seat can force a win."""

    wins: bool
    move: Move | None
    """The move that wins, that holds, or that puts the loss off longest. The attacker has none in a held position."""
    plies: int
    """The most that a win takes."""


@dataclass(frozen=True)
class _Search:
    attacker: int
    deepens: bool
    address: int
    share: int
    pace: Pace


def seat_to_move(state: State) -> int:
    return state._read(SEAT)[state.mover]


class Prover:
    """Answers questions about one game's positions, from one table."""

    def __init__(self, session: AgentSession, areas: _Areas, progress: Callable[[int], None] | None) -> None:
        self.session, self._areas, self._progress = session, areas, progress
        self._sweeps = count(1)

    def ask(self, state: State, attackers: list[int], longest: int | None = None) -> dict[int, Answer]:
        """Stops at the first win, and leaves out what the fuel or the memory could not settle.

        `longest` is given where a win within so many plies is known to exist, and no other will do.
        """
        width, longest = (U16.high, longest) if longest else (_FULL_WIDTH, scope.plies_in_hand(state))
        answers: dict[int, Answer] = {}
        searches = [
            self._search(state, seat, deepens, width, longest)
            for seat in attackers
            for deepens in (True, False)
        ]
        unstarted = set(searches)
        while searches:
            search = min(searches, key=self._spent)
            try:
                verdict = self._go_on(search, search in unstarted)
            except OutOfFuel:
                if self.session.fuel_left > 0:
                    raise
                break
            unstarted.discard(search)
            if verdict == PAUSED:
                continue
            if verdict == ASSUMED and self._word(search, Task.SPOILT):
                unstarted.add(search)
                continue
            searches.remove(search)
            if verdict == WON and self._root(search, Part.HEIGHT) <= longest:
                return {search.attacker: self._answer(state, search, True)}
            if verdict in (HELD, ASSUMED):
                answers[search.attacker] = self._answer(state, search, False)
                searches = [other for other in searches if other.attacker != search.attacker]
        return answers

    def wins_within(self, state: State, attacker: int, plies: int) -> bool:
        """Exact, as long as this prover is asked nothing else. After `OutOfFuel` it can be asked no more."""
        search = self._search(state, attacker, True, U16.high, plies)
        verdict = self._go_on(search, True)
        while verdict == PAUSED:
            verdict = self._go_on(search, False)
        return verdict == WON

    def _search(self, state: State, attacker: int, deepens: bool, width: int, longest: int) -> _Search:
        areas, program, moves_first = self._areas, state._runner.program, attacker == seat_to_move(state)
        address = areas.tasks + (2 * (attacker - 1) + deepens) * _TASK_SIZE
        depth = min(longest, _DEEPEST - moves_first) * deepens
        symmetric_plies = int(math.log(_SYMMETRIC_POSITIONS, len(state.moves()) + 1)) - (
            state.plies - areas.plies
        )
        counters = scope.counters(program, address + Task.SPARE * WORD)
        rules = [program.setup.players == 1, *counters, areas.symmetries, symmetric_plies, areas.centrality]
        self.session.write(
            address,
            [areas.table, areas.buckets, attacker, depth, width, longest, *rules, 0, address + _TASK_SIZE],
        )
        self.session.write_bytes(areas.position, scope.root_of(state))
        return _Search(
            attacker,
            deepens,
            address,
            _SHARE_OF_MOVERS_WIN if deepens and moves_first else 1,
            Pace(self.session),
        )

    def _spent(self, search: _Search) -> float:
        """Its fuel, measured against its share."""
        halvings = max(self._root(search, Part.DEPTH) - _SHORT, 0) // 2 * search.deepens
        return (search.pace.fuel << min(halvings, _MOST_HALVINGS)) / search.share

    def _go_on(self, search: _Search, afresh: bool) -> int:
        if afresh and not search.deepens:
            sweep = next(self._sweeps)
            # Entries cannot hold a higher number, so from then on no assumption is recalled.
            self.session.write(search.address + Task.SWEEP * WORD, [sweep + (sweep >= U16.high)])
        verdict = search.pace.call(search.address, self._areas.position * afresh)
        if self._progress:
            self._progress(self.session.fuel_used)
        return verdict

    def _answer(self, state: State, search: _Search, wins: bool) -> Answer:
        move = None
        if wins or search.attacker != seat_to_move(state):
            offsets = accumulate((len(move._record) for move in state.moves()), initial=0)
            offset = self._root(search, Part.BEST) - self._root(search, Part.RECORDS)
            move = state.moves()[list(offsets).index(offset)]
        return Answer(wins, move, self._root(search, Part.HEIGHT))

    def _word(self, search: _Search, word: int) -> int:
        return int(self.session.read(search.address + word * WORD, "<i4")[0])

    def _root(self, search: _Search, part: Part) -> int:
        return self._word(search, ROOT_AT // WORD + part)


class _Areas:
    """Where things lie in a prover's memory. The pages that it never touches cost nothing."""

    def __init__(self, program: Program, plies: int, fuel: int) -> None:
        self.image, self.plies = HeapImage(program), plies
        self.symmetries = symmetric_key.lay_out(self.image, program.symmetries())
        self.centrality = proof_order.lay_out(self.image)
        self.position = self.image.end
        self.buckets = min(1 << (fuel // _FUEL_A_BUCKET).bit_length(), _MOST_BUCKETS)
        self.table = round_up(self.position + program.layout.most_size, _BUCKET_SIZE)
        self.tasks = self.table + self.buckets * _BUCKET_SIZE
        self.end = self.tasks + 2 * program.setup.players * _TASK_SIZE


@contextmanager
def prover_for(state: State, fuel: int, progress: Callable[[int], None] | None) -> Iterator[Prover]:
    """For this state and those that follow it."""
    program = state._runner.program
    areas = _Areas(program, state.plies, fuel)
    with state._runner.session_apart(prove, areas.end, fuel) as session:
        session.write_bytes(program.heap, bytes(areas.image.data))
        yield Prover(session, areas, progress)
