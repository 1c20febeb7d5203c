"""Games that are played a ply a call, so that each agent's fuel is known and the positions can be learnt from."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from engine.agents import Agent, AlphaBeta, PatternUct, series, single_ply
from engine.agents.heap_image import HeapImage
from engine.errors import InvalidValue
from engine.fuel import UNLIMITED, fuel_left
from engine.records import Transcript

if TYPE_CHECKING:
    from engine.runner import Runner

_COST_OF_A_CALL = 200_000
"""As fuel: without it, plies that cost next to nothing would take endless time to use up a budget."""


@dataclass(frozen=True, eq=False)
class PlayedGame:
    row: NDArray[np.void]
    """One `series.ROW`."""
    transcript: Transcript
    positions: list[bytes]
    """Before each ply, if they were asked for."""
    costs: NDArray[np.int64]
    """The fuel of each ply."""
    fuel: int

    @property
    def colour_outcome(self) -> int:
        """1, 0 or -1 for the first colour, in a game for two."""
        _, first, second, *_ = self.row["ranks"][0].tolist()
        return int(np.sign(second - first))

    def outcome(self, seat: int) -> int:
        return self.colour_outcome * (1 if self.row["seats"][0, 1] == seat else -1)


def is_needed(agents: Iterable[Agent]) -> bool:
    """Whether any of the agents reads tables, and so cannot play in the modules of `engine.agents.series`."""
    return any(isinstance(agent, AlphaBeta | PatternUct) for agent in agents)


class Contest:
    """A series between agents. Its games are those that `Game.match` would play."""

    def __init__(self, runner: Runner, agents: Sequence[Agent], seed: int, limit: int) -> None:
        setup = runner.program.setup
        if is_needed(agents) and setup.players != 2:
            raise InvalidValue(
                f"AlphaBeta and PatternUct need two players, and {setup.name} has {setup.players}"
            )
        image = HeapImage(runner.program)
        self._runner, self._seats, self._at = runner, single_ply.lay_out(image, agents), image.end
        self._order = bytes(image.data) + series.order(runner.program, seed, limit, agents)

    def play(self, number: int, fuel: int = UNLIMITED, opening: int = 0, keep: bool = False) -> PlayedGame:
        """The first `opening` plies are random. With `keep`, the result has the positions."""
        runner, at = self._runner, self._at
        with runner.hosting(single_ply.PLY, single_ply.binary(single_ply.PLY), self._order) as (sandbox, ply):
            before, positions = sandbox.fuel_used, list[bytes]()
            seat = ply(at, self._seats, number, 0, fuel=fuel)
            used = [sandbox.fuel_used - before]
            while seat != single_ply.OVER:
                if keep:
                    positions.append(runner.last_position())
                awake = int(len(used) > opening)
                seat = ply(at, self._seats, single_ply.GO_ON, awake, fuel=fuel_left(fuel, used[-1]))
                used.append(sandbox.fuel_used - before)
            row = np.frombuffer(sandbox.read(at + series.ROWS, series.ROW.itemsize), series.ROW)
            return PlayedGame(row, runner.transcript(at + series.LOG), positions, np.diff(used), used[-1])

    def play_for(self, fuel: float, opening: int = 0) -> Iterator[PlayedGame]:
        """Games with their positions, until they have used this much."""
        number = 0
        while fuel > 0:
            yield (played := self.play(number, opening=opening, keep=True))
            number, fuel = number + 1, fuel - played.fuel - _COST_OF_A_CALL * (len(played.positions) + 1)


def play_series(
    runner: Runner,
    agents: Sequence[Agent],
    games: int,
    seed: int,
    limit: int,
    fuel: int | None,
    transcripts: list[Transcript] | None,
) -> tuple[NDArray[np.void], int]:
    """As `Runner.series`."""
    contest, rows, used = Contest(runner, agents, seed, limit), np.zeros(games, series.ROW), 0
    for number in range(games):
        played = contest.play(number, fuel_left(fuel, used))
        rows[number], used = played.row[0], used + played.fuel
        if transcripts is not None:
            transcripts.append(played.transcript)
    return rows, used
