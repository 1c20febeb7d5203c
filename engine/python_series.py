"""Plays a series from Python, one ply at a time, because an agent is a Python object."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np

from engine.agents import Chooser, is_compiled
from engine.agents.whole_games import PLY, ROW
from engine.environment.rewards import adjourned_ranks
from engine.errors import IllegalMove, InvalidType, OutOfFuel
from engine.machine import OFF
from engine.machine.state.fields import NO_ENDING
from engine.records import Results
from engine.runner import UNLIMITED, Runner
from engine.series import PlayedGame, Series, results_of, seed_of_game, transcript_of
from engine.state import Move, State
from engine.unknowns import disguised

_SEED_BITS = 31
"""Every library's generator takes such a seed."""


def require_agent(agent: object) -> None:
    if isinstance(agent, type):
        raise InvalidType(f"{agent.__name__} is a class: an agent is made by calling it")
    if not callable(getattr(agent, "choose", None)):
        raise InvalidType(
            f"an agent has a method choose(state, seed=), as Uct(100) does, and {agent!r} has none"
        )


def choice_of(agent: Chooser, state: State, seed: int) -> Move:
    """A Python agent gets a disguised state, so that playing ahead in it gives nothing away."""
    if is_compiled(agent):
        return agent.choose(state, seed)
    rng = Random(f"{seed} {state.plies} {state.mover}")
    shown = disguised(state, rng.getrandbits(64))
    try:
        move: object = agent.choose(shown, seed=rng.getrandbits(_SEED_BITS))
    except Exception as error:
        error.add_note(f"in the agent {type(agent).__name__}")
        raise
    if not isinstance(move, Move) or move not in shown.moves():
        raise IllegalMove(
            f"{type(agent).__name__}.choose gave {move!r} after {state.plies} plies, "
            "which is not one of state.moves()"
        )
    return state.moves()[shown.moves().index(move)]


@dataclass(frozen=True)
class PythonSeries:
    """Its fuel is that of the rules and of the engine's own searches."""

    start: Callable[[int], State]
    endings: Sequence[str]
    runners: Sequence[Runner]
    agents: Sequence[Chooser]
    seed: int
    max_plies: int

    def results(self, series: Series) -> Results:
        rows, transcripts, used = np.zeros(series.games, ROW), [], 0
        for number in range(series.games):
            played = self.play(number, series.fuel - used, series.random_plies, series.opening)
            rows[number], used = played.row[0], used + played.fuel
            transcripts += [played.transcript] * series.record
            if series.progress:
                series.progress(number + 1)
        return results_of(rows, len(self.agents), self.endings, used, transcripts)

    def play(
        self, number: int, fuel: int = UNLIMITED, opening: int = 0, given: Sequence[int] = ()
    ) -> PlayedGame:
        """It starts with the moves at the places in `given`, and then `opening` random ones."""
        seed = seed_of_game(self.seed, number)
        state, rng = self.start(seed), Random(seed)
        plies, used = list[tuple[Any, ...]](), [self._fuel_used]
        while not state.over and state.plies < self.max_plies:
            moves, ply = state.moves(), len(plies)
            if ply < len(given):
                if (place := given[ply]) >= len(moves):
                    raise IllegalMove(
                        f"move {ply + 1} of the opening is not legal in game {number}: "
                        f"its place must be below {len(moves)}, the number of legal moves"
                    )
            elif ply < len(given) + opening or len(moves) == 1:
                place = rng.randrange(len(moves))
            else:
                place = moves.index(choice_of(self.agents[state.seat - 1], state, seed))
            ends = (OFF if end is None else end for end in (moves[place].source, moves[place].target))
            plies.append((number, state.seat, place, len(moves), *ends, math.nan))
            state = state.play(moves[place])
            used.append(self._fuel_used)
            if used[-1] - used[0] > fuel:
                raise OutOfFuel("the rules used up their fuel: they are too slow, or never stop")
        transcript, row = transcript_of(np.array(plies, PLY), seed), np.zeros(1, ROW)
        row["plies"] = state.plies
        row["ending"] = NO_ENDING if state.ending is None else self.endings.index(state.ending)
        row["decisions"], row["options"] = np.count_nonzero(transcript.options > 1), transcript.options.sum()
        players = slice(1, len(self.agents) + 1)
        row["ranks"][0, players], row["seats"][0, players] = 2 * adjourned_ranks(state), state.seats
        return PlayedGame(row, transcript, [], np.diff(used), used[-1] - used[0])

    @property
    def _fuel_used(self) -> int:
        return sum(runner.fuel_used for runner in self.runners)
