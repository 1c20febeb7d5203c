"""Plays a series of games, in a few calls, or one ply a call to see what each costs."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from engine.agents import Agent, seating, whole_games
from engine.agents.seating import Request
from engine.agents.whole_games import ENDED, GAME, LOG, LOGGED, PLAYED, PLY, ROW, ROWS, WORK
from engine.errors import IllegalMove
from engine.machine import WORD
from engine.machine.play.turn import TOO_LONG
from engine.records import Results, Transcript
from engine.runner import UNLIMITED, AgentSession, Runner

_FUEL_A_CALL, _MOST_GAMES_A_CALL = 200_000_000, 1 << 15
"""Calls are costly, but Python hears of Ctrl-C only between them."""
_GROWTH = 8
"""A call does at most this many times the work so far, which may have been cheaper than what follows."""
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
    opening: Sequence[int] = ()
    random_plies: int = 0
    progress: Callable[[int], object] | None = None

    def play(self, runner: Runner) -> Results:
        rows, log, program = bytearray(), bytearray(), runner.program
        used = self._seat(runner, rows, log) if self.agents else self._play_out(runner, rows)
        transcripts = _transcripts(np.frombuffer(log, PLY), self.games, self.seed) if self.record else []
        return results_of(np.frombuffer(rows, ROW), program.setup.players, program.endings, used, transcripts)

    def _play_out(self, runner: Runner, rows: bytearray) -> int:
        request, played = seating.request(runner.program, (), self.seed, self.max_plies), 0
        with runner.session(whole_games.playouts, request.data, self.fuel) as session:
            while played < self.games:
                affordable = _FUEL_A_CALL * played // max(session.fuel_used, 1)
                count = min(max(affordable, 1), self.games - played, _MOST_GAMES_A_CALL)
                session.call(request.at, played, count)
                rows += session.read(request.at + ROWS, ROW, count).tobytes()
                played += count
            return session.fuel_used

    def _seat(self, runner: Runner, rows: bytearray, log: bytearray) -> int:
        orders = whole_games.orders(range(self.games), self.opening, self.random_plies)
        request = seating.request(runner.program, self.agents, self.seed, self.max_plies, orders)
        with _calls(runner, request, self.fuel) as calls:
            while len(rows) < self.games * ROW.itemsize:
                affordable = _FUEL_A_CALL * calls.work // max(calls.session.fuel_used, 1)
                rows += calls.go_on(max(min(affordable, _GROWTH * calls.work, _FUEL_A_CALL), 1))
                if self.record:
                    log += calls.plies()
                if self.progress:
                    with runner.held():
                        self.progress(len(rows) // ROW.itemsize)
            return calls.session.fuel_used


def seed_of_game(seed: int, number: int) -> int:
    """The seed with which `Game.start` begins game `number` of a series that has this seed."""
    return _scrambled(_scrambled(seed) + number + 1)


def _scrambled(number: int) -> int:
    """SplitMix64's finaliser, as the machine's `scramble` writes it."""
    number %= 1 << 64
    for shift, multiplier in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        number = (number ^ number >> shift) * multiplier % (1 << 64)
    return number


class _Calls:
    """The calls of `whole_games.agent_games` for one request."""

    def __init__(self, session: AgentSession, request: Request) -> None:
        self.session, self._request = session, request
        self.work = self._logged = 0

    def go_on(self, work: int) -> bytes:
        """Gives the rows of the games that have ended meanwhile."""
        session, request = self.session, self._request
        session.write(request.orders + WORK * WORD, [work])
        too_few = session.call(request.at)
        words = session.read(request.orders, "<i4", PLAYED + 1).tolist()
        if too_few:
            raise IllegalMove(
                f"move {words[PLAYED] + 1} of the opening is not legal in game {words[GAME]}: "
                f"its place must be below {too_few}, the number of legal moves"
            )
        self.work, self._logged = self.work + work - words[WORK], words[LOGGED]
        return session.read(request.at + ROWS, ROW, words[ENDED]).tobytes() if words[ENDED] else b""

    def plies(self) -> bytes:
        """Those of the last call."""
        return self.session.read(self._request.at + LOG, "u1", self._logged * PLY.itemsize).tobytes()


@contextmanager
def _calls(runner: Runner, request: Request, fuel: int) -> Iterator[_Calls]:
    entry = seating.entry_for(whole_games.agent_games, request.searches)
    with runner.session(entry, request.data, fuel) as session:
        yield _Calls(session, request)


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
        orders = whole_games.orders(range(1), (), 0)
        self._seed = seed
        self._runner, self._request = runner, seating.request(runner.program, agents, seed, max_plies, orders)

    def play(self, number: int, fuel: int = UNLIMITED, opening: int = 0, keep: bool = False) -> PlayedGame:
        """The first `opening` plies are random. With `keep`, the result has the positions."""
        with _calls(self._runner, self._request, fuel) as calls:
            calls.session.write(
                self._request.orders, whole_games.orders(range(number, number + 1), (), opening)
            )
            row = calls.go_on(1)
            used, positions, log = [calls.session.fuel_used], list[bytes](), bytearray()
            while not row:
                if keep:
                    positions.append(self._runner.last_position())
                row = calls.go_on(1)
                used.append(calls.session.fuel_used)
                log += calls.plies()
        transcript = transcript_of(np.frombuffer(log, PLY), seed_of_game(self._seed, number))
        return PlayedGame(np.frombuffer(row, ROW), transcript, positions, np.diff(used), used[-1])

    def play_for(self, fuel: float, opening: int = 0) -> Iterator[PlayedGame]:
        """Games with their positions, until they have used this much."""
        number = 0
        while fuel > 0:
            yield (played := self.play(number, opening=opening, keep=True))
            number, fuel = number + 1, fuel - played.fuel - _COST_OF_A_CALL * (len(played.positions) + 1)


def _transcripts(plies: NDArray[np.void], games: int, seed: int) -> list[Transcript]:
    spans = enumerate(pairwise(plies["game"].searchsorted(range(games + 1))))
    return [transcript_of(plies[start:end], seed_of_game(seed, number)) for number, (start, end) in spans]


def transcript_of(plies: NDArray[np.void], seed: int) -> Transcript:
    return Transcript(seed=seed, **{name: plies[name].copy() for name in PLY.names or () if name != "game"})
