"""Plays a series of games, in a few calls or one ply a call."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.agents import Agent, AlphaBeta, PatternUct, single_ply, whole_games
from engine.agents.agent_code import HeapImage
from engine.agents.whole_games import LOG, PLY, ROW, ROWS
from engine.errors import InvalidValue
from engine.machine import WORD
from engine.machine.play.turn import TOO_LONG
from engine.records import Results, Transcript
from engine.runner import UNLIMITED, AgentSession, Runner

_FUEL_A_CALL, _MOST_GAMES_A_CALL = 200_000_000, 1 << 15
"""Calls are costly, but Python hears of Ctrl-C only between them."""
_COST_OF_A_CALL = 200_000
"""As fuel: without it, plies that cost next to nothing would take endless time to use up a budget."""


@dataclass(frozen=True)
class Series:
    """The games that a caller has asked for. With no agents, they are quick random playouts."""

    agents: Sequence[Agent]
    games: int
    seed: int
    max_plies: int
    fuel: int
    record: bool = False

    def play(self, runner: Runner) -> Results:
        rows, transcripts = bytearray(), list[Transcript]()
        # The agents that read tables are only in the module that plays one ply a call.
        play = self._by_plies if any(map(_reads_tables, self.agents)) else self._by_games
        used, program = play(runner, rows, transcripts), runner.program
        return results_of(np.frombuffer(rows, ROW), program.setup.players, program.endings, used, transcripts)

    def _by_games(self, runner: Runner, rows: bytearray, transcripts: list[Transcript]) -> int:
        entry = whole_games.agent_games if self.agents else whole_games.playouts
        request = whole_games.request(runner.program, self.seed, self.max_plies, self.agents)
        at, played, most = runner.program.heap, 0, 1 if self.record else _MOST_GAMES_A_CALL
        with runner.session(entry, request, self.fuel) as session:
            while played < self.games:
                affordable = _FUEL_A_CALL * played // max(session.fuel_used, 1)
                count = min(max(affordable, 1), self.games - played, most)
                session.call(at, played, count)
                rows += session.read(at + ROWS, ROW, count).tobytes()
                played += count
                if self.record:
                    transcripts.append(_transcript(session, at))
            return session.fuel_used

    def _by_plies(self, runner: Runner, rows: bytearray, transcripts: list[Transcript]) -> int:
        stepped, used = SteppedSeries(runner, self.agents, self.seed, self.max_plies), 0
        for number in range(self.games):
            played = stepped.play(number, self.fuel - used)
            rows += played.row.tobytes()
            used += played.fuel
            if self.record:
                transcripts.append(played.transcript)
        return used


def results_of(
    rows: NDArray[np.void],
    players: int,
    endings: Sequence[str],
    fuel: int,
    transcripts: Sequence[Transcript] = (),
) -> Results:
    columns = slice(1, players + 1)
    ranks, ended = rows["ranks"][:, columns] / 2, rows["ending"].copy()
    return Results(
        plies=rows["plies"].copy(),
        finished=(ended >= 0) & (ended != endings.index(TOO_LONG)),
        ranks=ranks,
        seat_ranks=np.take_along_axis(ranks, rows["seats"][:, columns].argsort(axis=1), axis=1),
        endings=ended,
        decisions=rows["decisions"].copy(),
        options=rows["options"].copy(),
        fuel=fuel,
        transcripts=tuple(transcripts),
    )


@dataclass(frozen=True, eq=False)
class PlayedGame:
    row: NDArray[np.void]
    """One `ROW`."""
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


class SteppedSeries:
    """The games of a `Series`, played one ply a call, so that each ply's fuel and position can be kept."""

    def __init__(self, runner: Runner, agents: Sequence[Agent], seed: int, max_plies: int) -> None:
        setup = runner.program.setup
        if any(map(_reads_tables, agents)) and setup.players != 2:
            raise InvalidValue(
                f"AlphaBeta and PatternUct need two players, and {setup.name} has {setup.players}"
            )
        image = HeapImage(runner.program)
        self._runner, self._seats, self._at = runner, single_ply.lay_out(image, agents), image.end
        self._request = bytes(image.data) + whole_games.request(runner.program, seed, max_plies, agents)

    def play(self, number: int, fuel: int = UNLIMITED, opening: int = 0, keep: bool = False) -> PlayedGame:
        """The first `opening` plies are random. With `keep`, the result has the positions."""
        runner, at = self._runner, self._at
        with runner.session(single_ply.play_ply, self._request, fuel) as session:
            seat = session.call(at, self._seats, number, 0)
            used, positions = [session.fuel_used], list[bytes]()
            while seat != single_ply.OVER:
                if keep:
                    positions.append(runner.last_position())
                seat = session.call(at, self._seats, single_ply.GO_ON, int(len(used) > opening))
                used.append(session.fuel_used)
            row = session.read(at + ROWS, ROW)
            return PlayedGame(row, _transcript(session, at), positions, np.diff(used), used[-1])

    def play_for(self, fuel: float, opening: int = 0) -> Iterator[PlayedGame]:
        """Games with their positions, until they have used this much."""
        number = 0
        while fuel > 0:
            yield (played := self.play(number, opening=opening, keep=True))
            number, fuel = number + 1, fuel - played.fuel - _COST_OF_A_CALL * (len(played.positions) + 1)


def _reads_tables(agent: Agent) -> bool:
    return isinstance(agent, AlphaBeta | PatternUct)


def _transcript(session: AgentSession, request: int) -> Transcript:
    (count,) = session.read(request + LOG, "<i4").tolist()
    plies = session.read(request + LOG + WORD, PLY, count)
    return Transcript(**{name: plies[name].copy() for name in PLY.names or ()})
