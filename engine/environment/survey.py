"""What random play shows of a game, where its compiled rules do not tell."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from itertools import count
from random import Random

from engine.errors import PlayError
from engine.machine.state.fields import MOVES_THIS_TURN
from engine.runner import Runner
from engine.state import Move, State

_PLIES, _MOVES, _FUEL = 2000, 100_000, 1_000_000_000
"""A survey stops when it has seen this many of the first two, or used this much of the third."""
_LONGEST_GAME = 500
_PLIES_BETWEEN_STACKS = 8

Ends = tuple[int, ...]


@dataclass
class Survey:
    namesakes: Counter[int] = field(default_factory=Counter)
    """By their number of sites, the most moves of one position that had the same ones."""
    most_moves: int = 1
    tallest_mixed_stack: int = 1
    has_passes: bool = False
    has_long_turns: bool = False
    fuel_a_ply: float = 0.0
    moves_a_ply: float = 1.0


def survey_of(shared: Runner, ends_of: Callable[[Move], Ends | None]) -> Survey:
    """It has an instance of its own, so that it notes no quirk in the game and costs it no fuel."""
    found, runner, rng = Survey(), shared.twin(), Random(0)
    plies = moves = 0
    for seed in count():
        state = State(runner, runner.start(seed))
        try:
            while not state.over and state.plies < _LONGEST_GAME:
                plies += 1
                moves += len(state.moves())
                _note(found, state, Counter(map(ends_of, state.moves())), plies)
                state = state.play(state.moves()[int(rng.random() * len(state.moves()))])
                if runner.fuel_used > _FUEL:
                    break
        except PlayError:
            pass  # Whoever plays on to such a position hears of its fault.
        if plies >= _PLIES or moves >= _MOVES or runner.fuel_used > _FUEL or seed >= _PLIES:
            break
    found.fuel_a_ply, found.moves_a_ply = runner.fuel_used / max(plies, 1), max(moves, 1) / max(plies, 1)
    runner.close()
    return found


def _note(found: Survey, state: State, ends: Counter[Ends | None], ply: int) -> None:
    for sites, moves in ends.items():
        if sites is not None and moves > found.namesakes[len(sites)]:
            found.namesakes[len(sites)] = moves
    found.most_moves = max(found.most_moves, ends.total())
    found.has_passes |= None in ends and any(move.is_pass for move in state.moves())
    found.has_long_turns |= state._read(MOVES_THIS_TURN)[0] > 0
    if state._runner.program.setup.stacks and ply % _PLIES_BETWEEN_STACKS == 0:
        bottoms: dict[Hashable, str] = {}
        mixed = set[Hashable]()
        for piece in state.pieces():
            site = piece.kind, piece.site
            if bottoms.setdefault(site, piece.name) != piece.name or site in mixed:
                mixed.add(site)
                found.tallest_mixed_stack = max(found.tallest_mixed_stack, piece.level + 1)
